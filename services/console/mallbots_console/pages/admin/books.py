"""The day's cash-up, the journal, commission invoices, and payouts."""

from datetime import date
from typing import Literal

from fastapi import APIRouter, Response

from mallbots_console.outcome import Moved
from mallbots_console.pages.admin import charts
from mallbots_console.pages.days import today
from mallbots_console.visit import Admin, Id
from mallbots_mall.api import balance, ledger
from mallbots_mall.pickup import DAYS

router = APIRouter()


@router.get("/ops/books")
async def show_cash_up(visit: Admin, day: date | None = None) -> Response:
    day = day or today(visit)
    return visit.page(
        "cash_up.html",
        day=day,
        cash_up=await visit.read(ledger.cash_up(day)),
        takings=charts.takings((await visit.read(ledger.days())).items, today(visit)),
    )


@router.get("/ops/books/journal.csv")
async def export_journal(visit: Admin, day: date | None = None) -> Response:
    return await visit.download(ledger.export_journal(day))


@router.get("/ops/books/commission-invoices")
async def show_commission_invoices(
    visit: Admin, month: date | None = None, cursor: str = ""
) -> Response:
    invoices = await visit.read_page(ledger.commission_invoices(None, month), cursor)
    return visit.page("commission_invoices.html", account=None, invoices=invoices, month=month)


@router.get("/ops/payouts")
async def show_payouts(
    visit: Admin, status: Literal["", "pending"] = "", cursor: str = ""
) -> Response:
    return visit.page(
        "payouts.html",
        accounts={each.store_id: each for each in await visit.read_all(ledger.accounts())},
        payouts=await visit.read_page(ledger.payouts(status), cursor),
        only_pending=bool(status),
        calendar=await visit.read(ledger.calendar()),
        days=DAYS,
    )


@router.get("/ops/payouts/bank-payouts.csv")
async def export_bank_payouts(visit: Admin) -> Response:
    return await visit.download(ledger.export_bank_payouts())


@router.post("/ops/payouts")
async def pay_out(visit: Admin) -> Response:
    amount, account = visit.number("amount") or 0, visit.text("account") or None
    await visit.send(ledger.pay_out(visit.text("store_id"), amount, account))
    by_hand = "Now send it from the mall\u2019s bank, and mark it as paid."
    return visit.back("The transfer has started." if account else by_hand)


@router.post("/ops/payouts/calendar")
async def set_calendar(visit: Admin) -> Response:
    version, days = visit.number("version") or 0, [day for day in DAYS if day in visit.form]
    changes = {"payout_days": days, "payout_day_of_month": visit.number("payout_day_of_month")}
    await visit.send(ledger.set_calendar(version, changes))
    return visit.back("Saved.", Moved(of="calendar", before=version, after=version + 1))


@router.get("/ops/payouts/opening")
async def ask_about_opening(visit: Admin, day: date | None = None) -> Response:
    calendar = await visit.read(ledger.calendar())
    day = calendar.opening_date or day or today(visit)
    opening = None if calendar.opening_date else await visit.read(ledger.opening(day))
    return visit.page(
        "opening.html", day=day, days_ahead=(day - today(visit)).days, opening=opening
    )


@router.post("/ops/payouts/opening")
async def open_the_books(visit: Admin) -> Response:
    # With no version: the ledger refuses a second date, and a repeat of this one does no harm.
    await visit.send(ledger.set_calendar(None, {"opening_date": visit.text("opening_date")}))
    return visit.go("/ops/payouts", "The books are open.")


@router.post("/ops/payouts/{payout_id}/paid")
async def mark_paid(visit: Admin, payout_id: Id) -> Response:
    await visit.send(ledger.mark_paid(payout_id, visit.text("reference")))
    return visit.back("It is marked as paid.")


@router.post("/ops/payouts/{payout_id}/cancel")
async def cancel_payout(visit: Admin, payout_id: Id) -> Response:
    await visit.send(ledger.cancel_payout(payout_id))
    return visit.back("It is cancelled. Its amount is back in the store's balance.")


@router.post("/ops/payouts/{payout_id}/cancel-transfer")
async def cancel_transfer(visit: Admin, payout_id: Id) -> Response:
    await visit.send(balance.cancel_transfer(payout_id))
    return visit.back("Within two minutes its amount will be back in the store's balance.")
