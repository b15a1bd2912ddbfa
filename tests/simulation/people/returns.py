"""Counter staff after the hand-over: refunds that anyone may bear, and goods that come back."""

from tests.simulation.judge.refunds import THE_MALL
from tests.simulation.scheduler import MINUTE
from tests.simulation.story import require


def refund(world, me, order):
    world.linger(0.05, 2 * MINUTE)
    draw = world.draw()
    amount = draw.randint(1, max(1, order.value // draw.choice([1, 3, 10])))
    amount = max(1, order.value) if draw.random() < 0.1 else amount
    bearer = draw.choice([None, THE_MALL, draw.choice(order.packed).product.store.id])
    body = {"amount": amount, "reason": "Goodwill", "borne_by": bearer}
    doing = f"refunds {amount} of {order.id}, borne by {bearer or 'the stores'}"
    if me.post_hastily(doing, f"/invoices/{order.id}/refunds", body).ok:
        order.refunded += amount


def take_back(world, me, order):
    world.linger(0.05, 10 * MINUTE)
    if not (lines := me.get(f"/invoices/{order.id}")["lines"]):
        return
    line = (draw := world.draw()).choice(lines)
    packed = order.packed_as(line["product_id"], line["stands_in_for"])
    quantity = draw.choice([line["quantity"], draw.randint(1, line["quantity"])])
    packed.brought_back += quantity
    body = {
        "lines": [{"line_id": line["line_id"], "quantity": quantity}],
        "restock": draw.random() < 0.7,
        "reason": "Unwanted",
        "borne_by": draw.choice([None, None, THE_MALL, packed.product.store.id]),
    }
    doing = f"takes {quantity} {packed.product.name} of {order.id} back"
    doing += f", borne by {body['borne_by']}" * bool(body["borne_by"])
    path = f"/invoices/{order.id}/refunds"
    told = me.post_hastily(doing, path, body)
    if told.code == "disputed":
        told = me.post(f"{doing}, for nothing", path, body | {"amount": 0})
    if told.ok:
        order.refunded += told["amount"]
    is_twice = told.code == "already_returned" and packed.brought_back > packed.left
    is_answered = told.ok or is_twice or told.code == "refund_failed"
    require(is_answered, "goods can always be returned", f"{order.id} got {told.code}")
