"""What depot says of a shopping list, beside what its pickers did."""

from collections import Counter

from tests.simulation.judge.orders import by_product
from tests.simulation.physical import carrying
from tests.simulation.physical.units import TROLLEY
from tests.simulation.story import require
from tests.simulation.things import Packed

_AS_FOUND = "an order has what its picker found"


def see_list(world, order, kind, event):
    if kind == "shopping-list.completed":
        _see_completion(world, order, event["items"])
    elif kind == "shopping-list.amended":
        has_a_bag = order.found is not None and not order.is_list_cancelled
        require(has_a_bag, "a list ends once", order.id)
        for item in event["items"] if has_a_bag else ():
            for goods in filter(None, [item, item.get("substitute")]):
                _see_goods_go_back(order, item["product_id"], goods)
    elif kind == "shopping-list.cancelled":
        order.is_list_cancelled = True
        carrying.put_everything_back(order)


def _see_completion(world, order, items):
    def found_if(missing):
        named = {line: order.quantities[line] - n for line, n in missing.items()}
        return +Counter(dict(order.quantities) | order.marks | named)

    order.found = by_product(items, "picked")
    reports = [missing for missing in order.reports if found_if(missing) == order.found]
    require(reports, _AS_FOUND, order.id)
    for line, product in order.products.items():
        has_a_weight = line in order.marks or any(line in missing for missing in reports)
        require(has_a_weight or not product.is_weighed, "weighed goods are weighed", order.id)
        if line in order.scanned_at or order.marks.get(line) != order.found[line]:
            lying = product.units.lying_in(order.corner(TROLLEY, line, product))
            carrying.mark(order, line, lying, told=order.found[line], moment=world.clocks.moment())
    carrying.pack(order)
    for item in items:
        order.packed += _price(world, order, item)


def _price(world, order, item):
    """The line and its substitute, each at what the customer is to pay for it."""
    line, picked, other = item["product_id"], item["picked"], item.get("substitute")
    brought = other and (other["product_id"], other["quantity"])
    require(brought == order.substitutes.get(line), _AS_FOUND, order.id)
    product, price, ordered = order.products[line], order.prices[line], item["quantity"]
    most = product.most(price, ordered)
    own = Packed(line, line, product, price, picked, min(product.cost(price, picked), most))
    if not other:
        return [own]
    stand_in, lower = world.model.products[other["product_id"]], min(price, other["price"])
    require(other["price"] in stand_in.prices, "amounts add up", order.id)
    room = product.most(lower, ordered) - product.cost(lower, picked)
    amount = max(0, min(product.cost(lower, other["quantity"]), room, most - own.amount))
    return [own, Packed(line, other["product_id"], stand_in, lower, other["quantity"], amount)]


def _see_goods_go_back(order, line, goods):
    packed = order.packed_as(goods["product_id"], line)
    taken_off, returned = goods.get("taken_off", 0), goods.get("returned", 0)
    require(
        taken_off <= packed.taken_off and returned <= packed.to_restock,
        "only goods that have come back go on sale again",
        f"{packed.product.name} of {order.id}",
    )
    if taken_off > packed.put_back:
        carrying.put_back_taken_off(order, packed, taken_off - packed.put_back)
    if returned > packed.restocked:
        carrying.restock(order, packed, returned - packed.restocked)
