"""The day's cash-up, the journal, and payouts."""

from datetime import UTC, date, datetime
from typing import Literal

from fastapi import APIRouter, Response

from mallbots_console.pages.admin import charts
from mallbots_console.visit import Admin, Id
from mallbots_mall.api import ledger
from mallbots_mall.pickup import DAYS

router = APIRouter()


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
    return await visit.download(ledger.export_journal())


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
