"""An empty database takes back every field of what was published, but for those named here."""

from datetime import UTC, datetime, timedelta
from functools import partial

import pytest

from mallbots_chassis.messages import ReplyAddress
from mallbots_mall.lines import PricedGoods
from mallbots_payments import publishing
from mallbots_payments.domain import balance, invoice, refund, transfer
from mallbots_payments.domain.connected_account import ConnectedAccount
from mallbots_payments.domain.disputes import Disputes
from mallbots_payments.domain.lines import InvoiceLine
from mallbots_payments.domain.shares import Share
from mallbots_payments.domain.statement import RefundStatus
from tests.support.restoring import recover
from tests.support.rig import key
from tests.support.taking_back import lost_fields

NOON = datetime(2036, 1, 31, 12, tzinfo=UTC)
# A call that is still owed starts afresh, and first looks at the processor.
TRIES = {"spent_keys": 1, "tries": 2, "due_at": NOON, "owed_since": NOON, "last_error": "Down."}
BRIE = PricedGoods("cheese", "brie", 100, 125)
INVOICE = invoice.Invoice(
    id="order",
    customer_id="customer",
    payment_id="hold",
    amount=500,
    currency="EUR",
    collect_by=NOON,
    due_at=NOON,
    status=invoice.Status.CHARGED,
    reason="waived",
    waived=20,
    refunded=125,
    version=4,
    lines=(InvoiceLine("cheese", "brie", 400, 500, "deli", "Brie", "kg", 1250, 500, 18, "cheese"),),
    taken_off=(BRIE,),
    needs_card=True,
    hand_over=invoice.HandOver("clerk", age_checked=True, reference="press"),
    collected_by="Sam",
    paid_at=NOON - timedelta(hours=2),
    handed_over_at=NOON - timedelta(hours=1),
)


@pytest.fixture
def lost(payments, back_up, cards_settings):
    return partial(lost_fields, payments, back_up(payments), **cards_settings)


def test_an_invoice(lost):
    assert lost(publishing.INVOICE_PUBLISHER, INVOICE) == {
        "lines",  # They come from the order's own event, as the next test shows.
        "refunded",  # It is added up from the refunds when the hold is reconciled.
        "collected_by",  # A person's name is in no message.
        "hand_over",  # Its `reference` is a caller's text. The rest of it comes back.
    }


def test_an_invoices_lines_come_from_its_order(payments, customer, staff, back_up, cards_settings):
    backup = back_up(payments)
    terms = {"unit": "kg", "tax_rate": 500, "min_age": 16}
    brie = {"product_id": "brie", "name": "Brie", "unit_price": 1250, "quantity": 400}
    brie |= {"amount": 500, "tax_rate": 700, "min_age": 18}
    item = {"line_id": "cheese", "product_id": "edam", "store_id": "deli", "name": "Edam"}
    item |= {"unit_price": 2000, "picked": 50, "picked_amount": 600, "terms": terms}
    customer.confirm(customer.hold())
    order = {"id": "order", "customer_id": customer.id, "currency": "USD", "picked_total": 600}
    payments.event("ordering", "order.ready", items=[item | {"substitute": brie}], **order)
    remove = [{"line_id": "cheese-substitute", "quantity": 100}]
    staff.post("/invoices/order/amend", json={"remove": remove}, headers=key()).raise_for_status()

    restored = backup.restore(**cards_settings)

    assert recover(restored) == {}
    assert restored.sql("SELECT lines FROM invoices") == payments.sql("SELECT lines FROM invoices")


def test_an_event_of_0_2_0_dates_the_hand_over_as_the_migration_does(
    payments, customer, staff, back_up, cards_settings
):
    backup = back_up(payments)
    customer.confirm(customer.hold())
    order = {"id": "order", "customer_id": customer.id, "currency": "USD", "picked_total": 600}
    payments.event("ordering", "order.ready", **order)
    staff.post("/invoices/order/pay").raise_for_status()
    payments.sql("UPDATE outbox SET payload = payload::jsonb - 'handed_over_at' - 'payment_id'")

    restored = backup.restore(**cards_settings)

    assert recover(restored) == {}
    dates = restored.sql("SELECT status, handed_over_at = paid_at AS are_equal FROM invoices")
    assert dates == [{"status": "paid", "are_equal": True}]


