"""HTTP in."""

from datetime import datetime

import sqlalchemy as sa
from pydantic import Field

from mallbots_chassis.http.auth import Caller
from mallbots_chassis.http.models import View
from mallbots_chassis.http.paging import Page, Paging, matching
from mallbots_chassis.http.router import Router
from mallbots_chassis.storage.columns import Time
from mallbots_chassis.storage.transaction import Transaction
from mallbots_notifications.tables import threads

router = Router("notifications")

_notices = (
    sa.func.jsonb_to_recordset(threads.c.notices)
    .table_valued(
        *(sa.column(name, sa.Text) for name in ("id", "kind", "status", "detail")),
        *(sa.column(name, Time) for name in ("noted_at", "ended_at")),
    )
    .render_derived(with_types=True)
)
_NOTICES = sa.select(threads.c.order_id, threads.c.channel, _notices).join_from(
    threads, _notices, sa.true()
)


class Notification(View):
    id: str = Field(description="An email's Message-ID starts with it.")
    order_id: str
    kind: str = Field(description="approved, ready, rejected, cancelled or refunded")
    channel: str = Field(description="email or sms")
    status: str = Field(description="pending, sent, failed or skipped")
    detail: str | None = Field(description="Why it failed or was skipped.")
    noted_at: datetime
    ended_at: datetime | None


@router.get("/notifications")
def list_notifications(
    caller: Caller, tx: Transaction, paging: Paging, order_id: str | None = None
) -> Page[Notification]:
    """By order, oldest first. Staff see every customer's."""
    customer_id = None if caller.has("staff") else caller.id
    query = _NOTICES.where(*matching(threads, order_id=order_id, customer_id=customer_id))
    by = [threads.c.order_id, _notices.c.noted_at, _notices.c.id]
    return paging.of(tx, query, Notification.model_validate, by=by)
