"""The calls to baskets."""

from mallbots_console import answers as a
from mallbots_console.api.common import ServiceApi, needing_this_release


class BasketsApi(ServiceApi):
    async def current_basket(self) -> a.Basket | None:
        return await self._find(a.Basket, "baskets", "GET /baskets/current")

    async def open_basket(self) -> a.Started:
        with needing_this_release("baskets"):
            return await self._read(a.Started, "baskets", "POST /baskets/current")

    async def basket(self, id_: str) -> a.Basket | None:
        return await self._find(a.Basket, "baskets", f"GET /baskets/{id_}")

    async def put_item(self, id_: str, product_id: str, quantity: int, **wishes: object) -> None:
        request = f"PUT /baskets/{id_}/items/{product_id}"
        await self._send("baskets", request, json={"quantity": quantity, **wishes})

    async def remove_item(self, id_: str, product_id: str) -> None:
        await self._send("baskets", f"DELETE /baskets/{id_}/items/{product_id}")

    async def check_out(
        self, basket: a.Basket, payment_id: str | None, slot_id: str | None = None
    ) -> a.Accepted:
        body = {
            "payment_id": payment_id,
            "expected_total": basket.total,
            "expected_version": basket.version,
            "release_on_rejection": True,
            "slot_id": slot_id,
        }
        request = f"POST /baskets/{basket.id}/checkout"
        with needing_this_release("baskets"):
            return await self._read(a.Accepted, "baskets", request, json=body)

    async def put_back(self, id_: str) -> None:
        await self._send("baskets", f"POST /baskets/{id_}/put-back")
