"""The routes that list and retry what a service owes."""

from datetime import datetime

import sqlalchemy as sa
from pydantic import Field

from mallbots_chassis.calls.register import OwedRegister
from mallbots_chassis.http.answers.paging import Page, Paging
from mallbots_chassis.http.auth import Admin
from mallbots_chassis.http.models import View
from mallbots_chassis.http.router import Router
from mallbots_chassis.refusal import NotFound
from mallbots_chassis.storage.transaction import Transaction

router = Router("operations")


class OwedCall(View):
    id: str
    kind: str
    order_id: str | None
    about: dict[str, str | None] = Field(description="What else says whose call it is.")
    tries: int
    last_error: str | None
    since: datetime
    next_try_at: datetime


@router.get("/owed-calls")
def list_owed_calls(
    _: Admin, tx: Transaction, paging: Paging, register: OwedRegister
) -> Page[OwedCall]:
    """The calls to the outside that have yet to succeed, oldest first."""
    if (owed := register.listing()) is None:
        return Page(items=[], next_cursor=None)
    return paging.of(tx, sa.select(owed), OwedCall.model_validate, by=[owed.c.since, owed.c.id])


@router.post("/owed-calls/{call_id}/retry")
def retry_owed_call(call_id: str, _: Admin, tx: Transaction, register: OwedRegister) -> OwedCall:
    """Try it now, unless a try may be under way: see `next_try_at`. 404 once it is not owed."""
    if (call := register.retry(tx, call_id)) is None:
        raise NotFound("owed call", call_id)
    return OwedCall.model_validate(call)
