import pytest

from mallbots_cosec.create_order import PlacedOrder
from tests.contracts import erasures, market
from tests.contracts.consumer import exactly
from tests.contracts.fields import as_read_by

ORDER = {
    "id": "order-1",
    "customer_id": "customer-1",
    "payment_id": "payment-1",
    "items": [
        {
            "line_id": "line-1",
            "product_id": "product-1",
            "store_id": "store-1",
            "name": "Tea",
            "quantity": 2,
        }
    ],
    "stores": [{"id": "store-1", "name": "Grocer", "location": "Level 1"}],
    "total": 600,
    "currency": "USD",
    "hold_amount": 600,
    "release_on_rejection": False,
}


class Conversation:
    """Each reply is an interaction with the service that its command went to."""

    def __init__(self, consumer, cosec):
        self._consumer, self._cosec = consumer, cosec
        self._unanswered = {}

    def hears(self, state, type_, data):
        self._consumer.receives(self._cosec, "ordering", state, "ordering.events", type_, data)

    def hears_from(self, sender, state, type_, example):
        self._consumer.reads_its_part(
            self._cosec, sender, state, f"{sender}.events", type_, example
        )

    def is_answered(self, command, refusal=None, **more):
        self._unanswered |= {each.type.split(".")[2]: each for each in self._cosec.sent()}
        sent = self._unanswered.pop(command)
        provider = sent.type.split(".")[1]
        data = {"context": sent.row["reply_context"]} | more
        if refusal:
            data |= {"reason": exactly(refusal), "detail": "Why not."}
        outcome = "refused" if refusal else "succeeded"
        state, type_ = (
            f"{command} has {'been refused' if refusal else outcome}",
            f"reply.{outcome}.v1",
        )
        self._consumer.receives(self._cosec, provider, state, "cosec.replies", type_, data)

    def ends(self, status):
        [saga] = self._cosec.as_("ops", "admin").get("/sagas").json()["items"]
        assert saga["status"] == status
        return saga


@pytest.fixture
def saga(consumer, start_service):
    return Conversation(consumer, start_service("cosec"))


STEPS = ["authorize-customer", "confirm-payment", "create-shopping-list", "approve-order"]


def test_an_order_is_approved(saga):
    saga.hears("an order is placed", "order.created.v1", ORDER)
    for command in [*STEPS, "initiate-shopping"]:
        saga.is_answered(command)
    saga.ends("completed")


@pytest.mark.parametrize(
    ("step", "reason", "undoing"),
    [
        (0, "customer_not_authorized", ["hand-back-payment"]),
        (1, "payment_refused", []),
        (2, "out_of_stock", ["hand-back-payment"]),
        (3, "order_is_off", ["cancel-shopping-list", "release-payment"]),
    ],
)
def test_an_order_is_refused_and_compensated(saga, step, reason, undoing):
    saga.hears("an order is placed", "order.created.v1", ORDER)
    for command in STEPS[:step]:
        saga.is_answered(command)
    saga.is_answered(STEPS[step], refusal=reason)
    for command in [*undoing, "reject-order"]:
        saga.is_answered(command)
    saga.ends("compensated")


def test_a_cancelled_order_starts_its_own_saga(saga):
    saga.hears("an order is cancelled", "order.cancelled.v1", {"id": "order-1"})
    saga.ends("running")


@pytest.mark.parametrize("is_full", [False, True])
def test_a_slot_is_booked_and_given_back(saga, is_full):
    saga.hears("cheese is ordered", "order.created.v1", as_read_by(PlacedOrder, market.PLACED))
    for command in STEPS[:3]:
        saga.is_answered(command)
    if is_full:
        saga.is_answered("reserve-slot", refusal="slot_full")
    else:
        saga.is_answered("reserve-slot")
        saga.is_answered("approve-order", refusal="order_is_off")
        saga.is_answered("release-slot")
    saga.ends("compensating")


def test_a_cancelled_order_says_whether_it_has_a_slot(saga):
    saga.hears(
        "cheese is cancelled", "order.cancelled.v1", {"id": "order-1", "slot_id": market.SLOT}
    )
    for command in "release-payment", "cancel-shopping-list", "release-slot":
        saga.is_answered(command)
    saga.ends("completed")


def test_returned_goods_are_restocked(saga):
    saga.hears_from("payments", "cheese is returned", "refund.succeeded.v1", market.RETURNED)
    saga.is_answered("restock-goods")
    saga.ends("completed")


def test_they_are_restocked_while_their_refund_is_pending(saga):
    pending = market.RETURNED | {"is_accepted": True}
    saga.hears_from("payments", "a return waits at the processor", "refund.pending.v1", pending)
    saga.is_answered("restock-goods")
    saga.ends("completed")


def test_a_payout_that_waits_is_not_stuck(saga):
    payout, waiting = market.PAYOUT | {"id": "payout-1"}, {"id": "payout-1", "waits_for": "funds"}
    saga.hears_from("ledger", "a payout is pending", "payout.pending.v1", payout)
    saga.hears_from("payments", "a transfer waits for funds", "transfer.pending.v1", waiting)

    assert saga.ends("running")["last_error"] == "The transfer waits for its funds."


@pytest.mark.parametrize("is_refused", [False, True])
def test_a_payout_is_confirmed_or_given_back(saga, is_refused):
    saga.hears_from(
        "ledger", "a payout is pending", "payout.pending.v1", market.PAYOUT | {"id": "payout-1"}
    )
    if is_refused:
        saga.is_answered("transfer-payout", refusal="transfer_refused")
        saga.is_answered("fail-payout")
    else:
        saga.is_answered("transfer-payout", data={"transfer_id": "tr_1"})
        saga.is_answered("confirm-payout")
    saga.ends("compensated" if is_refused else "completed")


def test_it_learns_that_an_orders_notes_are_erased(consumer, start_service):
    erasures.hears_that_an_orders_notes_are_erased(consumer, start_service("cosec"))
