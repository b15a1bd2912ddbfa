"""What payments says of an invoice, beside what the clerks did and the card was charged."""

from tests.simulation.physical import carrying
from tests.simulation.story import require
from tests.simulation.things import MINIMUM_CHARGE


def see_invoice(world, order, invoice):
    gone = {(x["line_id"], x["product_id"]): x["quantity"] for x in invoice["taken_off"]}
    require(sum(gone.values()) <= sum(order.removals), "a line comes off once", order.id)
    for each in order.packed:
        each.taken_off = gone.get((each.line, each.product_id), 0)
    require(invoice["amount"] == order.value, "amounts add up", order.id)
    order.waived = invoice["waived"]
    if invoice["status"] in ("paying", "paid") and not order.is_age_checked:
        restricted = [each for each in order.packed if each.left and each.product.min_age]
        require(not restricted, "restricted goods need an age check", order.id)
    if invoice["status"] == "paid" and not order.is_handed_over:
        _see_hand_over(world, order)


def see_capture(model, hold, amount):
    orders = model.owners_of_holds[hold].orders
    require(
        any(hold in o.holds and o.is_asked_to_pay and o.value == amount for o in orders),
        "a card is charged only at the counter, for what was picked",
        f"{amount} was captured from {hold}",
    )


def _see_hand_over(world, order):
    """The goods go even if the clerk's answer is lost, since payments cannot know of that."""
    require(order.screens, "goods count as collected only when a clerk is told so", order.id)
    require(
        not order.screens or {None, order.value} & set(order.screens),
        "a clerk hands over what their screen showed",
        f"{order.id} is {order.value}, and was shown as {order.screens}",
    )
    require(not order.is_told_cancelled, "a cancelled order is not charged", order.id)
    intents = [intent for hold in order.holds for intent in world.processor.intents_of(hold)]
    captured = max((intent.amount_received for intent in intents), default=0)
    may_be_waived = order.value < MINIMUM_CHARGE or order.may_be_waived
    require(
        captured >= order.value - order.waived and (may_be_waived or not order.waived),
        "goods go only once they are paid for",
        f"{order.id} was charged {captured}, and {order.waived} is waived",
    )
    carrying.take_home(order, world.clocks.now())
