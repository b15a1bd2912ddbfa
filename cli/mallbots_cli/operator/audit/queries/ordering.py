"""What the audit reads of ordering."""

# Revision 1 of a stored line has no id and no amount, and a pick is stored as a count alone.
_LINE_ID = "coalesce(line_id, product_id)"
_AMOUNT = "coalesce(amount, unit_price * quantity)"
# Only a weight or a substitute makes a line cost something else than its price times its count.
_IS_PLAIN = f"""
    terms->>'unit' IS DISTINCT FROM 'kg' AND ready.data->'substitutes'->{_LINE_ID} IS NULL
"""
# An order's status is the type of its last event, but for the first, which leaves it pending.
ORDERS = f"""
    SELECT stream.id, last.version, stream.due_at IS NOT NULL AS has_timer,
           ARRAY(SELECT type FROM order_events WHERE stream_id = stream.id) AS history,
           created.data->>'slot_id' AS slot_id,
           coalesce(ready.data->'substitutes', '{{}}') AS substitutes,
           coalesce(last.data->'taken_off', '[]') AS taken_off,
           CASE last.type WHEN 'created' THEN 'pending' ELSE last.type END AS status, sums.*
    FROM order_streams stream
    JOIN order_events created ON created.stream_id = stream.id AND created.version = 1
    LEFT JOIN order_events ready ON ready.stream_id = stream.id AND ready.type = 'ready',
    LATERAL (SELECT type, version, data FROM order_events WHERE stream_id = stream.id
             ORDER BY version DESC LIMIT 1) last,
    LATERAL (SELECT sum({_AMOUNT})::bigint AS total, sum(quantity)::bigint AS units,
                    sum(found)::bigint AS picked,
                    sum(unit_price * found) FILTER (WHERE {_IS_PLAIN})::bigint AS plain_total,
                    jsonb_agg(item) FILTER (WHERE found >= 0 AND NOT ({_IS_PLAIN})) AS other_lines,
                    jsonb_object_agg({_LINE_ID}, found) FILTER (WHERE NOT ({_IS_PLAIN})) AS found
             FROM jsonb_to_recordset(created.data->'items')
                  AS item(line_id text, product_id text, unit_price bigint, quantity bigint,
                          amount bigint, terms jsonb),
             LATERAL (SELECT (ready.data->'picked'->>{_LINE_ID})::bigint AS found) p) sums
"""
ACCEPTED = """
    SELECT substring(headers->>'location' FROM '[^/]+$') AS id FROM idempotency_keys
    WHERE status = 202
"""
# The units of each product that orders were promised.
SOLD = """
    SELECT product_id AS id, sum(quantity)::bigint AS units
    FROM order_events created,
         jsonb_to_recordset(created.data->'items') AS item(product_id text, quantity bigint)
    WHERE version = 1 AND (SELECT type FROM order_events WHERE stream_id = created.stream_id
                           ORDER BY version DESC LIMIT 1) IN ('approved', 'ready', 'completed')
    GROUP BY product_id
"""
