"""Stock becomes dated movements, with the figures that follow from them on each product's row.

The old history stays, as rows that move nothing. The goods in trolleys and bags get their moves,
and each counted product an opening count of its shelf at the moment of its last count. What has
left or reached the shelf since then follows as moves, so a late count can be placed among them.
"""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "depot_0005"
down_revision = "depot_0004"

_ID, _TIME = sa.Text(collation="C"), sa.DateTime(timezone=True)

_KEEP_THE_HISTORY = """
    INSERT INTO stock_movements (id, stock_id, product_id, at, kind, quantity, source, destination,
                                 order_id, made_by, reason, made_at, delta)
    SELECT id, product_id, product_id, least(made_at, now()), 'noted', 0, 'gone', 'gone',
           order_id, made_by, reason, made_at, delta
    FROM (SELECT id, product_id, NULL AS order_id, made_by, reason, made_at, delta
          FROM stock_adjustments
          UNION ALL
          SELECT id, product_id, order_id, NULL, reason, made_at, delta FROM stock_picks) old
    ORDER BY made_at, id
"""
_READ_THE_LINES = """
    CREATE TEMPORARY TABLE old_lines AS
    SELECT list.id AS order_id, named.line_id, product_id, store_id, quantity, reserved,
           status, was_picked, collected_at, taken,
           coalesce(terms->>'unit' = 'kg', false) AS is_weighed,
           coalesce((terms->>'perishable')::boolean, false) AS is_perishable,
           least(coalesce(marked_at, completed_at, created_at), now()) AS at,
           CASE WHEN was_picked THEN 0 ELSE greatest(quantity - taken, 0) END AS needed,
           greatest(taken - coalesce(taken_off + returned, 0), 0) AS held
    FROM shopping_lists list,
         jsonb_to_recordset(list.lines)
             AS line(line_id text, product_id text, store_id text, quantity bigint, reserved bigint,
                     marked bigint, marked_at timestamptz, taken_off bigint, returned bigint,
                     terms jsonb),
         LATERAL (SELECT coalesce(line.line_id, product_id) AS line_id) named,
         LATERAL (SELECT CASE WHEN was_picked
                              THEN quantity - coalesce((missing->>named.line_id)::bigint, 0)
                              ELSE coalesce(marked, 0) END AS taken) picked
"""
# The lines whose goods are still on the shelf, in a trolley or in a bag.
_FIND_THE_GOODS = """
    CREATE TEMPORARY TABLE goods AS SELECT * FROM old_lines
    WHERE status <> 'cancelled' AND (collected_at IS NULL OR NOT was_picked)
"""
_MOVE_THE_GOODS = """
    INSERT INTO stock_movements (id, stock_id, product_id, at, kind, quantity, source, destination,
                                 order_id, line_id, reason, made_at, delta)
    SELECT gen_random_uuid(), product_id, product_id, at, 'noted', held, 'gone',
           CASE WHEN was_picked THEN 'bag' ELSE 'trolley' END,
           order_id, line_id, 'picked before the upgrade', now(), 0
    FROM goods WHERE held > 0
"""
_DATE_THE_COUNTS = """
    UPDATE stock SET total_counted = counts.total, counted_since = counts.first,
                     counted_at = counts.last, moved_at = counts.last
    FROM (SELECT stock.id, coalesce(sum(delta), 0) AS total, coalesce(min(made_at), now()) AS first,
                 least(coalesce(counted_at, max(made_at) FILTER (WHERE made_by <> 'depot')), now())
                     AS last
          FROM stock LEFT JOIN stock_adjustments ON product_id = stock.id GROUP BY stock.id) counts
    WHERE stock.id = counts.id
"""
# An order from before its product's first count reserved nothing. A bulk count allowed for it by
# leaving its goods out of `on_hand`, so they go back in. If that left nothing, they may not exist.
_PUT_BACK_WHAT_WAS_LEFT_OUT = """
    UPDATE stock SET on_hand = on_hand + unreserved.units
    FROM (SELECT product_id, sum(needed + held) AS units FROM goods
          WHERE reserved = 0 AND NOT was_picked GROUP BY product_id) unreserved
    WHERE stock.id = unreserved.product_id AND on_hand > 0
      AND (SELECT reason <> 'counted' FROM stock_adjustments
           WHERE product_id = stock.id
             AND reason IN ('counted', 'counted on the shelf', 'counted as unsold')
           ORDER BY made_at DESC, id DESC LIMIT 1)
    RETURNING stock.id, unreserved.units
"""
_NOTE_WHAT_WAS_PUT_BACK = f"""
    WITH put_back AS ({_PUT_BACK_WHAT_WAS_LEFT_OUT})
    INSERT INTO stock_movements (id, stock_id, product_id, at, kind, quantity, source, destination,
                                 made_by, reason, made_at, delta)
    SELECT gen_random_uuid(), stock.id, stock.id, moved_at, 'noted', 0, 'gone', 'gone',
           'depot', 'ordered before the first count, and now reserved', now(), units
    FROM put_back JOIN stock USING (id)
"""
_ADD_THE_UNCOUNTED = """
    INSERT INTO stock (id, on_hand, version)
    SELECT id, 0, 0 FROM (SELECT id FROM products UNION SELECT product_id FROM goods) known
    ON CONFLICT DO NOTHING
"""
_NAME_THE_STORES = """
    UPDATE stock SET store_id = products.store_id FROM products WHERE products.id = stock.id
"""
_NAME_THE_UNITS = """
    UPDATE stock SET unit = 'kg'
    WHERE id IN (SELECT line->>'product_id' FROM shopping_lists, jsonb_array_elements(lines) line
                 WHERE line->'terms'->>'unit' = 'kg')
"""
_ADD_UP_THE_GOODS = """
    UPDATE stock
    SET needed = sums.needed, in_trolleys = sums.in_trolleys, in_bags = sums.in_bags
    FROM (SELECT product_id, sum(needed) AS needed,
                 coalesce(sum(held) FILTER (WHERE NOT was_picked), 0) AS in_trolleys,
                 coalesce(sum(held) FILTER (WHERE was_picked), 0) AS in_bags
          FROM goods GROUP BY product_id) sums
    WHERE stock.id = sums.product_id
"""
_DATE_THE_LAST_MOVES = """
    UPDATE stock SET moved_at = greatest(moved_at, last.at)
    FROM (SELECT stock_id, max(at) AS at FROM stock_movements GROUP BY stock_id) last
    WHERE stock.id = last.stock_id
"""
# What a marked line lacks stayed reserved until its list was completed, and still does. It is then
# written off as of the mark.
_KEEP_THE_MARKS_OPEN = """
    UPDATE shopping_lists list SET lines = (
        SELECT jsonb_agg(CASE WHEN line->>'marked' IS NULL THEN line ELSE line ||
               jsonb_build_object('still_looking', true, 'marked_at', marked.at) END
               ORDER BY place)
        FROM jsonb_array_elements(list.lines) WITH ORDINALITY AS each(line, place)
        CROSS JOIN LATERAL (SELECT least((line->>'marked_at')::timestamptz, now()) AS at) marked)
    WHERE status IN ('available', 'assigned') AND lines @? '$[*] ? (@.marked >= 0)'
"""
# What each shelf has lost or gained since its last count. A completed list took all that was
# ordered, found or not, but for a weight. Perishable goods that came back were written off at once.
_FIND_THE_SHELF_MOVES = """
    CREATE TEMPORARY TABLE shelf_moves AS
    SELECT product_id, at, gain FROM (
        SELECT product_id, at,
               CASE WHEN was_picked AND NOT (is_weighed AND taken > 0) THEN -quantity
                    ELSE -taken END AS gain
        FROM old_lines WHERE was_picked OR status <> 'cancelled' OR is_perishable
        UNION ALL
        SELECT product_id, least(made_at, now()), greatest(sum(delta), 0)
        FROM (SELECT product_id, made_at, delta FROM stock_picks WHERE reason = 'returned'
              UNION ALL
              SELECT product_id, made_at, delta FROM stock_adjustments
              WHERE made_by = 'depot' AND reason = 'perishable, so written off') came_back
        GROUP BY product_id, made_at
    ) moves JOIN stock ON stock.id = product_id
    WHERE at > counted_at AND gain <> 0
"""
# Release 0.1.0 kept no history of picks. The count's `delta` is whatever the history lacks.
_OPEN_THE_SHELVES = """
    WITH opened AS (
        UPDATE stock SET shelf = greatest(on_hand - in_trolleys, 0),
                         short = greatest(needed - greatest(on_hand - in_trolleys, 0), 0)
        WHERE counted_since IS NOT NULL RETURNING *
    )
    INSERT INTO stock_movements (id, stock_id, product_id, at, kind, quantity, basis, reason,
                                 made_at, delta)
    SELECT gen_random_uuid(), id, id, counted_at, 'counted',
           greatest(shelf - coalesce(gained, 0), 0), 'shelf',
           'carried over at the upgrade', now(),
           shelf + in_trolleys - (SELECT coalesce(sum(delta), 0) FROM stock_movements
                                  WHERE stock_id = opened.id)
    FROM opened LEFT JOIN (SELECT product_id AS id, sum(gain) AS gained FROM shelf_moves
                           GROUP BY product_id) since USING (id)
"""
# No count is below zero. So if more came back than the shelf now has, the rest has been lost.
_LOSE_THE_SURPLUS = """
    INSERT INTO shelf_moves
    SELECT product_id, max(at), shelf - sum(gain)
    FROM shelf_moves JOIN stock ON stock.id = product_id
    GROUP BY product_id, shelf HAVING sum(gain) > shelf
"""
# These two kinds move exactly their quantity, so the opening count and they add up to the shelf.
_MOVE_THE_SHELVES = """
    INSERT INTO stock_movements (id, stock_id, product_id, at, kind, quantity, source, destination,
                                 reason, made_at, delta)
    SELECT gen_random_uuid(), product_id, product_id, at,
           CASE WHEN gain < 0 THEN 'picked' ELSE 'unpicked' END, abs(gain),
           CASE WHEN gain < 0 THEN 'shelf' ELSE 'gone' END,
           CASE WHEN gain < 0 THEN 'gone' ELSE 'shelf' END,
           'moved before the upgrade', now(), 0
    FROM shelf_moves
"""
# A till's late count still includes the bags that have been collected since its moment.
_MOVE_THE_COLLECTED_BAGS = """
    INSERT INTO stock_movements (id, stock_id, product_id, at, kind, quantity, source, destination,
                                 reason, made_at, delta)
    SELECT gen_random_uuid(), product_id, product_id, step.at, 'noted', taken, source, destination,
           'collected before the upgrade', now(), 0
    FROM old_lines line JOIN stock ON stock.id = product_id,
         LATERAL (VALUES (line.at, 'gone', 'bag'), (least(collected_at, now()), 'bag', 'gone'))
             AS step(at, source, destination)
    WHERE was_picked AND taken > 0 AND collected_at > greatest(counted_at, line.at)
"""


