"""The pickup schedule, and how full its slots are."""

import re

from fastapi import APIRouter, Response

from mallbots_console.visit import Admin
from mallbots_mall.api import depot
from mallbots_mall.pickup import code_of

router = APIRouter(prefix="/ops/pickup")

_DAYS = "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"


@router.get("")
async def show_schedule(visit: Admin) -> Response:
    schedule = await visit.find(depot.schedule())
    return visit.page(
        "pickup.html",
        schedule=schedule,
        days={day[:3].lower(): day for day in _DAYS},
        slots=(await visit.read(depot.slots(), timeout=2)).items,
        stranded={id_: code_of(id_) for id_ in (schedule.stranded_orders if schedule else ())},
    )


@router.post("")
async def set_schedule(visit: Admin) -> Response:
    days = (day[:3].lower() for day in _DAYS)
    schedule = {
        "hours": {day: _stretches(visit.text(day)) for day in days},
        "closed_dates": visit.text("closed_dates").replace(",", " ").split(),
        "place": visit.text("place") or None,
        **{name: visit.number(name) for name in ("slot_minutes", "capacity", "lead_minutes")},
    }
    await visit.send(depot.set_schedule(visit.number("version") or 0, **schedule))
    return visit.back("Saved.")


def _stretches(text: str) -> list[list[str]]:
    """The pairs of times in "9:00-13:00, 14:00-18:00". Depot refuses what is not a pair."""
    return [
        [time.strip().zfill(5) for time in re.split("[-\N{EN DASH}]", stretch)]
        for stretch in text.split(",")
        if stretch.strip()
    ]
