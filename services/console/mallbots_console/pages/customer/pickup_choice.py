"""The pickup time that a customer has chosen, which is stored nowhere until they order.

The page's script remembers it. Without that, it travels in the basket's address.
"""

from contextlib import suppress
from urllib.parse import urlencode

from mallbots_console.pages.lookups import slots_on_offer
from mallbots_console.visit import Visit
from mallbots_mall.pickup import Slot

# In place of a slot's id, where a choice may have been made and lost.
UNDECIDED = "undecided"


def basket_address(slot_id: str) -> str:
    return f"/basket?{urlencode({'slot': slot_id})}" if slot_id else "/basket"


def slot_named(slot_id: str) -> Slot | None:
    with suppress(ValueError):
        return Slot.named(slot_id)
    return None


async def obstacle_to(visit: Visit, slot_id: str) -> str | None:
    """While depot cannot list the slots, the order asks for this one, and the saga decides."""
    if not slot_id:
        return None
    if slot_named(slot_id) is None:
        return "Choose a pickup time."
    slots = await slots_on_offer(visit)
    if slots is None or any(slot.id == slot_id and slot.remaining for slot in slots):
        return None
    return "That pickup time has gone. Choose another."