def upgrade() -> None:
    _create_the_movements()
    op.drop_constraint("never_oversold", "stock")
    op.drop_column("stock", "reserved")
    for name in "shelf", "in_trolleys", "in_bags", "needed", "total_counted":
        op.add_column("stock", sa.Column(name, sa.BigInteger(), server_default="0", nullable=False))
    for name in "store_id", "awaits", "continued_by":
        op.add_column("stock", sa.Column(name, _ID))
    for name in "moved_at", "counted_since":
        op.add_column("stock", sa.Column(name, _TIME))
    op.add_column("stock", sa.Column("unit", sa.Text(), server_default="each", nullable=False))
    op.add_column("stock", sa.Column("short_marks", JSONB(), server_default="[]", nullable=False))
    for step in (
        _KEEP_THE_HISTORY,
        _READ_THE_LINES,
        _FIND_THE_GOODS,
        _MOVE_THE_GOODS,
        _DATE_THE_COUNTS,
        _NOTE_WHAT_WAS_PUT_BACK,
        _ADD_THE_UNCOUNTED,
        _NAME_THE_STORES,
        _NAME_THE_UNITS,
        _ADD_UP_THE_GOODS,
        _KEEP_THE_MARKS_OPEN,
        _FIND_THE_SHELF_MOVES,
        _OPEN_THE_SHELVES,
        _LOSE_THE_SURPLUS,
        _MOVE_THE_SHELVES,
        _MOVE_THE_COLLECTED_BAGS,
        _DATE_THE_LAST_MOVES,
    ):
        op.execute(step)
    op.drop_column("stock", "on_hand")
    op.create_check_constraint(
        "never_oversold", "stock", "counted_at IS NULL OR needed <= greatest(shelf, 0) + short"
    )
    op.drop_index("shopping_lists_bagged", "shopping_lists")
    for table in "old_lines", "goods", "shelf_moves", "stock_adjustments", "stock_picks":
        op.drop_table(table)


def _create_the_movements() -> None:
    op.create_table(
        "stock_movements",
        sa.Column("id", _ID, nullable=False),
        sa.Column("position", sa.BigInteger(), sa.Identity(), nullable=False),
        sa.Column("stock_id", _ID, nullable=False),
        sa.Column("product_id", _ID, nullable=False),
        sa.Column("at", _TIME, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("quantity", sa.BigInteger(), nullable=False),
        sa.Column("basis", sa.Text()),
        sa.Column("source", sa.Text()),
        sa.Column("destination", sa.Text()),
        sa.Column("order_id", _ID),
        sa.Column("line_id", sa.Text()),
        sa.Column("made_by", _ID),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("made_at", _TIME, nullable=False),
        sa.Column("delta", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("stock_movements_by_moment", "stock_movements", ["stock_id", "at"])
