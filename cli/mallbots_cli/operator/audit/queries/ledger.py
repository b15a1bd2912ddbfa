"""What the audit reads of the mall's books. It adds the postings up afresh."""

_OF_RECEIPTS = "kind IN ('sale', 'refund', 'refund_failed')"
# What Stripe has withdrawn for an open dispute is still the order's.
_AT_STRIPE = "account IN ('Assets:Processor', 'Assets:Disputed')"
_SALES = f"""
    WITH by_store AS (
        SELECT order_id AS id, store_id,
               coalesce(-sum(amount) FILTER (WHERE name = 'Sales'), 0) AS gross,
               coalesce(sum(amount) FILTER (WHERE name = 'Commission'), 0) AS commission,
               coalesce(sum(amount) FILTER (WHERE {_AT_STRIPE}), 0) AS at_processor,
               coalesce(-sum(amount) FILTER (WHERE name = 'Sales' AND {_OF_RECEIPTS}), 0) AS sold
        FROM postings WHERE order_id IS NOT NULL GROUP BY order_id, store_id
    ), on_paper AS (
        SELECT order_id AS id, store_id,
               sum(CASE kind WHEN 'receipt' THEN gross ELSE -gross END) AS receipted
        FROM receipts GROUP BY order_id, store_id
    )
    SELECT id, coalesce(sum(at_processor), 0)::bigint AS at_processor,
           bool_or(commission <> round(gross * (booked->'commission_rates'->store_id)::int / 1e4))
               AS has_wrong_commission,
           bool_or(coalesce(sold, 0) <> coalesce(receipted, 0)) AS has_wrong_receipts,
           jsonb_object_agg(store_id, sold) FILTER (WHERE store_id IS NOT NULL AND sold <> 0)
               AS sold_by_store,
           bool_or(due_at IS NOT NULL) AS waits
    FROM sales LEFT JOIN (by_store FULL JOIN on_paper USING (id, store_id)) USING (id)
    WHERE booked IS NOT NULL GROUP BY id
"""
_ACCOUNTS = """
    SELECT id, payout_account AS account, gross - commission - withheld - paid_out AS balance,
           coalesce(owed, 0)::bigint AS owed, coalesce(paid, 0)::bigint AS paid, last_number,
           (SELECT coalesce(sum(amount), 0)::bigint FROM payouts
            WHERE store_id = stores.id AND status <> 'failed') AS in_payouts,
           (SELECT count(*) FROM receipts
            WHERE store_id = stores.id AND number BETWEEN 1 AND last_number) AS receipts
    FROM stores LEFT JOIN (
        SELECT store_id AS id, -sum(amount) AS owed,
               sum(amount) FILTER (WHERE kind IN ('payout', 'payout_failed')) AS paid
        FROM postings WHERE store_id IS NOT NULL GROUP BY store_id
    ) posted USING (id)
"""
_TRANSACTIONS = """
    SELECT id, kind, balance_transactions.amount, fee, coalesce(booked, 0)::bigint AS booked
    FROM balance_transactions LEFT JOIN (
        SELECT transaction_id AS id, sum(amount) AS booked FROM postings
        WHERE account = 'Assets:Processor' AND transaction_id IS NOT NULL GROUP BY transaction_id
    ) posted USING (id)
"""
# By store: how far its invoices have come, beside its commission up to the last invoiced month.
_COMMISSION_INVOICES = """
    WITH posted AS (
        SELECT store_id, sum(amount) AS commission,
               coalesce(sum(amount) FILTER (WHERE day < first_month), 0) AS never_invoiced
        FROM postings, invoicings
        WHERE name = 'Commission' AND day < next_month AND NOT is_catching_up GROUP BY store_id
    ), invoiced AS (
        SELECT store_id, (array_agg(commission_to_date ORDER BY number DESC))[1] AS up_to,
               bool_or(number <> place) AS follows_a_gap,
               bool_or(added <> CASE kind WHEN 'invoice' THEN gross ELSE -gross END) AS is_wrong
        FROM (
            SELECT *, row_number() OVER (ORDER BY number) AS place, commission_to_date
                   - lag(commission_to_date) OVER (PARTITION BY store_id ORDER BY number) AS added
            FROM commission_invoices
        ) each_one GROUP BY store_id
    )
    SELECT store_id AS id, commission::bigint, coalesce(up_to, never_invoiced)::bigint AS up_to,
           follows_a_gap, is_wrong
    FROM invoiced FULL JOIN posted USING (store_id)
"""

QUERIES = {
    "sales": _SALES,
    "accounts": _ACCOUNTS,
    "payouts": "SELECT id, store_id, amount, account, status, reference FROM payouts",
    "transactions": _TRANSACTIONS,
    "commission_invoices": _COMMISSION_INVOICES,
    "unbalanced": "SELECT entry_id AS id FROM postings GROUP BY entry_id HAVING sum(amount) <> 0",
}
