from datetime import date

from pact import match

from mallbots_mall.api import ledger
from tests.contracts import market
from tests.contracts.api.rows import (
    RUNNING,
    does,
    download,
    page,
    row,
)
from tests.contracts.consumer import TIME, exactly
from tests.contracts.fields import as_read_by

BOOKED, BY_HAND = "cheese is in the books", "a payout waits for a person"
IN_JANUARY = "cheese was booked on 31 January"
JANUARY, OF_JANUARY = (date(2026, 1, 1), date(2026, 1, 31)), "first=2026-01-01&last=2026-01-31"
TAX = {"gross": 800, "tax": 38}
DAY = match.regex("2026-01-31", regex=r"^\d{4}-\d\d-\d\d$")
FIGURES = {"gross": 800, "commission": 100, "held": 0, "paid_out": 0, "unsent": 0}
ACCOUNT = FIGURES | {"store_id": "store-1", "name": "Grocer", "balance": 700, "unsettled": 700}
STORE_DAY = {"day": DAY, "store_id": "store-1", "name": "Grocer", "gross": 800, "commission": 100}
SUMS = "orders charged refunded lost_in_disputes takings commission waived borne_by_the_mall"
SUMS += " transferred paid_from_bank reversed withdrawn_for_disputes fees paid_to_bank other_money"
CASH_UP = dict.fromkeys(SUMS.split(), 0) | {"closed": True, "stores": [STORE_DAY]}
PAYOUT = {"id": "payout-1", "store_id": "store-1", "amount": 700, "account": "acct_1"}
PAYOUT |= {"created_at": TIME, "reference": None, "failure": None, "waits_for": None}
PAYOUT |= {"reversed": 0, "bank_account": None, "account_changed": False}
BY_BANK = {"stage": exactly("to_send"), "account": None, "bank_account": market.BANK_ACCOUNT}
DIFFERENCE = {"cause": exactly("not_read_yet"), "books": 800, "processor": 0, "difference": 800}
DIFFERENCE |= {"order_id": "order-1", "payment_id": None, "payout_id": None, "transaction_id": None}
RECONCILED = {"books": 800, "processor": 0, "difference": 800, "differences": [DIFFERENCE]}
BALANCE = {"available": 0, "pending": 0, "read_at": TIME}
CLAIMS = {"owed_by_transfer": 700, "own": 100, "owed_by_bank": 0}
ISSUER = {"legal_name": "Hall Ltd", "address": "1 Market Street", "tax_number": "GB9"}
INVOICE = {"kind": exactly("invoice"), "number": 1, "month": DAY, "gross": 100, "tax": 17}
INVOICE |= {"issuer": ISSUER | {"tax_rate": 2000}, "store": market.RECEIPT["seller"]}
INVOICE |= {"currency": "USD", "issued_at": TIME}
NO_ORDERS = {"orders": 0, "sold": 0}
DAYS = {"payout_days": ["mon"], "payout_day_of_month": 5}
BOOKS = download("Date,What\r\n2026-01-31,sale,8.00\r\n", r"^.?Date,.+\r\n(.+,sale,.+\r\n)+$")

