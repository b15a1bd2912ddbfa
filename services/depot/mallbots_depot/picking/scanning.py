"""What one scan of a barcode adds to a shopping list."""

from dataclasses import replace

from mallbots_chassis.refusal import Refusal
from mallbots_depot.picking.domain import Mark, ShoppingList
from mallbots_depot.picking.lines import Line


class NotCounted(Refusal):
    """The barcode is not on the list, its line has all that was ordered, or it must be weighed."""

    code = "not_counted"


def one_more(shopping: ShoppingList, barcode: str) -> tuple[Line, Mark]:
    """The first line with that barcode which has room, and its mark with one more on it."""
    wanted = _without_padding(barcode)
    matching = [
        line
        for line in shopping.ordered_lines
        if line.terms.barcode and _without_padding(line.terms.barcode) == wanted
    ]
    if not matching:
        raise NotCounted(f"Nothing on this list has the barcode {barcode}. Put it back.")
    if matching[0].is_weighed:
        raise NotCounted(f"That is {matching[0].name}. Enter what it weighs.")
    line = next((each for each in matching if (each.marked or 0) < each.quantity), None)
    if line is None:
        raise NotCounted(f"You have all of {matching[0].name}. Put this one back.")
    picked = (line.marked or 0) + 1
    room = line.quantity - picked
    had = shopping.substitutes.get(line.line_id)
    if had and room and (offer := had.as_offer()):
        kept = replace(offer, quantity=min(offer.quantity, room))
        return line, Mark(picked, kept, still_looking=line.still_looking and kept.quantity < room)
    # One scan does not say that the others are missing.
    return line, Mark(picked, still_looking=room > 0)


def _without_padding(barcode: str) -> str:
    """A scanner may add or drop the zeros by which a UPC becomes an EAN."""
    return barcode.replace(" ", "").lstrip("0")
