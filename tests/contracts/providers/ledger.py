from datetime import UTC, date, datetime
from unittest.mock import patch

from mallbots_chassis.ids import id_of
from mallbots_ledger.domain.commission_invoice import THE_INVOICING, Invoicing
from mallbots_ledger.invoicing import invoice_closed_months
from mallbots_ledger.settings import LedgerSettings
from tests.contracts import market
from tests.contracts.provider import SUBJECT, States
from tests.support.bookkeeping import MALL, Books

state = States()


@state("cheese is in the books")
def book(rig, account="acct_1", *, asks_stores=False):
    books = Books(rig)
    if not asks_stores:
        books.answer_for_stores()
    paid_to = {"payout_account": account, "bank_account": market.BANK_ACCOUNT}
    books.open("store-1", 1250, **paid_to, **market.SELLER)
    rig.event("ordering", "order.completed", **market.READY | {"customer_id": id_of(SUBJECT)})
    paid = {"amount": 800, "waived": 0, "paid_at": books.now}
    rig.event("payments", "invoice.paid", id="order-1", **paid)
    return books


@state("cheese was booked on 31 January")
def book_long_ago(rig):
    with patch.object(rig.service.database, "clock", lambda: datetime(2026, 1, 31, 9, tzinfo=UTC)):
        book(rig)


@state("January is invoiced")
def invoice_january(rig):
    book_long_ago(rig)
    settings = rig.service.state.wiring[LedgerSettings].model_copy(update=MALL)
    january = Invoicing(THE_INVOICING, date(2026, 1, 1), date(2026, 1, 1), due_at=None)
    rig.service.database.run(lambda tx: invoice_closed_months(tx, january, settings))


@state("the balance lacks the cheese")
def read_an_empty_balance(rig):
    book(rig).read_balance(0)


@state("a payout is pending")
def start(rig, account="acct_1"):
    books = book(rig, account)
    with rig.next_id("payout-1"):
        books.pay_out("store-1")


@state("a payout waits for a person")
def start_by_hand(rig):
    start(rig, None)


@state("a payout waits for funds")
def hold_up(rig):
    start(rig)
    Books(rig).hold_up("payout-1", "funds")


@state("confirm-payout has succeeded")
def confirm(rig):
    start(rig)
    rig.command("confirm-payout", payout_id="payout-1", transfer_id="tr_1")


@state("fail-payout has succeeded")
def fail(rig):
    start(rig)
    rig.command("fail-payout", payout_id="payout-1", failure="No funds.")


@state("the books are open")
def open_books(rig):
    days = {"opening_date": "2026-01-31", "payout_days": ["mon"], "payout_day_of_month": 5}
    Books(rig).admin.patch("/ledger/calendar", json=days)
