"""Depot's figures and promises, beside the shelves."""

from tests.simulation.judge.shelves import Range, believable_shelf, latest_counts
from tests.simulation.network import Person
from tests.simulation.physical.units import BAG, SHELF, TROLLEY
from tests.simulation.story import require


def see_reservation(world, order):
    if order.is_reserved or order.is_list_cancelled:
        return
    order.is_reserved = True
    world.story.tell(f"depot reserves the goods of {order.id}")
    for product in order.products.values():
        check_not_oversold(world, product)


def check_not_oversold(world, product, taking=0):
    """For the moment at which depot promises more of it, or lets a picker take more."""
    if shelf := _settled_shelf(world, product):
        needed = _still_needed(world, product) + taking
        detail = f"{needed} {product.name} are promised, of {shelf}"
        require(needed <= shelf.most, "stock is never oversold", detail)


def inspect(world, product):
    """Ask depot for its figures. A later count would hide a wrong one, so this is done often."""
    stock = Person(world, "admin", "admin").ask(None, "GET", f"/stock/{product.id}", tries=1)
    if not stock.status or not (shelf := _settled_shelf(world, product)):
        return
    require(stock.ok, "a counted product stays counted", product.name)
    if not stock.ok:
        return
    needed, in_trolleys = _still_needed(world, product), product.units.told_to_be_in_any({TROLLEY})
    spare = Range(*(max(0, figure - needed) for figure in shelf))
    on_hand = Range(*(figure + in_trolleys for figure in shelf))
    facts = f"{product.units.lying_in(SHELF)} lie on the shelf, and orders need {needed}"
    require(
        spare.holds(stock["available"]),
        "what is for sale is what the shelf can spare",
        f"{stock['available']} {product.name} are for sale, and not {spare}: {facts}",
    )
    require(
        on_hand.holds(stock["on_hand"]),
        "what is on hand is the shelf and the trolleys",
        f"{stock['on_hand']} {product.name} are on hand, and not {on_hand}: {facts}",
    )


def check_may_be_stale(world, product):
    """Depot has passed over the count that it was last sent."""
    units = product.units
    is_the_latest = latest_counts(units, world.clocks) == units.counts[-1:]
    is_sure = is_the_latest and not units.reports_under_way
    require(not is_sure, "only a later count makes a count stale", product.name)


def judge_stock(world, admin):
    """Once every order has ended."""
    for product in world.model.catalogue:
        inspect(world, product)
        held = admin.get(f"/stock/{product.id}").body.get("reserved", 0)
        held += product.units.seen({TROLLEY, BAG})
        require(not held, "nothing stays held for an order that has ended", product.name)
    for order in world.model.orders.values():
        for each in order.packed:
            detail = f"{each.product.name} of {order.id}"
            require(each.restocked == each.to_restock, "returned goods go on sale again", detail)


def _still_needed(world, product):
    return sum(
        quantity - order.marks.get(line, 0)
        for order in world.model.orders.values()
        if order.is_being_picked
        for line, quantity in order.quantities.items()
        if order.products[line] is product and (line not in order.marks or line in order.scanned_at)
    )


def _settled_shelf(world, product):
    """None if it is not counted, or if news that bears on it is still on its way to depot."""
    units, unread = product.units, world.broker.unread_by("depot")
    if units.reports_under_way or any(("product", id_) in unread for id_ in product.ids):
        return None
    if any(count.basis == "unsold" for count in latest_counts(units, world.clocks)):
        for order in world.model.orders.values():
            is_news = order.status != "completed" or ("order", order.id) in unread
            if order.is_handed_over and is_news and any(p is product for _, p in order.corners):
                return None
    return believable_shelf(units, world.clocks)
