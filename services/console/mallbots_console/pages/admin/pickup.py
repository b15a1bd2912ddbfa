"""The pickup schedule, and how full its slots are."""

import re

from fastapi import APIRouter, Response

from mallbots_console.outcome import Moved
from mallbots_console.visit import Admin
from mallbots_mall.api import depot
from mallbots_mall.pickup import DAYS

router = APIRouter(prefix="/ops/pickup")

_DAY_NAMES = "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"


@router.get("")
async def show_schedule(visit: Admin) -> Response:
    return visit.page(
        "pickup.html",
        schedule=await visit.find(depot.schedule()),
        days=dict(zip(DAYS, _DAY_NAMES, strict=True)),
        slots=(await visit.read(depot.slots(), timeout=2)).items,
    )


@router.post("")
async def set_schedule(visit: Admin) -> Response:
    schedule = {
        "hours": {day: _stretches(visit.text(day)) for day in DAYS},
        "closed_dates": visit.text("closed_dates").replace(",", " ").split(),
        "place": visit.text("place") or None,
        **{name: visit.number(name) for name in ("slot_minutes", "capacity", "lead_minutes")},
    }
    version = visit.number("version") or 0
    await visit.send(depot.set_schedule(version, **schedule))
    return visit.back("Saved.", Moved(of="schedule", before=version, after=version + 1))


def _stretches(text: str) -> list[list[str]]:
    """The pairs of times in "9:00-13:00, 14:00-18:00". Depot refuses what is not a pair."""
    return [
        [time.strip().zfill(5) for time in re.split("[-\N{EN DASH}]", stretch)]
        for stretch in text.split(",")
        if stretch.strip()
    ]
