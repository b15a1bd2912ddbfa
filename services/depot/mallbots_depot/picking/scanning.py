"""What one scan of a barcode adds to a shopping list."""

from mallbots_chassis.refusal import Refusal
from mallbots_depot.picking.domain import Mark, ShoppingList
from mallbots_depot.picking.lines import Line


class NotCounted(Refusal):
    """The barcode is not on the list, or its line is full, weighed or has a substitute."""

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
    picked, substitute = (line.marked or 0) + 1, shopping.substitutes.get(line.line_id)
    # It may be one that the mark has counted already, and must not push the substitute out.
    if substitute and not (line.still_looking and picked + substitute.quantity <= line.quantity):
        raise NotCounted(
            f"{line.name} is marked already: {picked - 1} found, and {substitute.quantity} of "
            f"{substitute.name} in its place. If that is wrong, change its mark."
        )
    rest = line.quantity - picked - (substitute.quantity if substitute else 0)
    # One scan does not say that the others are missing.
    return line, Mark(picked, substitute.as_offer() if substitute else None, still_looking=rest > 0)


def _without_padding(barcode: str) -> str:
    """A scanner may add or drop the zeros by which a UPC becomes an EAN."""
    return barcode.replace(" ", "").lstrip("0")
