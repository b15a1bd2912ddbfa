"""Once everything has ended: what has left each customer's pocket, beside what they took home."""

from mallbots_cards.disputes import Dispute
from mallbots_cards.domain import Refund
from tests.simulation.judge.refunds import still_paid
from tests.simulation.story import require

# These tell a person why the processor keeps another amount than the invoices say.
EXPLAINS = {"undercharged", "overcharged", "dispute_lost"}


def judge_cards(world, customer, discrepancy_kinds):
    name = customer.name
    for hold in customer.holds:
        for intent in world.processor.intents_of(hold):
            require(intent.status != "requires_capture", "no money stays held", hold)
    taken_home = [order for order in customer.orders if order.is_handed_over]
    due = sum(sum(still_paid(order).values()) for order in taken_home)
    if not customer.is_meddled_with:
        told = sum(order.value - order.waived - order.refunded for order in taken_home)
        require(due == told, "a refund is made once, as the clerk was told", name)
        detail = f"{name} has {sorted(discrepancy_kinds)}"
        require(
            discrepancy_kinds <= {"refund_needs_funds"}, "only a real difference is listed", detail
        )
    require(
        "overcharged" not in discrepancy_kinds or _refund_was_hindered(world, customer),
        "an excess is given back without waiting for a person",
        name,
    )
    spent = -world.model.pockets.gain_of(customer)
    require(
        spent == due or discrepancy_kinds & EXPLAINS,
        "a card is charged once, and only for goods handed over",
        f"{name} has spent {spent}, and {due} is due",
    )


def _refund_was_hindered(world, customer):
    ledger = world.processor.ledger
    return any(
        ledger.page(Dispute, intent.id)
        or any(refund.status == "failed" for refund in ledger.page(Refund, intent.id))
        for hold in customer.holds
        for intent in world.processor.intents_of(hold)
    )
