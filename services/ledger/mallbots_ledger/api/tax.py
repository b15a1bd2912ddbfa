"""The routes of a store's tax report, which adds up its receipts and credit notes."""

from datetime import date, tzinfo
from decimal import Decimal

import sqlalchemy as sa
from fastapi import Response
from pydantic import Field

from mallbots_chassis.http.answers.spreadsheet import CsvResponse, download
from mallbots_chassis.http.auth import Caller
from mallbots_chassis.http.models import View
from mallbots_chassis.http.router import Router
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ledger.api.days import DayRange, Days
from mallbots_ledger.api.receipts import TaxView
from mallbots_ledger.api.stores import readable_store
from mallbots_ledger.domain.calendar import end_of, start_of
from mallbots_ledger.settings import LedgerSettings
from mallbots_ledger.tables import receipts, sum_of
from mallbots_mall.money import in_major_units

router = Router("ledger")

_COLUMNS = "Tax rate (%)", "Net", "Tax", "Gross", "Currency"


class TaxReport(View):
    first: date | None
    last: date | None
    rates: list[TaxView] = Field(description="The highest first. A figure may be negative.")
    gross: int
    tax: int
    currency: str


@router.get("/ledger/stores/{store_id}/tax")
def get_tax_report(
    store_id: str, days: Days, caller: Caller, tx: Transaction, settings: LedgerSettings
) -> TaxReport:
    """The receipts that are dated in those days, less the credit notes, by tax rate."""
    rates = _by_rate(tx, readable_store(tx, store_id, caller).id, days, settings.time_zone)
    return TaxReport(
        first=days.first,
        last=days.last,
        rates=rates,
        gross=sum(each.gross for each in rates),
        tax=sum(each.tax for each in rates),
        currency=settings.currency,
    )


@router.get("/ledger/stores/{store_id}/tax.csv", response_class=CsvResponse)
def export_tax_report(
    store_id: str, days: Days, caller: Caller, tx: Transaction, settings: LedgerSettings
) -> Response:
    """A row for each rate, in major units."""

    def row(of_rate: TaxView) -> list[object]:
        figures = of_rate.gross - of_rate.tax, of_rate.tax, of_rate.gross
        amounts = (in_major_units(each, settings.currency) for each in figures)
        return [Decimal(of_rate.rate) / 100, *amounts, settings.currency]

    rates = _by_rate(tx, readable_store(tx, store_id, caller).id, days, settings.time_zone)
    return download(days.file_name("tax"), _COLUMNS, [map(row, rates)])


def _by_rate(tx: Transaction, store_id: str, days: DayRange, zone: tzinfo) -> list[TaxView]:
    fields = (sa.column(name, sa.BigInteger) for name in TaxView.model_fields)
    taxes = sa.func.jsonb_to_recordset(receipts.c.taxes).table_valued(*fields)
    taxes = taxes.render_derived(with_types=True)
    sign = sa.case((receipts.c.kind == "credit_note", -1), else_=1)
    query = (
        sa.select(
            taxes.c.rate,
            sum_of(sign * taxes.c.gross).label("gross"),
            sum_of(sign * taxes.c.tax).label("tax"),
        )
        .join_from(receipts, taxes, sa.true())
        .where(receipts.c.store_id == store_id)
        .group_by(taxes.c.rate)
        .order_by(taxes.c.rate.desc())
    )
    if days.first:
        query = query.where(receipts.c.issued_at >= start_of(days.first, zone))
    if days.last:
        query = query.where(receipts.c.issued_at < end_of(days.last, zone))
    return [TaxView.model_validate(row) for row in tx.execute(query)]
