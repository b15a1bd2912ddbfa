"""The routes of a store's statement: each entry that has changed its account."""

from collections.abc import Iterator
from datetime import date
from functools import partial

import sqlalchemy as sa
from fastapi import Response
from pydantic import Field

from mallbots_chassis.http.answers.paging import Page, Paging, Window, every_page
from mallbots_chassis.http.answers.spreadsheet import CsvResponse, download
from mallbots_chassis.http.auth import Caller
from mallbots_chassis.http.router import Router
from mallbots_chassis.mapping import map_to
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ledger.api.days import DayRange, Days
from mallbots_ledger.api.stores import FIGURES, Figures, readable_store
from mallbots_ledger.domain.accounts import EntryKind
from mallbots_ledger.domain.payout import Progress, Stage
from mallbots_ledger.queries import progress_of
from mallbots_ledger.settings import LedgerSettings
from mallbots_ledger.tables import PAYOUTS, payouts, postings, sum_of
from mallbots_mall.money import in_major_units
from mallbots_mall.pickup import code_of

router = Router("ledger")

_AMOUNTS = "Gross", "Commission", "Held", "Paid out", "Balance"
_COLUMNS = "Date", "What", "Order", *_AMOUNTS, "Currency", "Not sent", "Payout"

# The journal posts a cancellation as a failure. Only a payout with no account can be cancelled.
_IS_BY_HAND = sa.exists().where(payouts.c.id == postings.c.payout_id, payouts.c.account.is_(None))
KIND = sa.case(
    ((postings.c.kind == EntryKind.PAYOUT_FAILED) & _IS_BY_HAND, "payout_cancelled"),
    else_=postings.c.kind,
).label("kind")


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


class Statement(Page[StatementLine]):
    opening_balance: int = Field(description="As the day `first` began, or else 0.")
    closing_balance: int = Field(description="As the day `last` ended, or else now.")


@router.get("/ledger/stores/{store_id}/statement")
def get_statement(
    store_id: str, days: Days, caller: Caller, tx: Transaction, paging: Paging
) -> Statement:
    """Newest first. The two balances are those of the whole range, on every page."""
    store = readable_store(tx, store_id, caller)
    page = _lines(tx, store.id, days, paging, descending=True)
    closing = _balance(tx, store.id, postings.c.day <= days.last) if days.last else store.balance
    opening = _opening_balance(tx, store.id, days)
    return map_to(Statement, page, opening_balance=opening, closing_balance=closing)


@router.get("/ledger/stores/{store_id}/statement.csv", response_class=CsvResponse)
def export_statement(
    store_id: str,
    days: Days,
    caller: Caller,
    tx: Transaction,
    database: Database,
    settings: LedgerSettings,
) -> Response:
    """Oldest first, in major units, with a running balance. `Paid out` has only what was sent.

    With `first`, it begins with a row `opening_balance`.
    """
    store, currency = readable_store(tx, store_id, caller), settings.currency
    opening = _opening_balance(tx, store.id, days)
    statement = every_page(tx, database, partial(_lines, store_id=store.id, days=days))

    def pages() -> Iterator[list[list[object]]]:
        if days.first:
            yield [_opening_row(days.first, opening, currency)]
        balance = opening
        for lines in statement:
            rows = []
            for line in lines:
                balance += line.gross - line.commission - line.held - line.paid_out
                rows.append(_row(line, balance, currency))
            yield rows

    return download(days.file_name("statement"), _COLUMNS, pages())


def _opening_row(day: date, balance: int, currency: str) -> list[object]:
    cells: dict[str, object] = {"Date": day, "What": "opening_balance", "Currency": currency}
    cells["Balance"] = in_major_units(balance, currency)
    return [cells.get(column) for column in _COLUMNS]


def _row(line: StatementLine, balance: int, currency: str) -> list[object]:
    sent = line.paid_out - line.unsent
    figures = line.gross, line.commission, line.held, sent, balance, line.unsent
    about = line.day, line.kind, line.order_id and code_of(line.order_id)
    *amounts, unsent = (in_major_units(each, currency) for each in figures)
    return [*about, *amounts, currency, unsent, line.payout_stage]


def _opening_balance(tx: Transaction, store_id: str, days: DayRange) -> int:
    return _balance(tx, store_id, postings.c.day < days.first) if days.first else 0


def _balance(tx: Transaction, store_id: str, of_days: sa.ColumnElement[bool]) -> int:
    posted = sa.select(sum_of(postings.c.amount)).where(postings.c.store_id == store_id, of_days)
    return -int(tx.execute(posted).scalar_one())


def _lines(
    tx: Transaction, store_id: str, days: DayRange, window: Window, *, descending: bool = False
) -> Page[StatementLine]:
    shared = postings.c.day, KIND, postings.c.order_id, postings.c.payout_id
    about = (sa.func.min(column).label(column.name) for column in shared)
    query = sa.select(postings.c.entry_id, *about, *FIGURES).where(postings.c.store_id == store_id)
    if days.first:
        query = query.where(postings.c.day >= days.first)
    if days.last:
        query = query.where(postings.c.day <= days.last)
    query, by = query.group_by(postings.c.entry_id), [postings.c.entry_id]
    page = window.of(tx, query, _Entry.model_validate, by=by, descending=descending)
    known = PAYOUTS.read_all(tx, {entry.payout_id for entry in page.items if entry.payout_id})
    progress = progress_of(tx, known.values())
    lines = [_line(entry, progress.get(entry.payout_id or "")) for entry in page.items]
    return Page(items=lines, next_cursor=page.next_cursor)


def _line(entry: _Entry, payout: Progress | None) -> StatementLine:
    is_sent = not payout or payout.stage is Stage.PAID or entry.kind == EntryKind.PAYOUT_REVERSED
    unsent = 0 if is_sent else entry.paid_out
    return map_to(StatementLine, entry, payout_stage=payout and payout.stage, unsent=unsent)
