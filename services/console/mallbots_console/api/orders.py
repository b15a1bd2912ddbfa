"""The calls to ordering and search."""

import httpx

from mallbots_console import answers as a
from mallbots_console.answers import Page
from mallbots_console.api.common import PAGE_SIZE, ServiceApi


class OrdersApi(ServiceApi):
    async def order(self, id_: str) -> a.PlacedOrder | None:
        return await self._find(a.PlacedOrder, "ordering", f"GET /orders/{id_}")

    async def orders_with_code(self, code: str) -> Page[a.Order]:
        return await self._read(Page[a.Order], "ordering", "GET /orders", query={"code": code})

    async def cancel_order(self, id_: str) -> None:
        await self._send("ordering", f"POST /orders/{id_}/cancel")

    async def history(self, id_: str) -> list[a.StoredEvent]:
        request = f"GET /orders/{id_}/history"
        return (await self._read(Page[a.StoredEvent], "ordering", request)).items

    async def follow(self, id_: str, seen: int) -> httpx.Response:
        headers = {"Last-Event-ID": str(seen)}
        return await self._send(
            "ordering", f"GET /orders/{id_}/events", headers=headers, stream=True
        )

    async def search(self, **filters: str) -> Page[a.FoundOrder]:
        query = {**filters, "limit": PAGE_SIZE}
        return await self._read(Page[a.FoundOrder], "search", "GET /search/orders", query=query)

    async def found_order(self, id_: str) -> a.FoundOrder | None:
        return await self._find(a.FoundOrder, "search", f"GET /search/orders/{id_}")

    async def export(self, **filters: str) -> httpx.Response:
        return await self._send("search", "GET /search/orders.csv", query=filters, stream=True)
