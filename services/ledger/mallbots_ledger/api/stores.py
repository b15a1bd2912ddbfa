"""The routes of a store's account."""

from collections.abc import Iterator
from datetime import date
from functools import partial

import sqlalchemy as sa
from fastapi import Response
from pydantic import Field

from mallbots_chassis.http.answers.paging import Page, Paging, Window, every_page
from mallbots_chassis.http.answers.spreadsheet import CsvResponse, download
from mallbots_chassis.http.auth import Admin, Caller, Principal
from mallbots_chassis.http.models import View
from mallbots_chassis.http.router import Router
from mallbots_chassis.mapping import map_to
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ledger.domain.accounts import Store, StoreAccount
from mallbots_ledger.settings import LedgerSettings
from mallbots_ledger.tables import STORES, postings, stores
from mallbots_mall.money import in_major_units
from mallbots_mall.pickup import code_of
from mallbots_mall.store_rights import READ_BOOKS, require

router = Router("ledger")

_COLUMNS = "Date", "What", "Order", "Gross", "Commission", "Held", "Paid out", "Balance", "Currency"


def total_of(name: StoreAccount) -> sa.ColumnElement[int]:
    total = sa.func.sum(postings.c.amount).filter(postings.c.name == name)
    return sa.cast(sa.func.coalesce(total, 0), sa.BigInteger)


class Figures(View):
    gross: int = Field(description="Sales with their tax, less refunds and lost disputes.")
    commission: int
    held: int = Field(description="For open disputes, and for old orders until the books open.")
    paid_out: int = Field(description="With the payouts that are pending.")


FIGURES = (
    (-total_of(StoreAccount.SALES)).label("gross"),
    total_of(StoreAccount.COMMISSION).label("commission"),
    total_of(StoreAccount.WITHHELD).label("held"),
    total_of(StoreAccount.PAID).label("paid_out"),
)


class AccountView(Figures):
    store_id: str
    name: str
    balance: int = Field(description="What a payout would take. It may be negative.")
    currency: str


class StatementLine(Figures):
    """By how much an entry of the journal has changed the store's figures."""

    entry_id: str
    day: date
    kind: str = Field(examples=["sale"])
    order_id: str | None
    payout_id: str | None


@router.get("/ledger/stores")
def list_accounts(
    _: Admin, tx: Transaction, paging: Paging, settings: LedgerSettings
) -> Page[AccountView]:
    return paging.of(
        tx, STORES.select, lambda r: _view(STORES.parse(r), settings), by=[stores.c.id]
    )


@router.get("/ledger/stores/{store_id}")
def get_account(
    store_id: str, caller: Caller, tx: Transaction, settings: LedgerSettings
) -> AccountView:
    """For its owner and managers. It follows the counter a moment behind."""
    return _view(_readable(tx, store_id, caller), settings)


@router.get("/ledger/stores/{store_id}/statement")
def get_statement(
    store_id: str, caller: Caller, tx: Transaction, paging: Paging
) -> Page[StatementLine]:
    """Newest first."""
    return _statement(tx, _readable(tx, store_id, caller).id, paging, descending=True)


@router.get("/ledger/stores/{store_id}/statement.csv", response_class=CsvResponse)
def export_statement(
    store_id: str, caller: Caller, tx: Transaction, database: Database, settings: LedgerSettings
) -> Response:
    """Oldest first, in major units, with a running balance."""
    _readable(tx, store_id, caller)
    statement = every_page(tx, database, partial(_statement, store_id=store_id))

    def pages(balance: int = 0) -> Iterator[list[list[object]]]:
        for lines in statement:
            rows: list[list[object]] = []
            for line in lines:
                balance += line.gross - line.commission - line.held - line.paid_out
                figures = line.gross, line.commission, line.held, line.paid_out, balance
                about = line.day, line.kind, line.order_id and code_of(line.order_id)
                amounts = (in_major_units(each, settings.currency) for each in figures)
                rows.append([*about, *amounts, settings.currency])
            yield rows

    return download("statement.csv", _COLUMNS, pages())


def _statement(
    tx: Transaction, store_id: str, window: Window, *, descending: bool = False
) -> Page[StatementLine]:
    about = (sa.func.min(postings.c[n]).label(n) for n in ("day", "kind", "order_id", "payout_id"))
    query = sa.select(postings.c.entry_id, *about, *FIGURES).where(postings.c.store_id == store_id)
    query, by = query.group_by(postings.c.entry_id), [postings.c.entry_id]
    return window.of(tx, query, StatementLine.model_validate, by=by, descending=descending)


def _readable(tx: Transaction, store_id: str, caller: Principal) -> Store:
    store = STORES.read(tx, store_id)
    require(caller, READ_BOOKS, store)
    return store


def _view(store: Store, settings: LedgerSettings) -> AccountView:
    return map_to(
        AccountView,
        store,
        store_id=store.id,
        name=store.seller.name,
        held=store.withheld,
        currency=settings.currency,
    )
