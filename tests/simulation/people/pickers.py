"""Pickers: they take a list, lose time, miss goods and walk off."""

from collections import Counter

from tests.simulation.model import OFF
from tests.simulation.network import Person
from tests.simulation.people.merchants import send_count
from tests.simulation.scheduler import HOUR, MINUTE
from tests.simulation.story import require


def pick(world, order):
    name = f"picker-{world.chance.bytes(world.scheduler.task.name, 2).hex()}"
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
    missing = Counter()
    if world.does("miss goods"):
        draw = world.draw()
        missing = +Counter({id_: draw.randint(0, n) for id_, n in order.quantities.items()})
    if world.does("mark each line"):
        _mark(world, me, order, order.quantities - missing)
        if world.does("count in mid-pick"):
            for product in (world.model.products[id_] for id_ in order.marks):
                if product.received is not None:
                    send_count(world, product, "shelf", world.draw().randint(0, 12))
    if world.does("give a list back"):
        me.post(
            f"gives {order.id} back", f"/shopping-lists/{order.id}/release", {"bot_id": me.name}
        )
        return False
    # A line that is not named as missing counts as it was marked, by whichever picker.
    marked = {id_: n for id_, n in order.marks.items() if id_ not in missing}
    found = +Counter(dict(order.quantities - missing) | marked)
    order.reports.append(found)
    body = {
        "bot_id": me.name,
        "missing": [{"product_id": id_, "quantity": n} for id_, n in missing.items()],
    }
    doing = f"finds {found.total()} of {order.quantities.total()} for {order.id}"
    told = me.post(doing, f"/shopping-lists/{order.id}/complete", body)
    if told.ok:
        require(order.found is None, "a list is picked once", order.id)
        order.found = found
    return told.ok or order.status in OFF


def _mark(world, me, order, found):
    for line in order.quantities:
        path, body = f"/shopping-lists/{order.id}/lines/{line}", {"picked": found[line]}
        with world.chance.calm():
            told = me.ask(
                f"marks {found[line]} {line}", "PUT", path, body | {"bot_id": me.name}, tries=1
            )
        if told.ok:
            order.marks[line] = found[line]
        world.linger(0.1, 10)
