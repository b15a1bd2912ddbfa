"""The names under which a basket's events are stored, and how their older revisions are read."""

from mallbots_baskets.domain import CheckedOut, Deleted, Expired, LineRemoved, LineSet, Started
from mallbots_chassis.storage.stored import Json, Stored, only_gained_defaults
from mallbots_mall.lines import with_id_and_amounts


def name_the_lines(checkout: Json) -> Json:
    """Revision 1 knew a line by its product, and kept the card hold of a rejected order."""
    items = [with_id_and_amounts(item) for item in checkout["items"]]
    return checkout | {"items": items, "release_on_rejection": False}


EVENTS = [
    # In revision 2 a line gained its substitutes and its note, and in 3 its price when added.
    Stored("started", Started, only_gained_defaults, only_gained_defaults),
    Stored("line-set", LineSet, only_gained_defaults, only_gained_defaults),
    Stored("line-removed", LineRemoved),
    # Revision 3 gained the terms and the slot, and 4 the products' versions.
    Stored("checked-out", CheckedOut, name_the_lines, only_gained_defaults, only_gained_defaults),
    Stored("deleted", Deleted),
    Stored("expired", Expired),
]
