"""An order's status changes, as server-sent events."""

from collections.abc import AsyncIterator
from time import monotonic
from typing import Annotated

from fastapi import Header, Request, Response
from fastapi.responses import StreamingResponse
from fastapi.sse import KEEPALIVE_COMMENT, format_sse_event
from pydantic import Field

from mallbots_chassis.http.answers.long_polling import Follower
from mallbots_chassis.http.auth import Caller
from mallbots_chassis.http.models import Id, View
from mallbots_chassis.http.router import Router
from mallbots_chassis.refusal import NotFound, Unavailable
from mallbots_mall.roles import AT_THE_COUNTER
from mallbots_ordering.domain import Order, Status
from mallbots_ordering.settings import OrderingSettings

router = Router("orders")

_ENDS = (Status.COMPLETED, Status.REJECTED, Status.CANCELLED)
# Proxies drop a connection that stays silent.
_PING_EVERY = 15


class EventStream(StreamingResponse):
    """FastAPI's own event stream needs a generator as its route, which cannot answer 404 or 204."""

    media_type = "text/event-stream"


class StatusChange(View):
    id: str
    status: str
    reason: str | None
    version: int


class _Event(View):
    id: str = Field(examples=["2"])
    data: str = Field(examples=['{"id":"...","status":"approved","reason":null,"version":2}'])


@router.get(
    "/orders/{order_id}/events",
    response_class=EventStream,
    responses={
        200: {"content": {EventStream.media_type: {"schema": _Event.model_json_schema()}}},
        204: {"description": "The order has ended, and the caller has seen it end"},
    },
)
async def follow_order(
    order_id: Id,
    caller: Caller,
    request: Request,
    last_event_id: Annotated[int, Header(ge=0, description="The last version seen.")] = 0,
) -> Response:
    """Every status so far, then each new one until the order ends.

    An event's `id` is the order's version, and its data is `{id, status, reason, version}`.
    It waits a few seconds for an order that a checkout has yet to make.
    """
    follower: Follower[Order] = request.app.state.wiring[Follower]
    settings: OrderingSettings = request.app.state.wiring[OrderingSettings]
    so_far = await follower.after(order_id, 0, settings.stream_wait.total_seconds(), caller.id)
    if not so_far:
        follower.must_be_reading()
        raise NotFound("order", order_id)
    caller.must_own(so_far[0].customer_id, "order", order_id, unless=AT_THE_COUNTER)
    if so_far[-1].status in _ENDS and so_far[-1].version <= last_event_id:
        return Response(status_code=204)
    closes_at = monotonic() + settings.stream_lifetime.total_seconds()

    async def events(states: list[Order]) -> AsyncIterator[bytes]:
        latest = states[-1]
        while True:
            unseen = [_event(order) for order in states if order.version > last_event_id]
            yield b"".join(unseen) or KEEPALIVE_COMMENT
            latest = states[-1] if states else latest
            # Closing now and then makes the client come back, with a token that is still good.
            if latest.status in _ENDS or (left := closes_at - monotonic()) <= 0:
                return
            patience = min(left, _PING_EVERY)
            try:
                states = await follower.after(order_id, latest.version, patience, caller.id)
            except Unavailable:
                # Too late for a 503. The client comes back, and is told then.
                return

    unbuffered = {"Cache-Control": "no-cache", "X-Accel-Buffering": "no"}
    return EventStream(events(so_far), headers=unbuffered)


def _event(order: Order) -> bytes:
    change = StatusChange.model_validate(order)
    return format_sse_event(data_str=change.model_dump_json(), id=str(order.version))
