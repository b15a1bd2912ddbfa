"""Receipts, a store's statement, the day's cash-up, and payouts."""

from datetime import UTC, date, datetime
from typing import Literal

from fastapi import APIRouter, Response

from mallbots_console import charts
from mallbots_console.downloads import download
from mallbots_console.visit import Admin, Customer, Id, Merchant
from mallbots_mall.api import ledger
from mallbots_mall.api.calls import LARGEST_PAGE
from mallbots_mall.pickup import DAYS, code_of

router = APIRouter()


@router.get("/orders/{order_id}/receipts")
async def show_receipts(visit: Customer, order_id: Id, cursor: str = "") -> Response:
    receipts = await visit.read_page(ledger.receipts(order_id), cursor, LARGEST_PAGE)
    return visit.page("receipts.html", receipts=receipts)


@router.get("/merchant/stores/{store_id}/books")
async def show_statement(visit: Merchant, store_id: Id, cursor: str = "") -> Response:
    account = await visit.read(ledger.account(store_id))
    lines = await visit.read_page(ledger.statement(store_id), cursor)
    return visit.page("statement.html", account=account, lines=lines, code_of=code_of)


@router.get("/merchant/stores/{store_id}/statement.csv")
async def export_statement(visit: Merchant, store_id: Id) -> Response:
    return download(await visit.stream(ledger.export_statement(store_id)))


@router.get("/ops/books")
async def show_cash_up(visit: Admin, day: date | None = None) -> Response:
    today = datetime.now(UTC).astimezone(visit.settings.time_zone).date()
    return visit.page(
        "cash_up.html",
        day=day or today,
        cash_up=await visit.read(ledger.cash_up(day or today)),
        takings=charts.takings((await visit.read(ledger.days())).items, today),
    )


@router.get("/ops/books/journal.csv")
async def export_journal(visit: Admin) -> Response:
    return download(await visit.stream(ledger.export_journal()))


@router.get("/ops/payouts")
async def show_payouts(
    visit: Admin, status: Literal["", "pending"] = "", cursor: str = ""
) -> Response:
    return visit.page(
        "payouts.html",
        accounts={each.store_id: each for each in await visit.read_all(ledger.accounts())},
        payouts=await visit.read_page(ledger.payouts(status), cursor),
        calendar=await visit.read(ledger.calendar()),
        days=DAYS,
    )


@router.post("/ops/payouts")
async def pay_out(visit: Admin) -> Response:
    await visit.send(ledger.pay_out(visit.text("store_id")))
    return visit.back("The payout has started.")


@router.post("/ops/payouts/calendar")
async def set_calendar(visit: Admin) -> Response:
    changes: dict[str, object] = {"payout_days": [day for day in DAYS if day in visit.form]}
    if opening_date := visit.text("opening_date"):
        changes["opening_date"] = opening_date
    await visit.send(ledger.set_calendar(visit.number("version") or 0, changes))
    return visit.back("Saved.")


@router.post("/ops/payouts/{payout_id}/paid")
async def mark_paid(visit: Admin, payout_id: Id) -> Response:
    await visit.send(ledger.mark_paid(payout_id, visit.text("reference")))
    return visit.back("It is marked as paid.")


@router.post("/ops/payouts/{payout_id}/cancel")
async def cancel_payout(visit: Admin, payout_id: Id) -> Response:
    await visit.send(ledger.cancel_payout(payout_id))
    return visit.back("Its amount is back in the store's balance.")
