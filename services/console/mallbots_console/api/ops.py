"""The calls to any service's operator routes."""

from urllib.parse import quote

from mallbots_console import answers as a
from mallbots_console.answers import Page
from mallbots_console.api.common import ALL, ServiceApi


class OpsApi(ServiceApi):
    async def status(self, service: str) -> a.ServiceStatus:
        return await self._read(a.ServiceStatus, service, f"GET /ops/{service}/status", timeout=5)

    async def dead_letters(self, service: str, status: str) -> Page[a.DeadLetter]:
        request, query = f"GET /ops/{service}/dead-letters", {"status": status}
        return await self._read(Page[a.DeadLetter], service, request, query=query)

    async def dead_letter(self, service: str, id_: str) -> a.DeadLetter:
        return await self._read(a.DeadLetter, service, f"GET /ops/{service}/dead-letters/{id_}")

    async def replay(self, service: str, id_: str) -> None:
        await self._send(service, f"POST /ops/{service}/dead-letters/{id_}/replay")

    async def archive(self, service: str, id_: str, reason: str) -> None:
        request = f"POST /ops/{service}/dead-letters/{id_}/archive"
        await self._send(service, request, json={"reason": reason})

    async def owed_calls(self, service: str, cursor: str) -> Page[a.OwedCall]:
        request, query = f"GET /ops/{service}/owed-calls", {**ALL, "cursor": cursor}
        return await self._read(Page[a.OwedCall], service, request, query=query, timeout=5)

    async def retry_call(self, service: str, id_: str) -> None:
        await self._send(service, f"POST /ops/{service}/owed-calls/{quote(id_, safe=':')}/retry")
