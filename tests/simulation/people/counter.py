"""Counter staff: they charge, take another card, take goods off, cancel, and lose patience."""

from tests.simulation.network import Person
from tests.simulation.people import operators, returns
from tests.simulation.scheduler import DAY, HOUR, MINUTE
from tests.simulation.story import require
from tests.simulation.things import OFF


def hand_over(world, order, hold_card):
    world.wait_until(lambda: order.status in ("ready", *OFF), about=order.id, seconds=DAY)
    if order.status != "ready" or world.does("never collect"):
        return
    me, needs_new_card = Person(world, "clerk", "staff"), world.does("pay with a new card")
    _let_others_interfere(world, me, order)
    for attempt in range(5):
        world.linger(0.3, 5 * 3**attempt)
        told = _charge(world, me, order, hold_card if needs_new_card else None)
        if told.ok or (told.code == "wrong_state" and not needs_new_card):
            break
        if not told.status:
            # The clerk has moved on to the next customer, and this one may come back.
            if world.does("leave without the goods"):
                return
            world.linger(MINUTE, HOUR)
            _let_others_interfere(world, me, order)
        if needs_new_card := told.code in ("hold_gone", "not_charged"):
            _check_refusal(world, order, told)
            if world.does("resolve a discrepancy"):
                operators.resolve_discrepancies(world, order)
                needs_new_card = False
    for _ in range(3 * order.is_handed_over):
        if world.does("refund"):
            world.send_in(world.scheduler.task.next_name("refund"), returns.refund, me, order)
        if world.does("take goods back"):
            world.send_in(world.scheduler.task.next_name("return"), returns.take_back, me, order)
        if world.does("pay a store"):
            world.send_in(world.scheduler.task.next_name("payout"), operators.pay_a_store, order)


def note_cancel(order, told):
    if told.ok:
        require(not order.is_handed_over, "goods that have gone are not cancelled", order.id)
        order.is_told_cancelled = True


def _let_others_interfere(world, me, order):
    if world.does("cancel at the counter"):
        world.send_in(world.scheduler.task.next_name("cancel"), _cancel, me, order)
    if world.does("take a line off"):
        world.send_in(world.scheduler.task.next_name("take off"), _take_off, me, order)


def _charge(world, me, order, hold_card):
    """Read the screen, talk to the customer, and press Charge."""
    shown = _read_invoice(me, order).body.get("amount")
    world.linger(0.1, 10)
    doing, body = f"charges {order.id}", {"age_checked": not world.does("forget the age check")}
    if shown is not None and not world.does("charge whatever it comes to"):
        body["expected_amount"], doing = shown, f"{doing} {shown}"
    if hold_card and (hold := hold_card(world, order.customer, max(1, order.value))):
        order.holds.append(hold)
        if world.does("give a card by phone"):
            path, customer = f"/invoices/{order.id}/hold", Person(world, order.customer.name)
            customer.post(f"puts {hold} on {order.id}", path, {"payment_id": hold})
        else:
            body["payment_id"], doing = hold, f"{doing} to {hold}"
    order.is_asked_to_pay = True
    order.is_age_checked |= body["age_checked"]
    patience = {"tries": 1} if world.does("move on after a failed charge") else {}
    order.screens.append(body.get("expected_amount"))
    told = me.post(doing, f"/invoices/{order.id}/pay", body, **patience)
    order.screens.remove(body.get("expected_amount"))
    if told.ok:
        is_paid = told["status"] == "paid" and order.is_handed_over
        require(is_paid, "goods go only once they are paid for", f"{order.id} is {told['status']}")
        lines = sum(line["amount"] for line in told["lines"])
        require(told["amount"] == lines == order.value, "amounts add up", order.id)
    return told


def _read_invoice(me, order):
    invoice = me.get(f"/invoices/{order.id}")
    is_true = not invoice.ok or invoice["handed_over"] == order.is_handed_over
    require(is_true, "every clerk sees whether the bag is still there", order.id)
    return invoice


def _check_refusal(world, order, told):
    # A hold lapses after seven days.
    has_a_reason = order.customer.is_meddled_with or world.scheduler.now > 6 * DAY
    require(
        has_a_reason or order.status in OFF or order.is_told_cancelled,
        "an approved order keeps its hold",
        f"{order.id} got {told.code}",
    )


def _cancel(world, me, order):
    world.linger(0.3, 20)
    note_cancel(order, me.post_hastily(f"cancels {order.id}", f"/invoices/{order.id}/cancel"))


def _take_off(world, me, order):
    world.linger(0.3, 10)
    invoice = _read_invoice(me, order)
    if lines := invoice.body.get("lines"):
        line = (draw := world.draw()).choice(lines)
        part = {"line_id": line["line_id"], "quantity": draw.randint(1, line["quantity"])}
        body = {"remove": [part]}
        if draw.random() < 0.5:
            body["expected_amount"] = invoice["amount"]
        order.removals.append(part["quantity"])
        doing = f"takes {part['quantity']} {line['product_id']} off {order.id}"
        me.post_hastily(doing, f"/invoices/{order.id}/amend", body)
