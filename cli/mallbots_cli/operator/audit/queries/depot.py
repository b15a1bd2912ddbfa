"""What the audit asks depot about its lists, its stock and the movements between them."""

# Each line of each list, with what has left the shelf for it, and what it still holds.
_LINES = """
    SELECT list.id AS order_id, status, was_picked, product_id, quantity, stands_in, picked,
           status IN ('pending', 'available', 'assigned') AS is_open,
           status = 'completed' AND collected_at IS NULL AS is_waiting,
           was_picked OR (marked IS NOT NULL AND still_looking IS NOT TRUE) AS has_looked,
           greatest(quantity - picked, 0) AS rest,
           coalesce(terms->>'unit' = 'kg', false) AS is_weighed,
           coalesce((terms->>'perishable')::boolean, false) AS is_perishable,
           coalesce(taken_off, 0) AS taken_off, coalesce(returned, 0) AS returned
    FROM shopping_lists list,
         jsonb_to_recordset(list.lines)
             AS line(line_id text, product_id text, quantity bigint, marked bigint, terms jsonb,
                     still_looking boolean, stands_in jsonb, taken_off bigint, returned bigint),
         LATERAL (SELECT (missing->>line_id)::bigint AS lacking) l,
         LATERAL (SELECT CASE WHEN was_picked THEN quantity - coalesce(lacking, 0)
                              ELSE coalesce(marked, 0) END AS picked) p
"""
_IN_TROLLEYS = "coalesce(sum(picked) FILTER (WHERE is_open), 0)::bigint"
_IN_BAGS = "coalesce(sum(picked - taken_off - returned) FILTER (WHERE is_waiting), 0)::bigint"


def _into(place: str) -> str:
    """What a movement adds to a place. It is negative if it takes from it, and null for a count."""
    return f"quantity * ((destination = '{place}')::int - (source = '{place}')::int)"


