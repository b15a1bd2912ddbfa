"""Pickers: they take a list, lose time, miss goods and walk off."""

from collections import Counter

from tests.simulation.model import OFF
from tests.simulation.network import Person
from tests.simulation.people.merchants import send_count
from tests.simulation.scheduler import HOUR, MINUTE
from tests.simulation.story import require


def pick(world, order):
    name = f"picker-{world.chance.bytes(world.scheduler.task.name, 4).hex()}"
    me, is_early = Person(world, name, "picker"), world.does("pick early")
    if not is_early:
        world.wait_until(lambda: order.status != "pending", about=order.id, seconds=2 * HOUR)
    for attempt in range(6):
        world.linger(0.05 if is_early else 0.5, 2 * 4**attempt)
        if order.status not in ("pending", "approved") and (attempt or not is_early):
            return
        if world.does("claim any list"):
            told = me.post("claims a list", "/shopping-lists/claim", {"bot_id": name})
        else:
            path = f"/shopping-lists/{order.id}/assign"
            told = me.post(f"takes the list of {order.id}", path, {"bot_id": name})
        if told.status == 200:
            taken = world.model.orders[told["id"]]
            require("approved" in taken.history, "shopping starts after approval", taken.id)
            if not world.does("leave a list") and _finish(world, me, taken) and taken is order:
                return


def _finish(world, me, order):
    world.linger(0.1, MINUTE)
    missing, draw = Counter(), world.draw()
    if world.does("miss goods"):
        missing = +Counter({id_: draw.randint(0, n) for id_, n in order.quantities.items()})
    if world.does("mark each line"):
        for line, ordered in order.quantities.items():
            _mark(world, me, order, line, ordered - missing.pop(line, 0))
        if world.does("count in mid-pick"):
            for product in (world.model.products[id_] for id_ in order.in_the_trolley):
                if product.received is not None:
                    send_count(world, product, "shelf", world.draw().randint(0, 12))
    if world.does("give a list back"):
        me.post(
            f"gives {order.id} back", f"/shopping-lists/{order.id}/release", {"bot_id": me.name}
        )
        return False
    # A line that is not named as missing counts as it was marked, by whichever picker.
    order.reports.append(missing)
    body = {
        "bot_id": me.name,
        "missing": [{"product_id": id_, "quantity": n} for id_, n in missing.items()],
        "shelf": "B2",
    }
    doing = f"finishes {order.id}, with {missing.total()} more missing"
    told = me.post(doing, f"/shopping-lists/{order.id}/complete", body)
    if told.ok:
        require(not order.is_reported, "a list is picked once", order.id)
        order.is_reported = True
    return told.ok or order.status in OFF


def _mark(world, me, order, line, picked):
    products, draw, other = world.model.products, world.draw(), None
    if products[line].unit == "kg" and picked and world.does("weigh"):
        picked = picked * draw.randint(80, 130) // 100
    body, room = {"bot_id": me.name, "picked": picked}, order.quantities[line] - picked
    if room > 0 and world.does("bring a substitute"):
        alike = [p for p in products.values() if p.unit == products[line].unit and p.id != line]
        other = draw.choice(alike).id, draw.randint(1, room + products[line].portion - 1)
        body["substitute"] = {"product_id": other[0], "quantity": other[1]}
    with world.chance.calm():
        path = f"/shopping-lists/{order.id}/lines/{line}"
        doing = f"marks {picked} {line}" + (f", and {other[1]} {other[0]}" if other else "")
        told = me.ask(doing, "PUT", path, body, tries=1)
    if told.ok:
        require(order.allows_substitutes or not other, "a substitute needs a yes", order.id)
        world.model.see_mark(order, line, picked, other)
    world.linger(0.1, 10)
