"""The routes of a store's account."""

from collections.abc import Iterator
from datetime import date
from functools import partial
from typing import Any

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
from mallbots_ledger.domain.accounts import EntryKind, Store, StoreAccount
from mallbots_ledger.domain.payout import Payout, Stage, Status
from mallbots_ledger.settings import LedgerSettings
from mallbots_ledger.tables import PAYOUTS, STORES, payouts, postings, stores
from mallbots_mall.money import in_major_units
from mallbots_mall.pickup import code_of
from mallbots_mall.store_rights import READ_BOOKS, require

router = Router("ledger")

_AMOUNTS = "Gross", "Commission", "Held", "Paid out", "Balance"
_COLUMNS = "Date", "What", "Order", *_AMOUNTS, "Currency", "Not sent", "Payout"

# The journal posts a cancellation as a failure. Only a payout with no account can be cancelled.
_IS_BY_HAND = sa.exists().where(payouts.c.id == postings.c.payout_id, payouts.c.account.is_(None))
KIND = sa.case(
    ((postings.c.kind == EntryKind.PAYOUT_FAILED) & _IS_BY_HAND, "payout_cancelled"),
    else_=postings.c.kind,
).label("kind")

_UNSENT = sa.select(sa.cast(sa.func.coalesce(sa.func.sum(payouts.c.amount), 0), sa.BigInteger))
_UNSENT = _UNSENT.where(payouts.c.store_id == stores.c.id, payouts.c.status == Status.PENDING)
_ACCOUNTS = STORES.select.add_columns(_UNSENT.scalar_subquery().label("unsent"))


def total_of(name: StoreAccount) -> sa.ColumnElement[int]:
    total = sa.func.sum(postings.c.amount).filter(postings.c.name == name)
    return sa.cast(sa.func.coalesce(total, 0), sa.BigInteger)


class Figures(View):
    gross: int = Field(description="Sales with their tax, less refunds and lost disputes.")
    commission: int
    held: int = Field(description="For open disputes, and for old orders until the books open.")
    paid_out: int = Field(description="Taken off the balance for payouts, whether sent or not.")


FIGURES = (
    (-total_of(StoreAccount.SALES)).label("gross"),
    total_of(StoreAccount.COMMISSION).label("commission"),
    total_of(StoreAccount.WITHHELD).label("held"),
    total_of(StoreAccount.PAID).label("paid_out"),
)


class AccountView(Figures):
    store_id: str
    name: str
    unsent: int = Field(description="The part of `paid_out` whose payouts are still pending.")
    balance: int = Field(description="What a payout would take. It may be negative.")
    currency: str


class PayableAccount(AccountView):
    payout_account: str | None = Field(description="It follows the store a moment behind.")


class _Entry(Figures):
    entry_id: str
    day: date
    kind: str = Field(examples=["sale"])
    order_id: str | None
    payout_id: str | None


class StatementLine(_Entry):
    """By how much an entry of the journal has changed the store's figures."""

    payout_stage: Stage | None = Field(description="How its payout stands now.")
    unsent: int = Field(description="Its `paid_out`, unless that payout has been paid.")


@router.get("/ledger/stores")
def list_accounts(
    _: Admin, tx: Transaction, paging: Paging, settings: LedgerSettings
) -> Page[PayableAccount]:
    return paging.of(tx, _ACCOUNTS, partial(_view, settings=settings), by=[stores.c.id])


@router.get("/ledger/stores/{store_id}")
def get_account(
    store_id: str, caller: Caller, tx: Transaction, settings: LedgerSettings
) -> AccountView:
    """For its owner and managers. It follows the counter a moment behind."""
    of_the_store = _ACCOUNTS.where(stores.c.id == _readable(tx, store_id, caller).id)
    # Without its `payout_account`, which a manager may not see.
    return map_to(AccountView, _view(tx.execute(of_the_store).one(), settings))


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
    """Oldest first, in major units, with a running balance. `Paid out` has only what was sent."""
    _readable(tx, store_id, caller)
    statement = every_page(tx, database, partial(_statement, store_id=store_id))

    def pages(balance: int = 0) -> Iterator[list[list[object]]]:
        for lines in statement:
            rows: list[list[object]] = []
            for line in lines:
                balance += line.gross - line.commission - line.held - line.paid_out
                sent = line.paid_out - line.unsent
                figures = line.gross, line.commission, line.held, sent, balance, line.unsent
                about = line.day, line.kind, line.order_id and code_of(line.order_id)
                *amounts, unsent = (in_major_units(each, settings.currency) for each in figures)
                rows.append([*about, *amounts, settings.currency, unsent, line.payout_stage])
            yield rows

    return download("statement.csv", _COLUMNS, pages())


def _statement(
    tx: Transaction, store_id: str, window: Window, *, descending: bool = False
) -> Page[StatementLine]:
    shared = postings.c.day, KIND, postings.c.order_id, postings.c.payout_id
    about = (sa.func.min(column).label(column.name) for column in shared)
    query = sa.select(postings.c.entry_id, *about, *FIGURES).where(postings.c.store_id == store_id)
    query, by = query.group_by(postings.c.entry_id), [postings.c.entry_id]
    page = window.of(tx, query, _Entry.model_validate, by=by, descending=descending)
    known = PAYOUTS.read_all(tx, {entry.payout_id for entry in page.items if entry.payout_id})
    lines = [_line(entry, known.get(entry.payout_id or "")) for entry in page.items]
    return Page(items=lines, next_cursor=page.next_cursor)


def _line(entry: _Entry, payout: Payout | None) -> StatementLine:
    unsent = entry.paid_out if payout and payout.stage is not Stage.PAID else 0
    return map_to(StatementLine, entry, payout_stage=payout and payout.stage, unsent=unsent)


def _readable(tx: Transaction, store_id: str, caller: Principal) -> Store:
    store = STORES.read(tx, store_id)
    require(caller, READ_BOOKS, store)
    return store


def _view(row: sa.Row[Any], settings: LedgerSettings) -> PayableAccount:
    store = STORES.parse(row)
    return map_to(
        PayableAccount,
        store,
        store_id=store.id,
        name=store.seller.name,
        held=store.withheld,
        unsent=row.unsent,
        currency=settings.currency,
    )
