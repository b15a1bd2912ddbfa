"""Counter staff: they charge, take another card, cancel and refund."""

from tests.simulation.model import MINIMUM_CHARGE, OFF
from tests.simulation.network import Person
from tests.simulation.people import operators
from tests.simulation.scheduler import DAY, MINUTE
from tests.simulation.story import require


def hand_over(world, order, hold_card):
    world.wait_until(lambda: order.status in ("ready", *OFF), about=order.id, seconds=DAY)
    if order.status != "ready" or world.does("never collect"):
        return
    me = Person(world, "clerk", "staff")
    if world.does("cancel at the counter"):
        world.send_in(f"{world.scheduler.task.name}/cancel", _cancel, me, order)
    if world.does("take a line off"):
        world.send_in(f"{world.scheduler.task.name}/take off", _take_off, me, order)
    needs_new_card = world.does("pay with a new card")
    for attempt in range(4):
        world.linger(0.3, 5 * 4**attempt)
        doing, body = f"charges {order.id}", {"age_checked": not world.does("forget the age check")}
        if needs_new_card and (hold := hold_card(world, order.customer, order.value)):
            order.holds.append(hold)
            if world.does("give a card by phone"):
                path, customer = f"/invoices/{order.id}/hold", Person(world, order.customer.name)
                customer.post(f"puts {hold} on {order.id}", path, {"payment_id": hold})
            else:
                body["payment_id"], doing = hold, f"{doing} to {hold}"
        order.is_asked_to_pay = True
        order.is_age_checked |= body["age_checked"]
        told = me.post(doing, f"/invoices/{order.id}/pay", body)
        if told.ok:
            _check_payment(world, order, told)
            break
        if told.code == "wrong_state" and "payment_id" not in body:
            return
        if needs_new_card := told.code in ("hold_gone", "not_charged"):
            _check_refusal(world, order, told)
            if world.does("resolve a discrepancy"):
                operators.resolve_discrepancies(world, order)
                needs_new_card = False
    for _ in range(3):
        if order.is_handed_over and world.does("refund"):
            world.send_in(world.scheduler.task.next_name("refund"), _refund, me, order)
        if order.is_handed_over and world.does("take goods back"):
            world.send_in(world.scheduler.task.next_name("return"), _take_back, me, order)
        if order.is_handed_over and world.does("pay a store"):
            world.send_in(world.scheduler.task.next_name("payout"), operators.pay_a_store, order)


def note_cancel(order, told):
    if told.ok:
        require(not order.is_handed_over, "goods that have gone are not cancelled", order.id)
        order.is_told_cancelled = True


def _check_payment(world, order, told):
    rule = "goods go only once they are paid for"
    require(told["status"] == "paid", rule, f"{order.id} is {told['status']}")
    require(not order.is_told_cancelled, "a cancelled order is not charged", order.id)
    require(told["amount"] == order.value, "amounts add up", order.id)
    require(
        sum(line["amount"] for line in told["lines"]) == order.value, "amounts add up", order.id
    )
    if not (order.value < MINIMUM_CHARGE or order.may_be_waived):
        captured = world.model.captured(order)
        require(captured >= order.value, rule, f"{order.id} was charged {captured}")
    order.is_handed_over = True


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
    note_cancel(order, me.post(f"cancels {order.id}", f"/invoices/{order.id}/cancel"))


def _take_off(world, me, order):
    world.linger(0.3, 10)
    if lines := me.get(f"/invoices/{order.id}").body.get("lines"):
        line = (draw := world.draw()).choice(lines)
        part = {"line_id": line["line_id"], "quantity": draw.randint(1, line["quantity"])}
        doing = f"takes {part['quantity']} {line['product_id']} off {order.id}"
        order.removals.append(part["quantity"])
        me.post(doing, f"/invoices/{order.id}/amend", {"remove": [part]})


def _refund(world, me, order):
    world.linger(0.05, 5 * MINUTE)
    draw = world.draw()
    amount = draw.choice([order.value, draw.randint(1, max(1, order.value))])
    body = {"amount": amount, "reason": "Returned"}
    if me.post(f"refunds {amount} of {order.id}", f"/invoices/{order.id}/refunds", body).ok:
        order.refunded += amount


def _take_back(world, me, order):
    world.linger(0.05, 5 * MINUTE)
    if lines := me.get(f"/invoices/{order.id}").body.get("lines"):
        line = (draw := world.draw()).choice(lines)
        part = {"line_id": line["line_id"], "quantity": draw.randint(1, line["quantity"])}
        body = {"lines": [part], "restock": draw.random() < 0.7, "reason": "Unwanted"}
        doing = f"takes {part['quantity']} {line['product_id']} of {order.id} back"
        if (told := me.post(doing, f"/invoices/{order.id}/refunds", body)).ok:
            order.refunded += told["amount"]
