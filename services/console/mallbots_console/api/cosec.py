"""The calls to cosec."""

from mallbots_console import answers as a
from mallbots_console.answers import Page
from mallbots_console.api.common import PAGE_SIZE, ServiceApi


class CosecApi(ServiceApi):
    async def stuck_sagas(self, cursor: str) -> Page[a.Saga]:
        query = {"stuck": True, "limit": PAGE_SIZE, "cursor": cursor}
        return await self._read(Page[a.Saga], "cosec", "GET /sagas", query=query)

    async def sagas(self, **filters: str) -> list[a.Saga]:
        return (await self._read(Page[a.Saga], "cosec", "GET /sagas", query=filters)).items

    async def activity(self) -> a.Activity:
        return await self._read(a.Activity, "cosec", "GET /sagas/activity")

    async def retry_saga(self, id_: str) -> None:
        await self._send("cosec", f"POST /sagas/{id_}/retry")

    async def abort_saga(self, id_: str) -> None:
        await self._send("cosec", f"POST /sagas/{id_}/abort")
