"""The routes of the calendar: when the books opened, and on which days stores are paid."""

from datetime import date
from typing import Annotated, Literal

import sqlalchemy as sa
from fastapi import Query
from pydantic import Field

from mallbots_chassis.http.auth import Admin
from mallbots_chassis.http.etags import IfMatch, require_match
from mallbots_chassis.http.models import UNCHANGED, Body, Tagged, View
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import Router
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ledger.bookkeeping import lock_calendar, open_the_books
from mallbots_ledger.domain.calendar import (
    THE_CALENDAR,
    AlreadyOpen,
    Calendar,
    must_be_a_likely_opening,
    start_of,
)
from mallbots_ledger.publishing import CALENDAR_PUBLISHER
from mallbots_ledger.settings import LedgerSettings
from mallbots_ledger.tables import CALENDARS, sales
from mallbots_mall.pickup import DAYS

router = Router("ledger")


Day = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]


class CalendarChanges(Body):
    opening_date: date = Field(
        UNCHANGED,
        description="Orders paid under release 0.1.0 from this day on are paid out from here. "
        "Earlier ones count as settled. It can be set only once, and at most a year ahead.",
    )
    payout_days: list[Day] = Field(UNCHANGED, max_length=7, description="As each one begins.")
    payout_day_of_month: int | None = Field(
        None,
        strict=True,
        ge=1,
        le=31,
        description="Besides `payout_days`. A shorter month pays on its last day. Null ends it.",
    )


class CalendarView(Tagged):
    opening_date: date | None
    payout_days: list[str]
    payout_day_of_month: int | None


class OldOrders(View):
    orders: int
    sold: int = Field(description="What their goods cost, before any waiver or refund.")


class Opening(View):
    settled: OldOrders = Field(description="Paid before the date. No store is paid for them.")
    to_pay_out: OldOrders
    currency: str


@router.get("/ledger/calendar/opening")
def preview_opening(
    opening_date: Annotated[date, Query(examples=["2026-01-31"])],
    _: Admin,
    tx: Transaction,
    settings: LedgerSettings,
) -> Opening:
    """How that `opening_date` would divide the orders that were paid under release 0.1.0."""
    must_be_a_likely_opening(opening_date, tx.now)
    paid_at = sa.cast(sales.c.payment["paid_at"].astext, sa.DateTime(timezone=True))
    is_settled = paid_at < start_of(opening_date, settings.time_zone)
    sold = sa.func.sum(sa.cast(sales.c.payment["amount"].astext, sa.BigInteger))
    old = sa.select(sa.func.count().label("orders"), sa.func.coalesce(sold, 0).label("sold"))
    settled, to_pay_out = (
        OldOrders.model_validate(tx.execute(old.where(sales.c.predates_books, side)).one())
        for side in (is_settled, ~is_settled)
    )
    return Opening(settled=settled, to_pay_out=to_pay_out, currency=settings.currency)


@router.get("/ledger/calendar")
def get_calendar(_: Admin, tx: Transaction) -> CalendarView:
    return CalendarView.model_validate(CALENDARS.read_if_any(tx, THE_CALENDAR) or Calendar())


@router.patch("/ledger/calendar", responses=refuses(AlreadyOpen))
def change_calendar(
    body: CalendarChanges,
    _: Admin,
    tx: Transaction,
    settings: LedgerSettings,
    if_match: IfMatch = None,
) -> CalendarView:
    before = lock_calendar(tx)
    require_match(if_match, before.version)
    if body.opening_date and not before.opening_date:
        must_be_a_likely_opening(body.opening_date, tx.now)
    days = body.given().get("payout_days", before.payout_days)
    calendar = before.change(
        body.opening_date or before.opening_date,
        tuple(day for day in DAYS if day in days),
        body.given().get("payout_day_of_month", before.payout_day_of_month),
    )
    CALENDAR_PUBLISHER.save(tx, calendar.with_next_payout_day(tx.now, settings.time_zone))
    if calendar.opening_date != before.opening_date:
        open_the_books(tx)
    return CalendarView.model_validate(calendar)
