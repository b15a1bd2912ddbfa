"""People and tills that count. They report late, twice or wrongly, by whichever route they have."""

from contextlib import contextmanager

from tests.simulation.judge import stock
from tests.simulation.network import Person
from tests.simulation.physical.units import BIN, LOOKS_AT, SHELF, SUPPLIER, THIEF, Count
from tests.simulation.scheduler import HOUR, MINUTE
from tests.simulation.story import require

# What an order has reached when somebody happens to count its goods.
_STAGES = [
    lambda order: order.status != "pending",
    lambda order: order.marks or order.found is not None,
    lambda order: order.found is not None,
    lambda order: order.is_handed_over,
]


@contextmanager
def reporting(world, product):
    """The judge looks before and after a report, and not while it is under way."""
    stock.inspect(world, product)
    product.units.reports_under_way += 1
    yield
    product.units.reports_under_way -= 1
    stock.inspect(world, product)


def count_beside(world, order):
    """Chance alone would seldom count a product just as an order of it is moving."""
    draw = world.draw()
    stage = draw.choice(_STAGES)
    world.wait_until(lambda: stage(order) or order.is_list_cancelled, about=order.id, seconds=HOUR)
    world.linger(0.01, 10)
    count(world, draw.choice(list(order.products.values())))


def count(world, product):
    draw = world.draw()
    basis = draw.choice(list(LOOKS_AT))
    figure, seen_at = product.units.seen(LOOKS_AT[basis]), world.clocks.now()
    world.story.tell(f"somebody sees {figure} {product.name}, as {basis}")
    if world.does("miscount"):
        figure = draw.randint(0, figure + 2 * product.portion)
    is_late = world.does("report a count late")
    if is_late:
        world.linger(1, 30 * MINUTE)
    if basis == "on hand":
        _put(world, product, figure)
        return
    if basis == "unsold" and world.does("let a till go below zero"):
        figure = -draw.randint(1, 3)
    is_dated = not world.does("leave a count undated")
    _send_count(world, product, basis, figure, seen_at if is_dated else None)
    if world.does("send a count again"):
        world.linger(1, 30 * MINUTE)
        _send_count(world, product, basis, figure, seen_at if is_dated else None)


def deliver(world, product, amount):
    _move_and_adjust(world, product, SUPPLIER, SHELF, amount)


def write_off(world, product, amount):
    _move_and_adjust(world, product, SHELF, BIN, min(amount, product.units.lying_in(SHELF)))


def steal(product, amount):
    product.units.move(SHELF, THIEF, amount, told=0)


def _put(world, product, figure):
    """No fault strikes a PUT. It has no key, so nobody could know whether it was stored."""
    me, path = Person(world, product.store.owner, "merchant"), f"/stock/{product.id}"
    with reporting(world, product), world.chance.calm():
        sent_at, doing = world.clocks.now(), f"counts {figure} {product.name} on hand"
        told = me.ask(doing, "PUT", path, {"on_hand": figure}, tries=1)
        if told.ok:
            product.units.counts.append(Count("on hand", figure, world.clocks.moment(sent_at)))
        may_be_counted = product.units.counts or product.units.reports_under_way > 1
        is_refused = told.code == "below_reserved"
        require(may_be_counted or not is_refused, "a first count is always taken", product.name)


def _send_count(world, product, basis, figure, seen_at):
    counts = [{"sku": product.name, "quantity": figure}]
    body = {"store_id": product.store.id, "basis": basis, "counts": counts}
    doing, till = f"counts {figure} {product.name} as {basis}", Person(world, "till")
    if seen_at:
        body["as_of"] = world.clocks.in_writing(seen_at)
        doing += f", {world.scheduler.now - seen_at:.1f} s ago"
    if world.does("count only what is uncounted"):
        body["only_uncounted"] = True
    with reporting(world, product):
        sent_at = world.clocks.now()
        told = till.post(doing, "/stock/counts", body)
        # A slow depot takes a true time for the future.
        is_excused = seen_at and world.clocks.doubt(["depot"]) and "as_of" in str(told.body)
        require(told.status != 422 or is_excused, "a till's count is never refused", doing)
        if told.ok and any(each["outcome"] != "kept" for each in told["counts"]):
            moment = world.clocks.stated(seen_at) if seen_at else world.clocks.moment(sent_at)
            product.units.counts.append(Count(basis, max(0, figure), moment))
    if told.ok and any(each["outcome"] == "stale" for each in told["counts"]):
        stock.check_may_be_stale(world, product)


def _move_and_adjust(world, product, source, target, amount):
    """The goods move first. An adjustment has no date, so the mall places it when it is sent."""
    product.units.move(source, target, amount, told=0)
    if world.does("report an adjustment late"):
        world.linger(1, 10 * MINUTE)
    me, delta = Person(world, product.store.owner, "merchant"), amount * (-1) ** (source == SHELF)
    path, body = f"/stock/{product.id}/adjustments", {"delta": delta, "reason": "Seen"}
    with reporting(world, product):
        sent_at = world.clocks.now()
        if me.post_hastily(f"adds {delta} {product.name}", path, body).ok:
            product.units.move(source, target, 0, told=amount, moment=world.clocks.moment(sent_at))
