"""The calls to customers."""

from mallbots_console import answers as a
from mallbots_console.api.common import ServiceApi


class CustomersApi(ServiceApi):
    async def me(self) -> a.Account | None:
        return await self._find(a.Account, "customers", "GET /customers/me")

    async def register(self, details: a.Customer) -> None:
        await self._send("customers", "POST /customers", json=details.model_dump())

    async def change_me(self, details: a.Customer) -> None:
        await self._send("customers", "PATCH /customers/me", json=details.model_dump())

    async def erase_me(self) -> None:
        await self._send("customers", "DELETE /customers/me")
