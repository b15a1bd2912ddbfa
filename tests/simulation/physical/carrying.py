"""How an order's goods travel: to the trolley, into the bag, home, and back.

Goods that go back are carried at the moment that depot says so.
"""

from dataclasses import replace

from tests.simulation.physical.moments import Moment
from tests.simulation.physical.units import BAG, BIN, HOME, SHELF, TROLLEY, Place


def put_in_trolley(order, line, product, amount, *, told=None, moment=None):
    """Afterwards it holds `amount`, and the mall has heard of `told`, or of no change."""
    trolley, units = order.corner(TROLLEY, line, product), product.units
    more_told = 0 if told is None else told - units.told_to_be_in(trolley)
    if more_told < 0 and moment:
        # The mall cannot tell goods that are put back from a mistyped mark, which it corrects.
        taken = next(move for move in units.moves if move.target == trolley and move.told > 0)
        moment = replace(moment, earliest=taken.moment.earliest)
    units.move(SHELF, trolley, amount - units.lying_in(trolley), told=more_told, moment=moment)


def scan(order, line, amount, *, moment):
    """The picker is still looking for the rest, so nothing of the line is written off."""
    put_in_trolley(order, line, order.products[line], amount, told=amount, moment=moment)
    order.marks[line] = amount
    order.scanned_at.setdefault(line, moment.earliest)
    if write_off := order.write_offs.pop(line, None):
        write_off.told = 0


def mark(order, line, amount, *, told, moment):
    """What a mark lacks is written off, though nothing moves. A lighter piece lacks nothing."""
    product = order.products[line]
    put_in_trolley(order, line, product, amount, told=told, moment=moment)
    if (scanned_at := order.scanned_at.pop(line, None)) and told == order.marks[line]:
        # They have found no more, and may have last seen the shelf at the scan.
        moment = Moment(scanned_at, moment.latest, arrived=moment.latest)
    order.marks[line] = told
    missing = 0 if product.is_weighed and told else order.quantities[line] - told
    if write_off := order.write_offs.get(line):
        # It corrects the earlier mark, and may or may not be a new look at the shelf.
        write_off.told = missing
        write_off.moment = Moment(write_off.moment.earliest, moment.latest, arrived=moment.latest)
    elif missing:
        order.write_offs[line] = product.units.move(SHELF, BIN, 0, told=missing, moment=moment)


def pack(order):
    for line, product in order.corners:
        trolley, bag = (order.corner(kind, line, product) for kind in (TROLLEY, BAG))
        product.units.move_all(trolley, bag)


def take_home(order, now):
    """Depot hears of it from others. It may date it by the order's completion, which is to come."""
    order.departure = Moment(now, float("inf"), dated_by=("payments", "ordering"))
    for each in order.packed:
        bag, home = (order.corner(kind, each.line, each.product) for kind in (BAG, HOME))
        each.product.units.move_part(bag, home, each.left, order.departure)


def put_everything_back(order):
    for line, product in order.corners:
        for kind in TROLLEY, BAG:
            product.units.move_all(Place(kind, order.id, line), _shelf_or_bin(product))


def put_back_taken_off(order, packed, amount):
    bag = order.corner(BAG, packed.line, packed.product)
    packed.product.units.move_part(bag, _shelf_or_bin(packed.product), amount)
    packed.put_back += amount


def restock(order, packed, amount):
    """The counter has seen these, so perishable ones go on the shelf too."""
    packed.product.units.move_part(order.corner(HOME, packed.line, packed.product), SHELF, amount)
    packed.restocked += amount


def throw_away_returned(order, packed, amount):
    packed.product.units.move_part(order.corner(HOME, packed.line, packed.product), BIN, amount)


def _shelf_or_bin(product):
    return BIN if product.perishable else SHELF
