"""The calls to depot."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from secrets import token_hex

from mallbots_console import answers as a
from mallbots_console.answers import Page
from mallbots_console.api.common import PAGE_SIZE, ServiceApi, if_at, needing_this_release


@dataclass(frozen=True)
class Mark:
    """What is in the trolley for a line."""

    picked: int
    substitute_id: str | None = None
    substituted: int = 0
    still_looking: bool = False
    confirmed: bool = False


class DepotApi(ServiceApi):
    async def stock(self, product_id: str) -> a.Stock | None:
        return await self._find(a.Stock, "depot", f"GET /stock/{product_id}")

    async def availability(self, ids: list[str]) -> list[a.Availability]:
        request, query = "GET /stock/availability", {"product_id": ids}
        found = await self._read(Page[a.Availability], "depot", request, query=query, timeout=2)
        return found.items

    async def count(
        self,
        store_id: str,
        basis: str,
        by_sku: Mapping[str, int],
        only_uncounted: bool = False,
        dry_run: bool = False,
        as_of: datetime | None = None,
    ) -> a.Counted:
        counts = [{"sku": sku, "quantity": quantity} for sku, quantity in by_sku.items()]
        body = {"store_id": store_id, "basis": basis, "counts": counts}
        if as_of:
            body["as_of"] = as_of.isoformat()
        options = {"only_uncounted": only_uncounted, "dry_run": dry_run}
        # One form may make several of these calls, and a count that is repeated does no harm.
        key = {"Idempotency-Key": token_hex(16)}
        request = "POST /stock/counts"
        return await self._read(a.Counted, "depot", request, json=body | options, headers=key)

    async def movements(self, product_id: str, cursor: str) -> Page[a.Movement]:
        request = f"GET /stock/{product_id}/movements"
        query = {"limit": PAGE_SIZE, "cursor": cursor}
        return await self._read(Page[a.Movement], "depot", request, query=query)

    async def shopping_lists(self, status: str) -> Page[a.ShoppingList]:
        query = {"status": status, "sort": "slot"}
        return await self._read(Page[a.ShoppingList], "depot", "GET /shopping-lists", query=query)

    async def shopping_list(self, id_: str) -> a.ShoppingList:
        return await self._read(a.ShoppingList, "depot", f"GET /shopping-lists/{id_}")

    async def claim(self, picker: str) -> a.Started | None:
        taken = await self._send("depot", "POST /shopping-lists/claim", json={"bot_id": picker})
        return a.Started.model_validate_json(taken.content) if taken.content else None

    async def assign(self, id_: str, picker: str) -> None:
        await self._send("depot", f"POST /shopping-lists/{id_}/assign", json={"bot_id": picker})

    async def mark(self, id_: str, picker: str, line_id: str, mark: Mark) -> a.ShoppingList:
        body: dict[str, object] = {"bot_id": picker, "picked": mark.picked, "substitute": None}
        if mark.substitute_id:
            body["substitute"] = {"product_id": mark.substitute_id, "quantity": mark.substituted}
        # Each is sent only if it is true, since a depot of an earlier release knows neither.
        flags = {"still_looking": mark.still_looking, "confirmed": mark.confirmed}
        body |= {name: True for name, is_set in flags.items() if is_set}
        request = f"PUT /shopping-lists/{id_}/lines/{line_id}"
        return await self._read(a.ShoppingList, "depot", request, json=body)

    async def release_list(self, id_: str, picker: str) -> None:
        await self._send("depot", f"POST /shopping-lists/{id_}/release", json={"bot_id": picker})

    async def slots(self) -> list[a.OfferedSlot]:
        found = await self._find(Page[a.OfferedSlot], "depot", "GET /pickup/slots", timeout=2)
        return found.items if found else []

    async def schedule(self) -> a.Schedule | None:
        return await self._find(a.Schedule, "depot", "GET /pickup/schedule")

    async def set_schedule(self, version: int, schedule: Mapping[str, object]) -> None:
        await self._send("depot", "PUT /pickup/schedule", json=schedule, headers=if_at(version))

    async def complete(self, id_: str, picker: str, shelf: str | None, chilled: bool) -> None:
        body = {"bot_id": picker, "shelf": shelf, "chilled": chilled}
        with needing_this_release("depot"):
            await self._send("depot", f"POST /shopping-lists/{id_}/complete", json=body)
