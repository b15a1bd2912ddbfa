"""What waits on the outside or on a person, gathered from whichever services answer."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import TypeVar

from pydantic import BaseModel

from mallbots_chassis.refusal import Unavailable
from mallbots_console.answers import Discrepancy, Notification, OwedCall, Page, WaitingBag
from mallbots_console.calls import Refused
from mallbots_console.visit import Visit

M = TypeVar("M", bound=BaseModel)

_USUAL_WAIT = timedelta(minutes=1)
# The processor has accepted a pending refund, and a bank may take ten working days over it.
_USUAL_WAIT_FOR_A_BANK = timedelta(days=14)
_MOST_PAGES = 10


@dataclass(frozen=True)
class Owed:
    """A call comes with the name of the service that owes it. The oldest is first."""

    overdue: list[tuple[str, OwedCall]]
    in_time: list[tuple[str, OwedCall]]
    discrepancies: list[Discrepancy]
    notifications: list[Notification]
    bags: list[WaitingBag]

    def of_order(self, order_id: str) -> "Owed":
        return Owed(
            [(service, call) for service, call in self.overdue if call.order_id == order_id],
            [(service, call) for service, call in self.in_time if call.order_id == order_id],
            [each for each in self.discrepancies if each.order_id == order_id],
            [each for each in self.notifications if each.order_id == order_id],
            [each for each in self.bags if each.id == order_id],
        )


async def gather(visit: Visit, services: Sequence[str]) -> Owed:
    async def read(service: str, ask: Callable[[str], Awaitable[Page[M]]]) -> list[M]:
        return await _every(visit, service, ask) if service in services else []

    api = visit.api
    by_service, discrepancies, notifications, bags = await asyncio.gather(
        asyncio.gather(*(read(s, partial(api.owed_calls, s)) for s in services)),
        read("payments", api.discrepancies),
        read("notifications", api.failed_notifications),
        read("payments", api.waiting_bags),
    )
    calls = [(s, call) for s, found in zip(services, by_service, strict=True) for call in found]
    calls.sort(key=lambda each: each[1].since)
    return Owed(
        [(service, call) for service, call in calls if _is_overdue(call)],
        [(service, call) for service, call in calls if not _is_overdue(call)],
        discrepancies,
        # A replica of release 0.1.0 ignores the filter.
        [each for each in notifications if each.status == "failed"],
        bags,
    )


def _is_overdue(call: OwedCall) -> bool:
    age = datetime.now(UTC) - call.since
    if call.kind == "pending_refund":
        return age > _USUAL_WAIT_FOR_A_BANK
    return call.last_error is not None or age > _USUAL_WAIT


async def _every(visit: Visit, service: str, ask: Callable[[str], Awaitable[Page[M]]]) -> list[M]:
    """More than a page, since refunds that are pending as usual can fill the first."""
    found: list[M] = []
    cursor = ""
    try:
        for _ in range(_MOST_PAGES):
            page = await ask(cursor)
            found += page.items
            if page.next_cursor is None:
                return found
            cursor = page.next_cursor
        visit.outages.append(f"The {service} service has more to list: run `mallbots owed`.")
    except Unavailable as outage:
        visit.outages.append(str(outage))
    except Refused as refusal:
        if refusal.status != 404:
            raise
        visit.outages.append(f"The {service} service is too old to list what it owes.")
    return found
