"""The calls to ledger."""

from datetime import date

import httpx

from mallbots_console.answers import Page
from mallbots_console.answers.ledger import (
    Account,
    Calendar,
    CashUp,
    Payout,
    Receipt,
    StatementLine,
    StoreDay,
)
from mallbots_console.api.common import ALL, PAGE_SIZE, ServiceApi, if_at


class LedgerApi(ServiceApi):
    async def receipts(self, order_id: str, cursor: str) -> Page[Receipt]:
        query = {"order_id": order_id, **ALL, "cursor": cursor}
        return await self._read(Page[Receipt], "ledger", "GET /ledger/receipts", query=query)

    async def account(self, store_id: str) -> Account:
        return await self._read(Account, "ledger", f"GET /ledger/stores/{store_id}")

    async def accounts(self, cursor: str) -> Page[Account]:
        query = {**ALL, "cursor": cursor}
        return await self._read(Page[Account], "ledger", "GET /ledger/stores", query=query)

    async def statement(self, store_id: str, cursor: str) -> Page[StatementLine]:
        request, query = (
            f"GET /ledger/stores/{store_id}/statement",
            {"limit": PAGE_SIZE, "cursor": cursor},
        )
        return await self._read(Page[StatementLine], "ledger", request, query=query)

    async def export_statement(self, store_id: str) -> httpx.Response:
        request = f"GET /ledger/stores/{store_id}/statement.csv"
        return await self._send("ledger", request, stream=True)

    async def export_journal(self) -> httpx.Response:
        return await self._send("ledger", "GET /ledger/journal.csv", stream=True)

    async def days(self) -> list[StoreDay]:
        return (await self._read(Page[StoreDay], "ledger", "GET /ledger/days")).items

    async def cash_up(self, day: date) -> CashUp:
        return await self._read(CashUp, "ledger", f"GET /ledger/days/{day}")

    async def payouts(self, status: str, cursor: str) -> Page[Payout]:
        query = {"status": status, "limit": PAGE_SIZE, "cursor": cursor}
        return await self._read(Page[Payout], "ledger", "GET /ledger/payouts", query=query)

    async def pay_out(self, store_id: str) -> None:
        await self._send("ledger", "POST /ledger/payouts", json={"store_id": store_id})

    async def mark_paid(self, id_: str, reference: str) -> None:
        await self._send(
            "ledger", f"POST /ledger/payouts/{id_}/paid", json={"reference": reference}
        )

    async def cancel_payout(self, id_: str) -> None:
        await self._send("ledger", f"POST /ledger/payouts/{id_}/cancel")

    async def calendar(self) -> Calendar:
        return await self._read(Calendar, "ledger", "GET /ledger/calendar")

    async def set_calendar(self, version: int, changes: dict[str, object]) -> None:
        headers = if_at(version)
        await self._send("ledger", "PATCH /ledger/calendar", json=changes, headers=headers)
