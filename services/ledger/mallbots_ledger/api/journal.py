"""The routes of the whole mall's books: a day's cash-up, the takings, and the journal."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial
from itertools import chain, groupby
from typing import Annotated

import sqlalchemy as sa
from fastapi import Query, Response
from fastapi.responses import StreamingResponse
from pydantic import Field

from mallbots_chassis.http.answers.paging import Page, Window, every_page
from mallbots_chassis.http.answers.spreadsheet import CsvResponse, download
from mallbots_chassis.http.auth import Admin
from mallbots_chassis.http.models import View
from mallbots_chassis.http.router import Router
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ledger.api.statement import KIND
from mallbots_ledger.api.stores import FIGURES, Figures
from mallbots_ledger.domain import accounts
from mallbots_ledger.domain.accounts import EntryKind, StoreAccount
from mallbots_ledger.domain.calendar import is_closed
from mallbots_ledger.settings import LedgerSettings
from mallbots_ledger.tables import postings, stores, sum_of
from mallbots_mall.money import in_major_units

router = Router("ledger")

_NAME = stores.c.seller["name"].astext.label("name")
_COLUMNS = (
    "Date",
    "Entry",
    "What",
    "Order",
    "Payout",
    "Account",
    "Store",
    "Debit",
    "Credit",
    "Currency",
    "Processor's transaction",
)


class Beancount(StreamingResponse):
    media_type = "text/plain"


class StoreDay(Figures):
    day: date
    store_id: str
    name: str


class CashUp(View):
    day: date
    closed: bool = Field(description="An hour after its end. What comes later goes into today.")
    orders: int
    charged: int = Field(description="To cards.")
    refunded: int = Field(description="Less the refunds that failed after they were booked.")
    lost_in_disputes: int
    takings: int = Field(description="What the processor keeps of these three.")
    commission: int
    waived: int
    borne_by_the_mall: int = Field(description="Of the refunds and the lost disputes.")
    transferred: int = Field(description="From the processor to stores.")
    paid_from_bank: int = Field(description="The payouts that were marked as paid on this day.")
    reversed: int = Field(description="Of transfers. Their stores are owed it again.")
    withdrawn_for_disputes: int = Field(
        description="For disputes that are open, less what was given back or lost on this day."
    )
    fees: int = Field(description="The processor's, with those for disputes.")
    paid_to_bank: int = Field(description="From the processor to the mall's bank, less top-ups.")
    other_money: int = Field(description="What came into the balance, and is not the mall's trade.")
    currency: str
    stores: list[StoreDay]


class Posting(View):
    entry_id: str
    day: date
    kind: str
    order_id: str | None
    payout_id: str | None
    transaction_id: str | None
    account: str
    name: str | None
    amount: int
    currency: str


@router.get("/ledger/days")
def list_days(
    _: Admin,
    tx: Transaction,
    settings: LedgerSettings,
    days: Annotated[int, Query(ge=1, le=62, description="Up to and with today.")] = 14,
) -> Page[StoreDay]:
    """Each store's figures for each day on which it has any, oldest first, in one page."""
    today = tx.now.astimezone(settings.time_zone).date()
    return Page(items=_by_store(tx, today - timedelta(days=days - 1), today), next_cursor=None)


