"""What the audit asks the services' databases. Each row has an `id`."""

import sqlalchemy as sa

from mallbots_mall.money import line_amount

# Revision 1 of a stored line has no id and no amount, and a pick is stored as a count alone.
_LINE_ID = "coalesce(line_id, product_id)"
_AMOUNT = f"coalesce(amount, {line_amount(sa.column('unit_price'), sa.column('quantity'))})"
_PICKED_AMOUNT = str(line_amount(sa.column("unit_price"), sa.column("found")))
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
                    sum({_PICKED_AMOUNT}) FILTER (WHERE {_IS_PLAIN})::bigint AS plain_total,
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
BOOKINGS = "SELECT id FROM bookings WHERE is_held"
# A schedule may have changed since, and a recovered booking has forgotten its capacity.
SLOTS = """
    SELECT slot_id AS id, count(*) AS orders, max(capacity) AS places FROM bookings WHERE is_held
    GROUP BY slot_id HAVING bool_and(capacity IS NOT NULL)
"""
SAGAS = """
    SELECT order_id AS id, array_agg(name) AS names, bool_or(finished_at IS NULL) AS unfinished,
           bool_or(finished_at IS NULL AND due_at IS NULL) AS forgotten, bool_or(stuck) AS stuck
    FROM sagas WHERE name <> 'PayOut' GROUP BY order_id
"""
PAYING_OUT = """
    SELECT substring(id FROM 8) AS id, stuck FROM sagas WHERE name = 'PayOut' AND due_at IS NOT NULL
"""
PAYMENTS = """
    SELECT id, status, order_id, intent_id, owed, expires_at < now() AS expired,
           due_at IS NOT NULL AS has_timer
    FROM payments
"""
INVOICES = """
    SELECT id, status, payment_id, amount, waived, refunded, due_at IS NOT NULL AS has_timer,
           taken_off, hand_over IS NOT NULL AND NOT (hand_over->'age_checked')::boolean
               AND lines @? '$[*] ? (@.min_age > 0)' AS skipped_age_check,
           (SELECT count(*) FROM refunds WHERE order_id = invoices.id AND status = 'pending')
           + (SELECT count(*) FROM corrections WHERE order_id = invoices.id AND status = 'pending')
               AS pending_refunds,
           (SELECT coalesce(sum(quantity), 0)::bigint
            FROM refunds, jsonb_to_recordset(refunds.lines) AS line(quantity bigint)
            WHERE order_id = invoices.id AND restock AND succeeded_as IS NOT NULL) AS restocked
    FROM invoices
"""
DISCREPANCIES = """
    SELECT payment_id AS id, array_agg(kind) AS kinds,
           count(*) FILTER (WHERE status = 'open') AS open
    FROM discrepancies WHERE stands OR (kind, status) = ('unknown_hold', 'resolved')
    GROUP BY payment_id
"""
CHECKOUTS = "SELECT stream_id AS id FROM basket_events WHERE type = 'checked-out'"
NOTICES = """
    SELECT order_id AS id, array_agg(kind) AS kinds,
           coalesce(sum(amount), 0)::bigint AS refunded,
           count(*) FILTER (WHERE status = 'pending') AS pending, due_at IS NOT NULL AS has_timer,
           max(ended_at) FILTER (WHERE status = 'sent' AND kind IN ('approved', 'ready'))
               > min(ended_at) FILTER (WHERE kind = 'cancelled') AS cheerful_after_cancel,
           pruned_up_to IS NOT NULL AS is_pruned
    FROM threads LEFT JOIN jsonb_to_recordset(notices)
         AS notice(kind text, status text, amount bigint, ended_at timestamptz) ON true
    WHERE channel = 'email' GROUP BY threads.id
"""
HOLD = "SELECT cause FROM service_hold"
# A digest, so that no name reaches the audit or its log.
NAMES = "SELECT id, md5(name) AS name FROM {}"

# For a run that checks only what has changed.
NAMED_SINCE = r"""
    SELECT DISTINCT id FROM (SELECT key, payload FROM outbox WHERE time >= %s) message,
    LATERAL (SELECT key UNION SELECT found[1]
             FROM regexp_matches(payload, '"\w+_id": ?"([^"]+)"', 'g') found) named(id)
"""
HOLDS_OF = """
    SELECT id, order_id, intent_id FROM payments
    WHERE id = ANY(%(ids)s) OR order_id = ANY(%(ids)s) OR intent_id = ANY(%(ids)s)
"""