LISTS = f"""
    SELECT order_id AS id, status,
           sum(quantity) FILTER (WHERE stands_in IS NULL)::bigint AS units,
           sum(picked) FILTER (WHERE stands_in IS NULL)::bigint AS picked,
           coalesce(sum(quantity) FILTER (WHERE stands_in IS NOT NULL), 0)::bigint AS substitutes,
           sum(taken_off)::bigint AS taken_off, sum(returned)::bigint AS returned,
           {_IN_TROLLEYS} AS in_trolleys, {_IN_BAGS} AS in_bags,
           sum(picked)::bigint AS off_the_shelf,
           coalesce(sum(rest) FILTER (WHERE has_looked AND NOT (is_weighed AND picked > 0)), 0)
               ::bigint AS not_found,
           sum(returned + CASE WHEN is_perishable THEN 0
                               WHEN status = 'cancelled' THEN picked - returned
                               ELSE taken_off END)::bigint AS put_back
    FROM ({_LINES}) line GROUP BY order_id, status
"""
# An order that was picked before depot kept movements lacks the first of them.
MOVED = f"""
    SELECT order_id AS id,
           sum({_into("trolley")})::bigint AS in_trolleys, sum({_into("bag")})::bigint AS in_bags,
           sum(CASE kind WHEN 'picked' THEN quantity WHEN 'unpicked' THEN -quantity ELSE 0 END)
               ::bigint AS off_the_shelf,
           sum(CASE kind WHEN 'not_found' THEN quantity WHEN 'looked_again' THEN -quantity
                         ELSE 0 END)::bigint AS not_found,
           sum(CASE kind WHEN 'returned' THEN quantity ELSE 0 END)::bigint AS put_back,
           bool_or(kind IN ('picked', 'not_found')) AND NOT bool_or(kind = 'noted') AS is_whole
    FROM stock_movements WHERE order_id IS NOT NULL GROUP BY order_id
"""
# `since_count` has the kind and the shelf's gain of each move after the latest count, in order.
STOCK = f"""
    WITH RECURSIVE heirs AS (
        SELECT id AS product_id, id FROM stock WHERE continued_by IS NULL
        UNION ALL
        SELECT stock.id, heirs.id FROM stock JOIN heirs ON stock.continued_by = heirs.product_id
    ), by_lists AS (
        SELECT coalesce(heirs.id, product_id) AS id,
               coalesce(sum(rest) FILTER (WHERE is_open AND NOT has_looked), 0)::bigint AS needed,
               {_IN_TROLLEYS} AS in_trolleys, {_IN_BAGS} AS in_bags
        FROM ({_LINES}) line LEFT JOIN heirs USING (product_id)
        WHERE is_open OR is_waiting GROUP BY 1
    ), latest AS (
        SELECT DISTINCT ON (stock_id) stock_id, at, position, quantity AS counted, basis
        FROM stock_movements WHERE kind = 'counted' ORDER BY stock_id, at DESC, position DESC
    ), moves AS (
        SELECT move.*, (move.at, move.position) > (latest.at, latest.position) AS is_since,
               kind = 'not_found' AND move.position < max(move.position)
                   FILTER (WHERE kind = 'looked_again')
                   OVER (PARTITION BY stock_id, order_id, line_id) AS is_withdrawn
        FROM stock_movements move LEFT JOIN latest USING (stock_id)
    ), by_moves AS (
        SELECT stock_id AS id, sum(delta)::bigint AS shown,
               sum({_into("trolley")})::bigint AS in_trolleys,
               sum({_into("bag")})::bigint AS in_bags,
               sum({_into("trolley")}) FILTER (WHERE NOT is_since)::bigint AS trolleys_then,
               sum({_into("bag")}) FILTER (WHERE NOT is_since)::bigint AS bags_then,
               json_agg(json_build_array(kind, {_into("shelf")}) ORDER BY at, position)
                   FILTER (WHERE is_since AND is_withdrawn IS NOT TRUE AND {_into("shelf")} <> 0)
                   AS since_count
        FROM moves GROUP BY stock_id
    )
    SELECT id, stock.counted_at IS NOT NULL AS is_counted, coalesce(shelf, 0) AS shelf,
           coalesce(stock.in_trolleys, 0) AS in_trolleys, coalesce(stock.in_bags, 0) AS in_bags,
           coalesce(stock.needed, 0) AS needed, coalesce(short, 0) AS short,
           coalesce(by_lists.needed, 0) AS needed_by_lists,
           coalesce(by_lists.in_trolleys, 0) AS trolleys_by_lists,
           coalesce(by_lists.in_bags, 0) AS bags_by_lists,
           coalesce(by_moves.in_trolleys, 0) AS trolleys_by_moves,
           coalesce(by_moves.in_bags, 0) AS bags_by_moves,
           counted, basis, coalesce(trolleys_then, 0) AS trolleys_then,
           coalesce(bags_then, 0) AS bags_then, coalesce(since_count, '[]') AS since_count,
           coalesce(shown, 0) AS shown
    FROM stock FULL JOIN by_lists USING (id) FULL JOIN by_moves USING (id)
    LEFT JOIN latest ON latest.stock_id = id
"""
# The units of each product that depot has on its lists.
LISTED = f"""
    SELECT product_id AS id, sum(quantity)::bigint AS units FROM ({_LINES}) line
    WHERE status <> 'cancelled' AND stands_in IS NULL GROUP BY product_id
"""
BOOKINGS = "SELECT id FROM bookings WHERE is_booked"
# A schedule may have changed since, and a recovered booking has forgotten its capacity.
SLOTS = """
    SELECT slot_id AS id, count(*) AS orders, max(capacity) AS places FROM bookings WHERE is_booked
    GROUP BY slot_id HAVING bool_and(capacity IS NOT NULL)
"""

QUERIES = {"lists": LISTS, "moved": MOVED, "stock": STOCK, "listed": LISTED}
