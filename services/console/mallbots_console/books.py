"""The calls to the ledger, and what it answers."""

from datetime import date, datetime

import httpx
from pydantic import BaseModel

from mallbots_chassis.http.etags import etag
from mallbots_console.answers import Page
from mallbots_console.calls import Calls

_SOME, _ALL = {"limit": 24}, {"limit": 200}


class Seller(BaseModel):
    name: str
    legal_name: str | None
    address: str | None
    tax_number: str | None


class Sold(BaseModel):
    name: str
    unit: str
    quantity: int
    amount: int
    tax_rate: int


class Tax(BaseModel):
    rate: int
    gross: int
    tax: int


class Receipt(BaseModel):
    kind: str
    number: int
    order_code: str
    seller: Seller
    lines: list[Sold]
    gross: int
    taxes: list[Tax]
    currency: str
    issued_at: datetime


class Figures(BaseModel):
    gross: int
    commission: int
    held: int
    paid_out: int


class Account(Figures):
    store_id: str
    name: str
    balance: int


class StatementLine(Figures):
    day: date
    kind: str
    order_id: str | None


class StoreDay(BaseModel):
    day: date
    store_id: str
    name: str
    gross: int
    commission: int


class CashUp(BaseModel):
    closed: bool
    orders: int
    charged: int
    refunded: int
    lost_in_disputes: int
    takings: int
    commission: int
    waived: int
    borne_by_the_mall: int
    transferred: int
    stores: list[StoreDay]


class Payout(BaseModel):
    id: str
    store_id: str
    status: str
    amount: int
    account: str | None
    reference: str | None
    failure: str | None
    created_at: datetime


class Calendar(BaseModel):
    opening_date: date | None
    payout_days: list[str]
    version: int


class BooksApi:
    def __init__(self, calls: Calls) -> None:
        self._read, self._find, self._send = calls.read, calls.find, calls.send

    async def receipts(self, order_id: str, cursor: str) -> Page[Receipt]:
        query = {"order_id": order_id, **_ALL, "cursor": cursor}
        return await self._read(Page[Receipt], "ledger", "GET /ledger/receipts", query=query)

    async def account(self, store_id: str) -> Account:
        return await self._read(Account, "ledger", f"GET /ledger/stores/{store_id}")

    async def accounts(self, cursor: str) -> Page[Account]:
        query = {**_ALL, "cursor": cursor}
        return await self._read(Page[Account], "ledger", "GET /ledger/stores", query=query)

    async def statement(self, store_id: str, cursor: str) -> Page[StatementLine]:
        request, query = f"GET /ledger/stores/{store_id}/statement", {**_SOME, "cursor": cursor}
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
        query = {"status": status, **_SOME, "cursor": cursor}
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
        headers = {"If-Match": etag(version)}
        await self._send("ledger", "PATCH /ledger/calendar", json=changes, headers=headers)
