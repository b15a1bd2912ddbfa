"""What waits on the outside or on a person, gathered from whichever services answer."""

import asyncio
from collections.abc import Collection
from typing import Any

from mallbots_chassis.refusal import Unavailable
from mallbots_console.visit import Visit
from mallbots_mall.api import stores
from mallbots_mall.api.calls import LARGEST_PAGE
from mallbots_mall.api.owed import Listing, Owed, listings

# More than a page, since refunds that are pending as usual can fill the first.
_MOST_READ = 10 * LARGEST_PAGE
# They never call the outside. Any other service may, such as one that a mall has added.
NEVER_OWING = {"baskets", "cosec", "customers", "depot", "ordering", "search", "stores"}


async def gather(visit: Visit, services: Collection[str]) -> Owed:
    asked = listings(services)
    return Owed.gather(asked, await asyncio.gather(*(_read(visit, call) for call in asked)))


async def names_for(visit: Visit, owed: Owed) -> dict[str, str]:
    """The stores' names by id, if any call is about a store."""
    found = await _read(visit, stores.all_stores()) if owed.concerns_a_store else []
    return {store.id: store.name for store in found}


async def _read(visit: Visit, call: Listing) -> list[Any]:
    """As much as can be read. The page says so, if that is not all."""
    found = []
    try:
        async for page in visit.pages(call, timeout=5):
            found += page.items
            if page.next_cursor and len(found) >= _MOST_READ:
                raise Unavailable(f"The {call.service} service has more: run `mallbots owed`.")
    except Unavailable as outage:
        visit.outages.append(str(outage))
    return found
