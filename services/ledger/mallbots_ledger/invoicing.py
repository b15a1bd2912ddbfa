"""Issuing the commission invoices of each month that has closed."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta

import sqlalchemy as sa

from mallbots_chassis.storage.transaction import Transaction
from mallbots_ledger.domain.accounts import StoreAccount
from mallbots_ledger.domain.calendar import closing_of, last_of_month
from mallbots_ledger.domain.commission_invoice import Invoicing, Issuer, Unbilled, month_after
from mallbots_ledger.publishing import COMMISSION_INVOICE_PUBLISHER
from mallbots_ledger.settings import LedgerSettings
from mallbots_ledger.tables import COMMISSION_INVOICES, INVOICINGS, STORES, postings, sum_of
from mallbots_ledger.tables import commission_invoices as invoices

_LOOK_FOR_THE_ISSUER_AGAIN = timedelta(hours=1)


def invoice_closed_months(tx: Transaction, invoicing: Invoicing, settings: LedgerSettings) -> None:
    """An invoice never changes, so none is issued while the mall's own details are missing."""
    zone = settings.time_zone
    first_month, month = invoicing.months(tx.now.astimezone(zone).date())
    while (due_at := closing_of(last_of_month(month), zone)) <= tx.now:
        if unbilled := list(_unbilled(tx, first_month, month)):
            if settings.issuer is None:
                due_at = tx.now + _LOOK_FOR_THE_ISSUER_AGAIN
                break
            _issue(tx, unbilled, month, settings.issuer, settings.currency)
        month, invoicing = month_after(month), replace(invoicing, is_catching_up=False)
    INVOICINGS.save(
        tx, replace(invoicing, first_month=first_month, next_month=month, due_at=due_at)
    )


def _unbilled(tx: Transaction, first_month: date, month: date) -> Iterator[Unbilled]:
    """Totals are compared, not months, since a restore books lost sales again on a later day."""
    commission = (
        sa.select(
            postings.c.store_id,
            sum_of(postings.c.amount).label("to_date"),
            sum_of(postings.c.amount, postings.c.day < first_month).label("before_invoices"),
        )
        .where(postings.c.name == StoreAccount.COMMISSION, postings.c.day < month_after(month))
        .group_by(postings.c.store_id)
        .order_by(postings.c.store_id)
    )
    last_numbers = sa.select(sa.func.max(invoices.c.number)).group_by(invoices.c.store_id)
    latest = COMMISSION_INVOICES.select.where(invoices.c.number.in_(last_numbers))
    invoiced = {row.store_id: row.commission_to_date for row in tx.execute(latest)}
    for row in tx.execute(commission).all():
        billed = invoiced.get(row.store_id, row.before_invoices)
        if row.to_date != billed:
            yield Unbilled(STORES.read(tx, row.store_id), row.to_date, billed)


def _issue(
    tx: Transaction, unbilled: list[Unbilled], month: date, issuer: Issuer, currency: str
) -> None:
    last = tx.execute(sa.select(sa.func.max(invoices.c.number))).scalar_one() or 0
    for number, each in enumerate(unbilled, last + 1):
        COMMISSION_INVOICE_PUBLISHER.save(tx, each.invoice(number, month, issuer, currency, tx.now))
