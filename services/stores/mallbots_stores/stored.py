"""How a product's first event is stored: as it is."""

from typing import Any

from mallbots_chassis.storage.stored import Stored
from mallbots_stores.domain import ProductAdded


def _only_gained_defaults(added: dict[str, Any]) -> dict[str, Any]:
    return added


# Revision 2 added the presentation and the first count, 3 the terms, and 4 `continues`.
ADDED = Stored(
    "added", ProductAdded, _only_gained_defaults, _only_gained_defaults, _only_gained_defaults
)
