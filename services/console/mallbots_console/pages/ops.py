"""Operations: whether orders are moving, and what to do about those that are not."""

import asyncio
from datetime import UTC, datetime, timedelta
from typing import Literal

from fastapi import APIRouter, Response

from mallbots_chassis.refusal import Unavailable
from mallbots_console import charts, owed, timeline
from mallbots_console.answers import Saga, ServiceStatus
from mallbots_console.calls import Refused
from mallbots_console.visit import Admin, Id, Visit

router = APIRouter(prefix="/ops")

# A service sends a heartbeat every ten seconds.
_STALLED_AFTER = timedelta(seconds=30)
_STUCK_SHOWN = 10
_WAIT_FOR_A_REPLAY = 0.5, 1, 1, 1.5


@router.get("")
async def show_overview(visit: Admin) -> Response:
    services = list(visit.settings.service_urls)
    statuses = await asyncio.gather(*(_status(visit, service) for service in services))
    activity = await visit.optional(visit.api.activity())
    up = [service for service, status in zip(services, statuses, strict=True) if status]
    stuck = await visit.optional(visit.api.stuck_sagas("")) if activity else None
    oldest = stuck.items[:_STUCK_SHOWN] if stuck else None
    return visit.page(
        "ops.html",
        owed=await owed.gather(visit, up),
        services=[
            (s, status, _connector(status)) for s, status in zip(services, statuses, strict=True)
        ],
        charts=charts.of(activity) if activity else None,
        stuck=oldest,
        stuck_count=activity.stuck if activity else 0,
        codes=await _codes_of(visit, oldest or []),
    )


@router.get("/stuck")
async def show_stuck(visit: Admin, cursor: str = "") -> Response:
    stuck = await visit.api.stuck_sagas(cursor)
    return visit.page("stuck.html", stuck=stuck, codes=await _codes_of(visit, stuck.items))


async def _codes_of(visit: Visit, sagas: list[Saga]) -> dict[str, str]:
    """From search, since a saga may be stuck because ordering is down."""
    asked = (visit.optional(visit.api.found_order(s.order_id)) for s in sagas if s.order_id)
    return {order.id: order.code for order in await asyncio.gather(*asked) if order}


@router.get("/orders")
async def find_order(visit: Admin, q: str = "", status: str = "", cursor: str = "") -> Response:
    found = await visit.api.search(q=q, status=status, cursor=cursor)
    return visit.page("ops_orders.html", orders=found, q=q, wanted=status)


@router.get("/orders/{order_id}")
async def show_timeline(visit: Admin, order_id: Id) -> Response:
    """Drawn from whoever answers, since it is needed most when something is down."""
    api, optional = visit.api, visit.optional
    order = await optional(api.order(order_id))
    if order is None and not visit.outages:
        raise Refused.saying(404, "There is no such order.")
    sagas = await optional(api.sagas(order_id=order_id)) or []
    steps = timeline.steps_of(
        (await optional(api.history(order_id)) or []) if order else [],
        sagas,
        await optional(api.refunds(order_id)) or [],
        await optional(api.notifications(order_id)) or [],
    )
    waiting = await owed.gather(visit, ["payments", "notifications"])
    return visit.page(
        "timeline.html",
        order=order,
        sagas=sagas,
        steps=steps,
        lanes=timeline.LANES,
        owed=waiting.of_order(order_id),
    )


@router.post("/sagas/{saga_id}/retry")
async def retry_saga(visit: Admin, saga_id: Id) -> Response:
    await visit.api.retry_saga(saga_id)
    return visit.back("The unanswered commands are sent again.")


@router.post("/sagas/{saga_id}/abort")
async def abort_saga(visit: Admin, saga_id: Id) -> Response:
    await visit.api.abort_saga(saga_id)
    return visit.back("The saga is turning back.")


@router.get("/dead-letters")
async def show_dead_letters(
    visit: Admin, status: Literal["dead", "parked", "archived"] = "dead"
) -> Response:
    services = list(visit.settings.service_urls)
    pages = await asyncio.gather(
        *(visit.optional(visit.api.dead_letters(s, status)) for s in services)
    )
    found = {s: page for s, page in zip(services, pages, strict=True) if page and page.items}
    return visit.page("dead_letters.html", found=found, wanted=status)


@router.post("/dead-letters/{service}/{letter_id}/replay")
async def replay(visit: Admin, service: str, letter_id: Id) -> Response:
    await visit.api.replay(_known(visit, service), letter_id)
    for pause in _WAIT_FOR_A_REPLAY:
        await asyncio.sleep(pause)
        letter = await visit.api.dead_letter(service, letter_id)
        if letter.status == "resolved":
            return visit.back("The replay worked.")
        if letter.attempts:
            return visit.go(f"/ops/dead-letters?status={letter.status}", "The replay failed too.")
    return visit.go("/ops/dead-letters?status=parked", "It has not been tried again yet.")


@router.post("/dead-letters/{service}/{letter_id}/archive")
async def archive(visit: Admin, service: str, letter_id: Id) -> Response:
    await visit.api.archive(_known(visit, service), letter_id, visit.text("reason"))
    return visit.back("It is archived.")


@router.get("/owed")
async def show_owed(visit: Admin) -> Response:
    return visit.page("owed.html", owed=await owed.gather(visit, list(visit.settings.service_urls)))


@router.post("/owed-calls/{service}/retry")
async def retry_call(visit: Admin, service: str) -> Response:
    await visit.api.retry_call(_known(visit, service), _id_in_form(visit))
    return visit.back("It is being tried again. It stays listed until it succeeds.")


@router.post("/discrepancies/resolve")
async def resolve(visit: Admin) -> Response:
    waive = "waive" in visit.form
    await visit.api.resolve(_id_in_form(visit), visit.text("note") or None, waive)
    return visit.back("The rest is waived, and the invoice paid." if waive else "It is resolved.")


@router.post("/notifications/{notification_id}/resend")
async def resend(visit: Admin, notification_id: Id) -> Response:
    await visit.api.resend(notification_id)
    return visit.back("It is being sent again. If it fails again, it comes back here.")


@router.post("/notifications/{notification_id}/dismiss")
async def dismiss(visit: Admin, notification_id: Id) -> Response:
    await visit.api.dismiss(notification_id)
    return visit.back("It is dismissed.")


async def _status(visit: Visit, service: str) -> ServiceStatus | None:
    try:
        return await visit.api.status(service)
    except Unavailable:
        return None


def _connector(status: ServiceStatus | None) -> str:
    """By what has come through, since a stalled connector still says RUNNING."""
    if status is None:
        return "unknown"
    if status.on_hold:
        return "waiting"
    if status.slot is None or status.slot.wal_status == "lost":
        return "slot lost"
    if not status.slot.active:
        return "disconnected"
    through = status.delivered_through
    return "delivering" if through and datetime.now(UTC) - through < _STALLED_AFTER else "stalled"


def _known(visit: Visit, service: str) -> str:
    if service not in visit.settings.service_urls:
        raise Refused.saying(404, "There is no such service.")
    return service


def _id_in_form(visit: Visit) -> str:
    """For an id that may hold punctuation. Dots alone would be read as a step up the path."""
    if not visit.text("id").strip("./"):
        raise Refused.saying(422, "The form names nothing to act on.")
    return visit.text("id")
