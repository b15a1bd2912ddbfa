"""A store's books: its statement, its tax report, its payouts and the mall's invoices to it."""

from datetime import date

from fastapi import APIRouter, Response

from mallbots_console.pages.days import Days, today, usual_ranges
from mallbots_console.visit import Id, Merchant
from mallbots_mall.api import ledger

router = APIRouter(prefix="/merchant/stores/{store_id}")


@router.get("/books")
async def show_statement(visit: Merchant, store_id: Id, days: Days, cursor: str = "") -> Response:
    return visit.page(
        "statement.html",
        account=await visit.read(ledger.account(store_id)),
        lines=await visit.read_page(ledger.statement(store_id, days.first, days.last), cursor),
        days=days,
        ranges=usual_ranges(today(visit)),
    )


@router.get("/statement.csv")
async def export_statement(visit: Merchant, store_id: Id, days: Days) -> Response:
    return await visit.download(ledger.export_statement(store_id, days.first, days.last))


@router.get("/books/tax")
async def show_tax_report(visit: Merchant, store_id: Id, days: Days) -> Response:
    return visit.page(
        "tax_report.html",
        account=await visit.read(ledger.account(store_id)),
        report=await visit.read(ledger.tax_report(store_id, days.first, days.last)),
        days=days,
        ranges=usual_ranges(today(visit)),
    )


@router.get("/tax.csv")
async def export_tax_report(visit: Merchant, store_id: Id, days: Days) -> Response:
    return await visit.download(ledger.export_tax_report(store_id, days.first, days.last))


@router.get("/books/payouts")
async def show_payouts(visit: Merchant, store_id: Id, cursor: str = "") -> Response:
    return visit.page(
        "store_payouts.html",
        account=await visit.read(ledger.account(store_id)),
        payouts=await visit.read_page(ledger.payouts_of(store_id), cursor),
    )


@router.get("/books/commission-invoices")
async def show_commission_invoices(
    visit: Merchant, store_id: Id, month: date | None = None, cursor: str = ""
) -> Response:
    return visit.page(
        "commission_invoices.html",
        account=await visit.read(ledger.account(store_id)),
        invoices=await visit.read_page(ledger.commission_invoices(store_id, month), cursor),
        month=month,
    )
