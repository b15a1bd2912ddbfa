import pytest

from mallbots_chassis.ids import id_of
from mallbots_ledger.paying_out import Stores
from tests.contracts import market
from tests.contracts.consumer import TIME, exactly
from tests.contracts.providers.ledger import book, start
from tests.support.bookkeeping import LONG_AGO, Books

STORE = market.STORE | market.SELLER | {"owner_id": "owner-1", "payout_account": "acct_1"}
STORE |= {
    "commissions": [{"since": LONG_AGO, "rate": 1250, "version": 1}],
    "members": {id_of("till-1"): "till"},
    "bank_account": market.BANK_ACCOUNT,
}
PAID = {"id": "order-1", "amount": 800, "waived": 0, "paid_at": "2026-01-31T09:00:00Z"}
DISPUTED = {"id": "disputes-order-1", "order_id": "order-1", "open": 600, "lost": 0, "version": 1}
CHARGE = {"id": "txn_1", "version": 1, "kind": exactly("charge"), "amount": 800, "fee": 53}
CHARGE |= {"created_at": TIME, "available_at": TIME, "payment_id": "payment-1"}
CHARGE |= {"order_id": "order-1", "payout_id": None, "store_id": None}
BALANCE = {"id": exactly("balance"), "version": 1, "available": 0, "pending": 747, "read_at": TIME}


def test_it_books_a_sale_a_return_and_a_dispute(consumer, start_service):
    ledger = start_service("ledger")
    for sender, state, type_, example in (
        ("stores", "a store has a team", "store.*.v1", STORE),
        ("ordering", "cheese is collected", "order.completed.v1", market.READY),
        ("payments", "cheese is paid", "invoice.paid.v1", PAID),
        ("payments", "cheese is returned", "refund.*.v1", market.RETURNED),
        ("payments", "a charge is disputed", "disputes.*.v1", DISPUTED),
    ):
        consumer.reads_its_part(ledger, sender, state, f"{sender}.events", type_, example)

    account = Books(ledger).account("store-1")
    assert (account["gross"], account["commission"], account["held"]) == (600, 75, 525)


def test_it_books_a_charges_fee_and_keeps_the_balance(consumer, start_service):
    ledger, state = start_service("ledger"), "a charge is in the balance"
    for type_, example in ("balance-transaction.*.v1", CHARGE), ("balance.*.v1", BALANCE):
        consumer.reads_its_part(ledger, "payments", state, "payments.events", type_, example)

    found = Books(ledger).read("/ledger/reconciliation")
    assert (found["books"], found["processor"]) == (-53, 747)


@pytest.mark.parametrize(
    ("reached", "command", "data", "status"),
    [
        ("ConfirmPayout", "confirm-payout", {"transfer_id": "tr_1"}, "paid"),
        ("FailPayout", "fail-payout", {"failure": "Why not."}, "failed"),
    ],
)
def test_it_ends_a_payout(consumer, start_service, reached, command, data, status):
    start(ledger := start_service("ledger"))
    state, body = f"a saga has reached {reached}", {"payout_id": "payout-1"} | data
    consumer.receives(ledger, "cosec", state, "ledger.commands", f"ledger.{command}.v1", body)

    assert Books(ledger).admin.get("/ledger/payouts/payout-1").json()["status"] == status


def test_it_asks_where_a_store_is_paid(consumer, start_service):
    with consumer.calls(
        Stores.payout_account_of,
        "stores",
        "a store has a team",
        "GET /api/v1/stores/store-1/settings",
        roles=["admin"],
        answer={"payout_account": "acct_2"},
    ) as url:
        books = book(start_service("ledger", stores_url=url), asks_stores=True)

        assert books.pay_out("store-1").json()["account"] == "acct_2"


def test_it_asks_for_a_stores_bank_account(consumer, start_service):
    with consumer.calls(
        Stores.bank_account_of,
        "stores",
        "a store has a team",
        "GET /api/v1/stores/store-1/settings",
        roles=["admin"],
        answer={"bank_account": market.BANK_ACCOUNT},
    ) as url:
        books = book(start_service("ledger", stores_url=url), asks_stores=True)
        books.rig.service.state.wiring[Stores].payout_account_of = lambda *_: None

        assert books.pay_out("store-1").json()["bank_account"] == market.BANK_ACCOUNT


def test_it_hears_what_a_transfer_waits_for(consumer, start_service):
    start(ledger := start_service("ledger"))
    state, transfer = "a transfer waits for funds", {"id": "payout-1", "version": 2}
    transfer |= {"waits_for": exactly("funds")}
    consumer.receives(ledger, "payments", state, "payments.events", "transfer.*.v1", transfer)

    assert Books(ledger).read("/ledger/payouts/payout-1")["stage"] == "waiting"


def test_it_asks_on_a_payout_day_whether_its_copy_is_current(consumer, start_service):
    with consumer.calls(
        Stores.version_of,
        "stores",
        "a store is open",
        "GET /api/v1/stores/store-1",
        roles=[None],
        answer={"version": 1},
    ) as url:
        books = book(start_service("ledger", stores_url=url), asks_stores=True)
        books.move("charge", 800, order_id="order-1")
        books.admin.patch("/ledger/calendar", json={"payout_days": ["mon"]})
        books.rig.pass_time(days=7)

        assert books.account("store-1")["paid_out"] == 700
