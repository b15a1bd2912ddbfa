"""The routes of the pickup schedule and its slots."""

from datetime import date
from itertools import chain, islice, pairwise
from typing import Annotated, Literal

import sqlalchemy as sa
from fastapi import Query
from pydantic import AfterValidator, Field

from mallbots_chassis.http.answers.paging import Page
from mallbots_chassis.http.auth import Admin
from mallbots_chassis.http.etags import IfMatch, require_match
from mallbots_chassis.http.models import Body, Name, Tagged
from mallbots_chassis.http.router import Router
from mallbots_chassis.mapping import map_to
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.settings import DepotSettings
from mallbots_depot.slots.domain import THE_SCHEDULE, Schedule
from mallbots_depot.slots.publishing import SCHEDULE_PUBLISHER
from mallbots_depot.slots.queries import booked_after, booked_since
from mallbots_depot.tables import SCHEDULES, bookings, shopping_lists
from mallbots_mall.fields import SlotId, SlotView
from mallbots_mall.pickup import DAYS, Slot

router = Router("pickup")

_MOST_SLOTS = 2000

Day = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
TimeOfDay = Annotated[str, Field(pattern=r"^(([01][0-9]|2[0-3]):[0-5][0-9]|24:00)$")]
Stretches = tuple[tuple[TimeOfDay, TimeOfDay], ...]


def _in_order(stretches: Stretches) -> Stretches:
    ordered = tuple(sorted(stretches))
    if any(opening >= closing for opening, closing in ordered):
        raise ValueError("each stretch must close after it opens, by 24:00 at the latest")
    if any(earlier > later for earlier, later in pairwise(chain(*ordered))):
        raise ValueError("two stretches overlap")
    return ordered


class NewSchedule(Body):
    hours: dict[Day, Annotated[Stretches, Field(max_length=8), AfterValidator(_in_order)]] = Field(
        description="On the mall's clock. With none, the mall offers no slots.",
        examples=[{"mon": [["09:00", "18:00"]]}],
    )
    closed_dates: list[date] = Field([], max_length=1000)
    slot_minutes: int = Field(30, strict=True, ge=1, le=1440)
    capacity: int = Field(10, strict=True, ge=0, le=1_000_000, description="Orders in each slot.")
    lead_minutes: int = Field(60, strict=True, ge=0, le=100_000, description="The least notice.")
    place: Name | None = Field(None, description="Where orders are collected. Emails give it.")


class ScheduleView(Tagged):
    hours: dict[str, list[list[str]]]
    closed_dates: list[date]
    slot_minutes: int
    capacity: int
    lead_minutes: int
    place: str | None
    time_zone: str
    stranded_orders: list[str] = Field(
        description="Those not yet collected that keep a slot in which the depot is now closed."
    )


class OfferedSlot(SlotView):
    remaining: int


@router.put("/pickup/schedule")
def set_schedule(
    body: NewSchedule, _: Admin, tx: Transaction, settings: DepotSettings, if_match: IfMatch = None
) -> ScheduleView:
    """Orders that have booked keep their slots."""
    before = SCHEDULES.lock_if_any(tx, THE_SCHEDULE)
    version = before.version if before else 0
    # So `If-Match: "0"` asks that there be none yet.
    require_match(if_match, version)
    hours: dict[str, Stretches] = {day: each for day, each in body.hours.items() if each}
    schedule = map_to(
        Schedule,
        body,
        id=THE_SCHEDULE,
        hours={day: hours[day] for day in DAYS if day in hours},
        closed_dates=sorted(set(body.closed_dates)),
        version=version + 1,
    )
    return _view(tx, SCHEDULE_PUBLISHER.save(tx, schedule), settings)


@router.get("/pickup/schedule")
def get_schedule(_: Admin, tx: Transaction, settings: DepotSettings) -> ScheduleView:
    """A 404 until one is set."""
    return _view(tx, SCHEDULES.read(tx, THE_SCHEDULE), settings)


@router.get("/pickup/slots")
def list_slots(
    tx: Transaction,
    settings: DepotSettings,
    limit: Annotated[int, Query(ge=1, le=_MOST_SLOTS)] = _MOST_SLOTS,
    cursor: Annotated[SlotId | Literal[""], Query(description="The last `next_cursor`.")] = "",
) -> Page[OfferedSlot]:
    """Earliest first, with the full ones. They reach as far ahead as a card hold allows."""
    schedule = SCHEDULES.read_if_any(tx, THE_SCHEDULE)
    if schedule is None:
        return Page(items=[], next_cursor=None)
    offered = schedule.slots(settings.time_zone, tx.now, settings.longest_wait)
    slots = list(islice((slot for slot in offered if slot.id > cursor), limit + 1))
    booked = booked_after(tx, tx.now)
    items = [map_to(OfferedSlot, x, remaining=schedule.remaining(x, booked)) for x in slots[:limit]]
    return Page(items=items, next_cursor=items[-1].id if slots[limit:] else None)


def _view(tx: Transaction, schedule: Schedule, settings: DepotSettings) -> ScheduleView:
    is_collected = sa.exists().where(
        shopping_lists.c.id == bookings.c.id, shopping_lists.c.collected_at.is_not(None)
    )
    query = sa.select(bookings.c.id, bookings.c.slot_id).where(booked_since(tx.now), ~is_collected)
    slots = {row.id: Slot.named(row.slot_id) for row in tx.execute(query.order_by("slot_id", "id"))}
    stranded = [
        order_id
        for order_id, slot in slots.items()
        if slot.ends_at > tx.now and not schedule.is_open_for(slot, settings.time_zone)
    ]
    zone = settings.time_zone.key
    return map_to(ScheduleView, schedule, time_zone=zone, stranded_orders=stranded)
