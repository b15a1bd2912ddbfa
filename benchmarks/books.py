"""Generated books, and what an admin, a merchant and a customer ask of them."""

from datetime import UTC, datetime, timedelta

import psycopg
from psycopg import sql

from benchmarks.alone import Read
from mallbots_chassis.ids import id_of

_YESTERDAY = datetime.now(UTC).date() - timedelta(days=1)
_A_MONTH = f"first={_YESTERDAY - timedelta(days=45)}&last={_YESTERDAY - timedelta(days=15)}"
# 200 sales a day in 20 stores, so ten times the books are ten times as many days. The triggers
# are off, since they would check each entry as it went in.
_FILL = sql.SQL("""
    SET session_replication_role = replica;
    INSERT INTO stores
    SELECT n, 1, to_jsonb(seller), NULL, jsonb_build_object(), NULL, '[]', 0, 0, 0, 0, 0
    FROM generate_series(0, 19) n, LATERAL (
        SELECT 'Store ' || n AS name, NULL AS legal_name, NULL AS address, NULL AS tax_number
    ) seller;

    CREATE TEMPORARY TABLE sold AS
    SELECT n, lpad(n::text, 9, '0') AS id, mod(n, 20)::text AS store,
           current_date - ({sales} - n) / 200 AS day
    FROM generate_series(1, {sales}) n;

    INSERT INTO postings
    SELECT id, account, of_store, name, amount, 'USD', 'sale', day, day, id
    FROM sold, LATERAL (VALUES
        ('Assets:Processor', NULL, 'Assets:Processor', 1000),
        ('Income:Commission', NULL, 'Income:Commission', -100),
        ('Liabilities:Stores:S' || store || ':Commission', store, 'Commission', 100),
        ('Liabilities:Stores:S' || store || ':Sales', store, 'Sales', -1000)
    ) AS leg (account, of_store, name, amount);

    INSERT INTO receipts
    SELECT id, 'receipt', store, n, id, 'K7M2QX',
           CASE WHEN {sales} - n < 10 THEN {customer} ELSE mod(n, 5000)::text END,
           seller, '[]', 1000, '[{{"rate": 2000, "gross": 1000, "tax": 167}}]',
           'USD', day, NULL, false, 1, NULL, 1
    FROM sold JOIN (SELECT id AS store, seller FROM stores) sellers USING (store);

    INSERT INTO sales (id, payment, refunds, disputed, booked, predates_books, withdrawn)
    SELECT id, jsonb_build_object('amount', 1000, 'waived', 0, 'paid_at', day::timestamptz),
           '[]', '{{}}', '{{"commission_rates": {{}}}}', false, 0
    FROM sold;

    -- The last 100 charges have not been read yet, and each takes two days to settle.
    INSERT INTO balance_transactions
        (id, version, kind, amount, fee, created_at, available_at, payment_id, order_id)
    SELECT 'txn_' || id, 1, 'charge', 1000, 59, day, day + 2, id, id
    FROM sold WHERE n <= {sales} - 100;

    INSERT INTO postings
        (entry_id, account, name, amount, currency, kind, day, made_at, transaction_id)
    SELECT order_id || '-fee', account, account, sign * fee, 'USD', 'fee',
           created_at, created_at, id
    FROM balance_transactions, (VALUES ('Assets:Processor', -1), ('Expenses:Fees', 1))
        AS leg (account, sign);
""")

READS = {
    "the stores' balances": Read("/ledger/stores"),
    "a store's statement": Read("/ledger/stores/7/statement"),
    "a store's account": Read("/ledger/stores/7", '"unsettled"'),
    "a month's statement": Read(f"/ledger/stores/7/statement?{_A_MONTH}"),
    "a month's tax report": Read(f"/ledger/stores/7/tax?{_A_MONTH}", '"rates":[{'),
    "the reconciliation": Read("/ledger/reconciliation", "not_read_yet"),
    "a day's reconciliation": Read(f"/ledger/reconciliation?day={_YESTERDAY}", '"difference":0'),
    "a day's cash-up": Read(f"/ledger/days/{_YESTERDAY}", '"orders":200'),
    "the last 14 days": Read("/ledger/days"),
    "a day's journal": Read(f"/ledger/journal.csv?first={_YESTERDAY}&last={_YESTERDAY}", "Income"),
    "an order's receipts": Read("/ledger/receipts?order_id=000000007"),
    "a store's receipts": Read("/ledger/receipts?store_id=7"),
    "a customer's receipts": Read("/ledger/receipts", subject="shopper", role="customer"),
}


def fill(url: str, sales: int) -> None:
    with psycopg.connect(url, autocommit=True) as database:
        database.execute(_FILL.format(sales=sales, customer=id_of("shopper")))
        database.execute("VACUUM ANALYZE")