@router.get("/ledger/days/{day}")
def get_cash_up(day: date, _: Admin, tx: Transaction, settings: LedgerSettings) -> CashUp:
    """Of a day on the mall's clock."""
    total = sum_of(postings.c.amount).label("total")
    of_the_day = sa.select(postings.c.name, postings.c.kind, total).where(postings.c.day == day)
    rows = tx.execute(of_the_day.group_by(postings.c.name, postings.c.kind)).all()

    def moved(account: accounts.Account, *kinds: EntryKind) -> int:
        wanted = (row for row in rows if row.name == account.name)
        return sum(row.total for row in wanted if not kinds or row.kind in kinds)

    orders = sa.select(sa.func.count(postings.c.entry_id.distinct()))
    orders = orders.where(postings.c.day == day, postings.c.kind == EntryKind.SALE)
    charged = moved(accounts.PROCESSOR, EntryKind.SALE)
    withdrawn = moved(accounts.DISPUTED)
    lost = -moved(accounts.PROCESSOR, EntryKind.DISPUTE) - withdrawn
    refunded = -moved(accounts.PROCESSOR, EntryKind.REFUND, EntryKind.REFUND_FAILED)
    return CashUp(
        day=day,
        closed=is_closed(day, tx.now, settings.time_zone),
        orders=tx.execute(orders).scalar_one(),
        charged=charged,
        refunded=refunded,
        lost_in_disputes=lost,
        takings=charged - refunded - lost,
        commission=-moved(accounts.COMMISSION),
        waived=moved(accounts.WAIVED),
        borne_by_the_mall=moved(accounts.REFUNDS),
        transferred=-moved(accounts.PROCESSOR, EntryKind.PAYOUT_PAID),
        paid_from_bank=-moved(accounts.BANK, EntryKind.PAYOUT_PAID),
        reversed=-moved(accounts.Account(StoreAccount.PAID), EntryKind.PAYOUT_REVERSED),
        withdrawn_for_disputes=withdrawn,
        fees=moved(accounts.FEES) + moved(accounts.DISPUTE_FEES),
        paid_to_bank=moved(accounts.BANK, EntryKind.BANK_TRANSFER),
        other_money=-moved(accounts.OTHER_MONEY),
        currency=settings.currency,
        stores=_by_store(tx, day, day),
    )


@router.get("/ledger/journal.csv", response_class=CsvResponse)
def export_journal(
    _: Admin, tx: Transaction, database: Database, first: date = date.min, last: date = date.max
) -> Response:
    """A row for each posting of the days from `first` to `last`, in major units."""

    def row(each: Posting) -> list[object]:
        amount = in_major_units(abs(each.amount), each.currency)
        sides = (amount, None) if each.amount > 0 else (None, amount)
        about = each.day, each.entry_id, each.kind, each.order_id, each.payout_id
        return [*about, each.account, each.name, *sides, each.currency, each.transaction_id]

    pages = every_page(tx, database, partial(_journal, first=first, last=last))
    name = f"journal-{first}.csv" if first == last else "journal.csv"
    return download(name, _COLUMNS, (map(row, page) for page in pages))


@router.get("/ledger/journal.beancount", response_class=Beancount)
def export_for_beancount(_: Admin, tx: Transaction, database: Database) -> Response:
    """The whole journal, for the plain-text accounting tool. It holds no text of any user's."""
    pages = every_page(tx, database, partial(_journal, first=date.min, last=date.max))

    def entries() -> Iterator[str]:
        yield 'plugin "beancount.plugins.auto_accounts"\n'
        for _, group in groupby(chain.from_iterable(pages), key=lambda each: each.entry_id):
            legs = list(group)
            about = legs[0].order_id or legs[0].payout_id or legs[0].transaction_id
            head = f'\n{legs[0].day} * "{legs[0].kind} {about}"\n'
            yield head + "".join(
                f"  {leg.account}  {in_major_units(leg.amount, leg.currency):f} {leg.currency}\n"
                for leg in legs
            )

    saved_as = {"Content-Disposition": 'attachment; filename="journal.beancount"'}
    return Beancount(entries(), headers=saved_as)


def _journal(tx: Transaction, first: date, last: date, window: Window) -> Page[Posting]:
    shown = (postings.c[name] for name in Posting.model_fields if name not in ("name", "kind"))
    query = sa.select(*shown, _NAME, KIND).outerjoin_from(
        postings, stores, stores.c.id == postings.c.store_id
    )
    query = query.where(postings.c.day >= first, postings.c.day <= last)
    return window.of(
        tx, query, Posting.model_validate, by=[postings.c.entry_id, postings.c.account]
    )


def _by_store(tx: Transaction, first: date, last: date) -> list[StoreDay]:
    by = postings.c.day, stores.c.id
    query = sa.select(postings.c.day, stores.c.id.label("store_id"), _NAME, *FIGURES)
    query = query.join_from(postings, stores, stores.c.id == postings.c.store_id)
    query = query.where(postings.c.day >= first, postings.c.day <= last)
    return list(map(StoreDay.model_validate, tx.execute(query.group_by(*by).order_by(*by))))