def test_a_refund(payments, lost):
    payments.service.database.run(partial(publishing.INVOICE_PUBLISHER.save, state=INVOICE))
    state = refund.Refund(
        id="refund",
        order_id="order",
        customer_id="customer",
        intent_id="pi_1",
        amount=125,
        currency="EUR",
        reason="Mouldy",
        created_at=NOON,
        status=RefundStatus.FAILED,
        failure="expired_or_canceled_card",
        version=3,
        made_by="clerk",
        processor_id="re_1",
        lines=(BRIE,),
        restock=True,
        borne_by="deli",
        shares=(Share("cheese", "brie", paid=125, kept=120),),
        succeeded_as=1,
        failed_as=2,
        is_accepted=True,
        needs_funds=True,
        succeeded_at=NOON,
        **TRIES,
    )

    assert lost(publishing.REFUND_PUBLISHER, state) == {
        "intent_id",  # It is its hold's, which comes from the processor.
        "needs_funds",  # The next read of the processor says.
        "reason",  # Free text may name a person, so it is in no message.
        *TRIES,
    }


def test_what_a_clerk_typed_is_not_published(payments, customer, staff, back_up, cards_settings):
    backup = back_up(payments)
    customer.confirm(customer.hold())
    order = {"id": "order", "customer_id": customer.id, "currency": "USD", "picked_total": 600}
    payments.event("ordering", "order.ready", **order)
    paying = {"collected_by": "Sam Smith", "reference": "for-Smith", "age_checked": True}
    paid = staff.post("/invoices/order/pay", json=paying).raise_for_status().json()
    refunding = {"amount": 100, "reason": "Mrs Smith is allergic"}
    staff.post("/invoices/order/refunds", json=refunding, headers=key()).raise_for_status()

    published = str(payments.sql("SELECT type, payload::text FROM outbox"))
    restored = backup.restore(**cards_settings)

    assert "refund.succeeded" in published
    assert "Smith" not in published
    assert recover(restored) == {}
    assert restored.sql("SELECT reason FROM refunds") == [{"reason": "Not recorded"}]
    hand_over = paid["hand_over"] | {"reference": None}
    assert restored.sql("SELECT hand_over FROM invoices") == [{"hand_over": hand_over}]


def test_disputes(lost):
    state = Disputes("disputes-order", "order", open=100, lost=200, version=3)

    assert lost(publishing.DISPUTES_PUBLISHER, state) == set()


def test_a_transfer(lost):
    state = transfer.Transfer(
        id="payout",
        store_id="deli",
        account="acct_1",
        amount=700,
        currency="EUR",
        status=transfer.Status.FAILED,
        processor_id="tr_1",
        failure="No such account.",
        version=2,
        reply_to=ReplyAddress("replies", "payout", "step"),
        waits_for=transfer.WaitsFor.FUNDS,
        cancel_at=NOON,
        **TRIES,
    )

    # The saga's command, which is handled again, says where to reply.
    assert lost(publishing.TRANSFER_PUBLISHER, state) == {"reply_to", *TRIES}


def test_a_stores_account(lost):
    calling = {name: value for name, value in TRIES.items() if name != "spent_keys"}
    state = ConnectedAccount("own", "deli", "acct_1", 4, NOON, True, 3, **calling)

    assert lost(publishing.ACCOUNT_PUBLISHER, state) == set(calling)


def test_the_balance_and_a_transaction(lost):
    ids = {"payment_id": "hold", "order_id": "order", "payout_id": "payout", "store_id": "deli"}
    moved = balance.BalanceTransaction(
        "txn_1", balance.Kind.CHARGE, "charge", 700, 50, "EUR", NOON, NOON, **ids, version=2
    )
    read = balance.Balance("balance", 100, 200, "EUR", NOON, 2)

    assert lost(publishing.TRANSACTION_PUBLISHER, moved) == set()
    assert lost(publishing.BALANCE_PUBLISHER, read) == set()
