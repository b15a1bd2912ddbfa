"""What the audit reads of payments."""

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
            WHERE order_id = invoices.id AND restock AND (succeeded_as IS NOT NULL OR is_accepted))
               AS restocked
    FROM invoices
"""
# Each paid invoice's lines, with the refunds that have succeeded.
REFUNDED_LINES = """
    SELECT id,
           (SELECT jsonb_agg(jsonb_build_array(
                coalesce(line->>'stands_in_for', line->>'line_id'), line->>'product_id',
                line->>'store_id', line->'amount'))
            FROM jsonb_array_elements(lines) line) AS lines,
           (SELECT coalesce(jsonb_agg(refund), '[]') FROM (
                SELECT amount, lines, borne_by, shares, has_old_shares FROM refunds
                WHERE order_id = invoices.id AND status = 'succeeded') refund) AS refunds
    FROM invoices WHERE status = 'paid' AND lines <> '[]'
"""
DISCREPANCIES = """
    SELECT payment_id AS id, array_agg(kind) AS kinds,
           count(*) FILTER (WHERE status = 'open') AS open
    FROM discrepancies WHERE stands OR (kind, status) = ('unknown_hold', 'resolved')
    GROUP BY payment_id
"""
IDENTITIES = "SELECT id, since, follows_unmarked FROM identities"
# Payments has read every transaction from before `since`, by the processor's own clock.
BALANCE_READ = "SELECT currency, since FROM balances, balance_sweeps"
