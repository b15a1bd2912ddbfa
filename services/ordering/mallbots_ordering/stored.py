"""The names under which an order's events are stored, and how their older revisions are read."""

from mallbots_chassis.storage.stored import Json, Stored, only_gained_defaults
from mallbots_mall.lines import with_id_and_amounts
from mallbots_ordering.domain import Approved, Cancelled, Completed, Created, Readied, Rejected


def name_the_lines(created: Json) -> Json:
    """Revision 1 knew a line by its product, and kept the card hold of a rejected order."""
    items = [with_id_and_amounts(item) for item in created["items"]]
    return created | {"items": items, "release_on_rejection": False}


EVENTS = [
    # Revision 3 gained the terms and the slot, and 4 the stores' versions.
    Stored("created", Created, name_the_lines, only_gained_defaults, only_gained_defaults),
    Stored("approved", Approved),
    Stored("rejected", Rejected),
    Stored("ready", Readied, only_gained_defaults),
    Stored("completed", Completed, only_gained_defaults),
    Stored("cancelled", Cancelled),
]
