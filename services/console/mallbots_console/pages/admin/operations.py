"""Operations: whether orders are moving, and what to do about those that are not."""

import asyncio
from datetime import UTC, datetime, timedelta
from typing import Literal

from fastapi import APIRouter, Response

from mallbots_chassis.refusal import Unavailable
from mallbots_console.calls import Refused
from mallbots_console.pages.admin import charts, owed, timeline
from mallbots_console.visit import Admin, Id, Visit
from mallbots_mall.api import cosec, notifications, ops, ordering, payments, search
from mallbots_mall.api.ops import ServiceStatus

router = APIRouter(prefix="/ops")

# A service sends a heartbeat every ten seconds.
_STALLED_AFTER = timedelta(seconds=30)
_STUCK_SHOWN = 10
_WAIT_FOR_A_REPLAY = 0.5, 1, 1, 1.5


@router.get("")
async def show_overview(visit: Admin) -> Response:
    services = list(visit.settings.service_urls)
    statuses = await asyncio.gather(*(_status(visit, service) for service in services))
    activity = await visit.optional(visit.read(cosec.activity()))
    up = [service for service, status in zip(services, statuses, strict=True) if status]
    stuck = await visit.optional(visit.read_page(cosec.sagas(stuck=True))) if activity else None
    waiting = await owed.gather(visit, [each for each in up if each not in owed.NEVER_OWING])
    return visit.page(
        "ops.html",
        owed=waiting,
        names=await owed.names_for(visit, waiting),
        services=[
            (s, status, _connector(status)) for s, status in zip(services, statuses, strict=True)
        ],
        charts=charts.ActivityCharts(activity) if activity else None,
        stuck=stuck.items[:_STUCK_SHOWN] if stuck else None,
        stuck_count=activity.stuck if activity else 0,
    )


@router.get("/stuck")
async def show_stuck(visit: Admin, cursor: str = "") -> Response:
    stuck = await visit.read_page(cosec.sagas(stuck=True), cursor)
    return visit.page("stuck.html", stuck=stuck)


@router.get("/orders")
async def find_order(visit: Admin, q: str = "", status: str = "", cursor: str = "") -> Response:
    found = await visit.read_page(search.orders(q=q, status=status), cursor)
    return visit.page("ops_orders.html", orders=found, q=q, wanted=status)


@router.get("/orders/{order_id}")
async def show_timeline(visit: Admin, order_id: Id) -> Response:
    """Drawn from whoever answers, since it is needed most when something is down."""
    order = await visit.optional(visit.find(ordering.order(order_id)))
    if order is None and not visit.outages:
        raise Refused.saying(404, "There is no such order.")
    sagas = await visit.optional(visit.read_all(cosec.sagas(order_id))) or []
    events = await visit.optional(visit.read_all(ordering.history(order_id))) if order else []
    refunds = await visit.optional(visit.find(payments.refunds(order_id).page()))
    notices = await visit.optional(visit.read_all(notifications.of_order(order_id))) or []
    steps = timeline.steps_of(events or [], sagas, refunds.items if refunds else [], notices)
    waiting = (await owed.gather(visit, ["payments", "notifications"])).of_order(order_id)
    return visit.page(
        "timeline.html",
        order_id=order_id,
        order=order,
        sagas=sagas,
        steps=steps,
        lanes=timeline.LANES,
        owed=waiting,
        names=await owed.names_for(visit, waiting),
    )


@router.post("/sagas/{saga_id}/retry")
async def retry_saga(visit: Admin, saga_id: Id) -> Response:
    await visit.send(cosec.retry_saga(saga_id))
    return visit.back("The unanswered commands are sent again.")


@router.post("/sagas/{saga_id}/abort")
async def abort_saga(visit: Admin, saga_id: Id) -> Response:
    await visit.send(cosec.abort_saga(saga_id))
    return visit.back("The saga is turning back.")


@router.get("/dead-letters")
async def show_dead_letters(
    visit: Admin, status: Literal["dead", "parked", "archived"] = "dead"
) -> Response:
    services = list(visit.settings.service_urls)
    pages = await asyncio.gather(
        *(visit.optional(visit.read(ops.dead_letters(s, status))) for s in services)
    )
    found = {s: page for s, page in zip(services, pages, strict=True) if page and page.items}
    silent = [s for s, page in zip(services, pages, strict=True) if page is None]
    return visit.page("dead_letters.html", found=found, silent=silent, wanted=status)


@router.post("/dead-letters/{service}/{letter_id}/replay")
async def replay(visit: Admin, service: str, letter_id: Id) -> Response:
    await visit.send(ops.replay(service, letter_id))
    for pause in _WAIT_FOR_A_REPLAY:
        await asyncio.sleep(pause)
        letter = await visit.read(ops.dead_letter(service, letter_id))
        if letter.status == "resolved":
            return visit.back("The replay worked.")
        if letter.attempts:
            return visit.warn(f"/ops/dead-letters?status={letter.status}", "The replay failed too.")
    return visit.warn("/ops/dead-letters?status=parked", "It has not been tried again yet.")


@router.post("/dead-letters/{service}/{letter_id}/archive")
async def archive(visit: Admin, service: str, letter_id: Id) -> Response:
    await visit.send(ops.archive(service, letter_id, visit.text("reason")))
    return visit.back("It is archived.")


@router.get("/owed")
async def show_owed(visit: Admin) -> Response:
    waiting = await owed.gather(visit, list(visit.settings.service_urls))
    return visit.page("owed.html", owed=waiting, names=await owed.names_for(visit, waiting))


@router.post("/owed-calls/{service}/retry")
async def retry_call(visit: Admin, service: str) -> Response:
    await visit.send(ops.retry_call(service, visit.text("id")))
    return visit.back("It is being tried again. It stays listed until it succeeds.")


@router.post("/discrepancies/resolve")
async def resolve(visit: Admin) -> Response:
    waive, note, shown = "waive" in visit.form, visit.text("note") or None, visit.number("amount")
    await visit.send(payments.resolve(visit.text("id"), note, waive=waive, expected_amount=shown))
    if not waive:
        return visit.back("It is resolved.")
    # One that has ended meanwhile is answered with success too, and nothing is waived.
    invoice = await visit.read(payments.invoice(visit.text("order_id")))
    if not invoice.not_charged:
        return visit.warn(visit.form_page, "Nothing was waived: it had ended already.")
    return visit.back("The rest is waived, and the invoice paid.")


@router.post("/notifications/{notification_id}/resend")
async def resend(visit: Admin, notification_id: Id) -> Response:
    await visit.send(notifications.resend(notification_id))
    return visit.back("It is being sent again. If it fails again, it comes back here.")


@router.post("/notifications/{notification_id}/dismiss")
async def dismiss(visit: Admin, notification_id: Id) -> Response:
    await visit.send(notifications.dismiss(notification_id))
    return visit.back("It is dismissed.")


async def _status(visit: Visit, service: str) -> ServiceStatus | None:
    try:
        return await visit.read(ops.status(service), timeout=5)
    except Unavailable:
        return None


def _connector(status: ServiceStatus | None) -> str:
    """Its connector's state, judged by heartbeats, since a stalled one still says RUNNING."""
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
