"""The calls to stores."""

from collections.abc import Mapping
from urllib.parse import quote

import httpx

from mallbots_console import answers as a
from mallbots_console.answers import Page
from mallbots_console.api.common import ALL, PAGE_SIZE, ServiceApi, if_at
from mallbots_console.calls import Refused


class StoresApi(ServiceApi):
    async def stores(self) -> Page[a.Store]:
        return await self._read_every_page(Page[a.Store], "stores", "GET /stores")

    async def own_stores(self, q: str, cursor: str) -> Page[a.OwnStore]:
        query = {"q": q, "limit": PAGE_SIZE, "cursor": cursor}
        return await self._read(Page[a.OwnStore], "stores", "GET /stores/mine", query=query)

    async def own_store(self, id_: str) -> a.OwnStore:
        return await self._read(a.OwnStore, "stores", f"GET /stores/{id_}/settings")

    async def open_store(self, details: Mapping[str, object]) -> a.Started:
        return await self._read(a.Started, "stores", "POST /stores", json=details)

    async def change_store(self, id_: str, version: int, changes: Mapping[str, object]) -> None:
        await self._send("stores", f"PATCH /stores/{id_}", json=changes, headers=if_at(version))

    async def members(self, store_id: str) -> list[a.Member]:
        return (await self._read(Page[a.Member], "stores", f"GET /stores/{store_id}/members")).items

    async def set_member(self, store_id: str, subject: str, role: str) -> None:
        request = f"PUT /stores/{store_id}/members/{quote(subject, safe='')}"
        await self._send("stores", request, json={"role": role})

    async def remove_member(self, store_id: str, subject: str) -> None:
        await self._send("stores", f"DELETE /stores/{store_id}/members/{quote(subject, safe='')}")

    async def store(self, id_: str) -> a.Store:
        return await self._read(a.Store, "stores", f"GET /stores/{id_}")

    async def products(self, **filters: str) -> Page[a.FoundProduct]:
        """One for each group of variants."""
        query = {**filters, "collapse": True, "limit": PAGE_SIZE}
        return await self._read(Page[a.FoundProduct], "stores", "GET /products", query=query)

    async def product(self, id_: str) -> a.Product:
        return await self._read(a.Product, "stores", f"GET /products/{id_}")

    async def products_by_id(self, ids: list[str]) -> list[a.Product]:
        query = {"id": ids, **ALL}
        return (await self._read(Page[a.Product], "stores", "GET /products", query=query)).items

    async def variants(self, store_id: str, group: str) -> list[a.Product]:
        found = await self._read_every_page(
            Page[a.Product], "stores", "GET /products", store_id=store_id, group=group
        )
        # A stores pod of release 0.1.0 ignores the filters.
        return [product for product in found.items if product.group == group]

    async def categories(self, store_id: str) -> list[a.Category]:
        model, request = Page[a.Category], "GET /products/categories"
        try:
            return (await self._read_every_page(model, "stores", request, store_id=store_id)).items
        except Refused as refusal:
            # A stores pod of release 0.1.0 does not have this route.
            if refusal.status == 404:
                return []
            raise

    async def products_of(self, store_id: str, q: str, cursor: str) -> Page[a.Product]:
        query = {
            "store_id": store_id,
            "q": q,
            "off_sale": True,
            "limit": PAGE_SIZE,
            "cursor": cursor,
        }
        return await self._read(Page[a.Product], "stores", "GET /products", query=query)

    async def products_on_sale(self, store_id: str, **filters: str) -> list[a.Product]:
        query = {"store_id": store_id, **filters, "limit": PAGE_SIZE}
        return (await self._read(Page[a.Product], "stores", "GET /products", query=query)).items

    async def export_products(self, store_id: str) -> httpx.Response:
        return await self._send("stores", f"GET /stores/{store_id}/products.csv", stream=True)

    async def add_product(
        self, store_id: str, sku: str, name: str, price: int, stock: int | None, unit: str = "each"
    ) -> a.Product:
        body = {"sku": sku, "name": name, "price": price, "stock": stock, "unit": unit}
        return await self._read(a.Product, "stores", f"POST /stores/{store_id}/products", json=body)

    async def change_product(self, id_: str, version: int, changes: Mapping[str, object]) -> None:
        await self._send("stores", f"PATCH /products/{id_}", json=changes, headers=if_at(version))

    async def remove_product(self, id_: str) -> None:
        await self._send("stores", f"DELETE /products/{id_}")

    async def import_products(
        self, store_id: str, file: bytes, encoding: str, dry_run: bool
    ) -> a.Imported:
        return await self._read(
            a.Imported,
            "stores",
            f"POST /stores/{store_id}/products/import",
            query={"dry_run": dry_run},
            headers={"Content-Type": f"text/csv; charset={encoding}"},
            content=file,
            timeout=300,
        )