# fmt: off
ROWS = [
    row(does(ledger.receipts, "order-1"), BOOKED,
        "GET /ledger/receipts?order_id=order-1&limit=200",
        page(as_read_by(ledger.Receipt, market.RECEIPT))),
    row(does(ledger.account, "store-1"), BOOKED, "GET /ledger/stores/store-1",
        ACCOUNT | {"may_read_payouts": True}),
    row(does(ledger.accounts), BOOKED, "GET /ledger/stores?limit=200",
        page(ACCOUNT | {"payout_account": "acct_1", "has_bank_account": True})),
    row(does(ledger.statement, "store-1", *JANUARY), IN_JANUARY,
        f"GET /ledger/stores/store-1/statement?{OF_JANUARY}&limit=24",
        page(FIGURES | {"day": DAY, "kind": "sale", "order_id": "order-1", "payout_stage": None})
        | {"opening_balance": 0, "closing_balance": 700}),
    row(does(ledger.export_statement, "store-1", None, None), BOOKED,
        "GET /ledger/stores/store-1/statement.csv", **BOOKS),
    row(does(ledger.tax_report, "store-1", *JANUARY), IN_JANUARY,
        f"GET /ledger/stores/store-1/tax?{OF_JANUARY}", TAX | {"rates": [TAX | {"rate": 500}]}),
    row(does(ledger.export_tax_report, "store-1", *JANUARY), IN_JANUARY,
        f"GET /ledger/stores/store-1/tax.csv?{OF_JANUARY}",
        **download("Tax rate (%),Net\r\n5,7.62\r\n", r"^.?Tax rate.+\r\n(.+\r\n)+$")),
    row(does(ledger.export_journal), BOOKED, "GET /ledger/journal.csv", **BOOKS),
    row(does(ledger.export_journal, date(2026, 1, 31)), IN_JANUARY,
        "GET /ledger/journal.csv?first=2026-01-31&last=2026-01-31", **BOOKS),
    row(does(ledger.days), BOOKED, "GET /ledger/days", page(STORE_DAY)),
    row(does(ledger.cash_up, date(2026, 1, 31)), IN_JANUARY,
        "GET /ledger/days/2026-01-31", CASH_UP),
    row(does(ledger.reconciliation, None), "the balance lacks the cheese",
        "GET /ledger/reconciliation", RECONCILED | {"balance": BALANCE, "claims": CLAIMS}),
    row(does(ledger.reconciliation, date(2026, 1, 31)), IN_JANUARY,
        "GET /ledger/reconciliation?day=2026-01-31",
        RECONCILED | {"balance": None, "claims": None}),
    row(does(ledger.payouts, ""), "confirm-payout has succeeded", "GET /ledger/payouts?limit=24",
        page(PAYOUT | {"stage": exactly("paid"), "reference": "tr_1"})),
    row(does(ledger.payouts, "pending"), BY_HAND, "GET /ledger/payouts?status=pending&limit=24",
        page(PAYOUT | BY_BANK)),
    row(does(ledger.payouts_of, "store-1"), "a payout waits for funds",
        "GET /ledger/payouts?store_id=store-1&limit=24",
        page(PAYOUT | {"stage": exactly("waiting"), "waits_for": exactly("funds")})),
    row(does(ledger.export_bank_payouts), BY_HAND, "GET /ledger/bank-payouts.csv",
        **download("Date,Payout\r\n2026-01-31,payout-1\r\n", r"^.?Date,.+\r\n.+payout-1.*\r\n$")),
    row(does(ledger.pay_out, "store-1", 700, "acct_1"), BOOKED, "POST /ledger/payouts",
        body={"store_id": "store-1", "expected": {"amount": 700, "account": "acct_1"}}, status=202),
    row(does(ledger.mark_paid, "payout-1", "BACS 1"), BY_HAND, "POST /ledger/payouts/payout-1/paid",
        body={"reference": "BACS 1"}),
    row(does(ledger.cancel_payout, "payout-1"), BY_HAND, "POST /ledger/payouts/payout-1/cancel"),
    row(does(ledger.commission_invoices, "store-1", date(2026, 1, 1)), "January is invoiced",
        "GET /ledger/commission-invoices?store_id=store-1&month=2026-01-01&limit=24",
        page(INVOICE)),
    row(does(ledger.calendar), "the books are open", "GET /ledger/calendar",
        DAYS | {"opening_date": DAY, "version": 1}),
    row(does(ledger.opening, date(2026, 1, 31)), RUNNING,
        "GET /ledger/calendar/opening?opening_date=2026-01-31",
        {"settled": NO_ORDERS, "to_pay_out": NO_ORDERS}),
    row(does(ledger.set_calendar, 0, DAYS), RUNNING, "PATCH /ledger/calendar",
        body=DAYS, headers={"If-Match": '"0"'}),
]
# fmt: on
