"""What a page looks up, and can do without: stock, slots and stores' names."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress

from mallbots_chassis.refusal import Unavailable
from mallbots_console.calls import Refused
from mallbots_console.visit import Visit
from mallbots_mall.api import depot, stores
from mallbots_mall.api.baskets import BasketItem
from mallbots_mall.api.depot import OfferedSlot
from mallbots_mall.api.stores import Tile

_IDS_A_CALL = 100
_BEST_FIRST = "in_stock", "low", "out"


async def levels_of(visit: Visit, ids: Iterable[str]) -> dict[str, str]:
    """Each product's level of stock. While depot is down there are none, and the saga decides."""
    wanted, levels = list(dict.fromkeys(ids)), {}
    with suppress(Refused, Unavailable):
        for start in range(0, len(wanted), _IDS_A_CALL):
            some = wanted[start : start + _IDS_A_CALL]
            for each in (await visit.read(depot.availability(some), timeout=2)).items:
                levels[each.product_id] = each.level
    return levels


async def levels_of_tiles(visit: Visit, tiles: Sequence[Tile]) -> dict[str, str]:
    """A tile is as well stocked as the best of its variants."""
    levels = await levels_of(visit, (tile.id for tile in tiles))
    short = {t.id: t.variants.ids for t in tiles if t.variants and levels.get(t.id) != "in_stock"}
    others = await levels_of(visit, (id_ for ids in short.values() for id_ in ids if levels))
    for tile, ids in short.items():
        levels[tile] = min((others.get(id_, "in_stock") for id_ in ids), key=_BEST_FIRST.index)
    return levels


async def shortages_in(visit: Visit, items: Sequence[BasketItem]) -> dict[str, int] | None:
    """By product, what is left of each line that asks for more. None while depot cannot say."""
    if not (wanted := {item.product_id: item.quantity for item in items if item.available}):
        return {}
    with suppress(Refused, Unavailable):
        found = await visit.read(depot.check_stock(wanted), timeout=2)
        return {each.product_id: each.available for each in found.short}
    return None


async def slots_on_offer(visit: Visit) -> list[OfferedSlot] | None:
    """None while depot cannot say."""
    with suppress(Refused, Unavailable):
        return (await visit.read(depot.slots(), timeout=2)).items
    return None


async def names_of_stores(visit: Visit, ids: Iterable[str | None]) -> dict[str, str]:
    """By id. While stores is down there are none, and an order is shown without them."""
    asked = (visit.read(stores.store(id_)) for id_ in set(ids) if id_)
    found = await asyncio.gather(*asked, return_exceptions=True)
    return {store.id: store.name for store in found if not isinstance(store, BaseException)}
