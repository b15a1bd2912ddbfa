"""The routes of the calendar: when the books opened, and on which days stores are paid."""

from datetime import date
from typing import Literal

from pydantic import Field

from mallbots_chassis.http.auth import Admin
from mallbots_chassis.http.etags import IfMatch, require_match
from mallbots_chassis.http.models import UNCHANGED, Body, Tagged
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import Router
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ledger.bookkeeping import lock_calendar, open_the_books
from mallbots_ledger.domain.calendar import THE_CALENDAR, AlreadyOpen, Calendar
from mallbots_ledger.publishing import CALENDAR_PUBLISHER
from mallbots_ledger.settings import LedgerSettings
from mallbots_ledger.tables import CALENDARS
from mallbots_mall.pickup import DAYS

router = Router("ledger")


Day = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]


class CalendarChanges(Body):
    opening_date: date = Field(
        UNCHANGED,
        description="Orders paid under release 0.1.0 from this day on are paid out from here. "
        "Earlier ones count as settled. It can be set only once.",
    )
    payout_days: list[Day] = Field(UNCHANGED, max_length=7, description="As each one begins.")


class CalendarView(Tagged):
    opening_date: date | None
    payout_days: list[str]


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
    days = body.given().get("payout_days", before.payout_days)
    calendar = before.change(
        body.opening_date or before.opening_date, tuple(day for day in DAYS if day in days)
    )
    CALENDAR_PUBLISHER.save(tx, calendar.with_next_payout_day(tx.now, settings.time_zone))
    if calendar.opening_date != before.opening_date:
        open_the_books(tx)
    return CalendarView.model_validate(calendar)
