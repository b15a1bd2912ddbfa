"""HTTP in: an operator's view of the sagas."""

from datetime import datetime
from typing import Annotated

import sqlalchemy as sa
from fastapi import Query
from pydantic import Field

from mallbots_chassis.http.auth import Admin
from mallbots_chassis.http.models import View
from mallbots_chassis.http.paging import Page, Paging, matching
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import Router
from mallbots_chassis.storage.transaction import Transaction
from mallbots_cosec.domain import Finished, PastThePivot, Saga, Status
from mallbots_cosec.queries import Activity, recent_activity
from mallbots_cosec.runner import Runner
from mallbots_cosec.sagas import PLANS, plan_of
from mallbots_cosec.settings import CosecSettings
from mallbots_cosec.tables import SAGAS, history, sagas

router = Router("sagas")

_COMMANDS = {
    (plan.name, command.__name__): (command.topic.split(".")[1], command is step.undo)
    for plan in PLANS.values()
    for step in plan.steps
    for command in (step.do, step.undo)
    if command
}


class Entry(View):
    at: datetime
    kind: str = Field(
        description="sent, succeeded, refused, ignored, timed_out, retried or aborted"
    )
    command: str | None
    service: str | None = Field(description="Whose command it is.")
    compensation: bool
    detail: str | None


class SagaView(View):
    id: str
    name: str
    order_id: str
    status: str
    stuck: bool = Field(description="A command has gone unanswered, and is being sent again.")
    step: int
    awaiting: list[str] = Field(description="The commands that are sent and not answered.")
    attempts: int
    reason: str | None
    last_error: str | None
    started_at: datetime
    due_at: datetime | None
    finished_at: datetime | None
    history: list[Entry]


@router.get("/sagas")
def list_sagas(
    _: Admin,
    tx: Transaction,
    paging: Paging,
    order_id: str | None = None,
    status: Status | None = None,
    stuck: bool | None = None,
) -> Page[SagaView]:
    """Oldest first."""
    query = SAGAS.select.where(*matching(sagas, order_id=order_id, status=status, stuck=stuck))
    page = paging.of(
        tx, query, lambda row: _view(SAGAS.parse(row)), by=[sagas.c.started_at, sagas.c.id]
    )
    _add_history(tx, page.items)
    return page


@router.get("/sagas/activity")
def get_activity(
    _: Admin, tx: Transaction, interval_seconds: Annotated[int, Query(ge=1, le=3600)] = 15
) -> Activity:
    """The orders of the last 60 intervals, by when their saga started."""
    return recent_activity(tx, interval_seconds)


@router.get("/sagas/{saga_id}")
def get_saga(saga_id: str, _: Admin, tx: Transaction) -> SagaView:
    return _whole(tx, saga_id)


@router.post("/sagas/{saga_id}/retry", responses=refuses(Finished))
def retry_saga(saga_id: str, _: Admin, tx: Transaction, settings: CosecSettings) -> SagaView:
    """Send the unanswered commands again now."""
    Runner(tx, settings).retry(SAGAS.lock(tx, saga_id))
    return _whole(tx, saga_id)


@router.post("/sagas/{saga_id}/abort", responses=refuses(PastThePivot))
def abort_saga(saga_id: str, _: Admin, tx: Transaction, settings: CosecSettings) -> SagaView:
    """Undo what was done, and reject the order. Only before the pivot."""
    Runner(tx, settings).abort(SAGAS.lock(tx, saga_id))
    return _whole(tx, saga_id)


def _whole(tx: Transaction, saga_id: str) -> SagaView:
    tx.flush()
    view = _view(SAGAS.read(tx, saga_id))
    _add_history(tx, [view])
    return view


def _view(saga: Saga) -> SagaView:
    awaiting = [plan_of(saga).command(move).__name__ for move in saga.awaiting]
    return SagaView(**vars(saga), awaiting=awaiting, history=[])


def _add_history(tx: Transaction, views: list[SagaView]) -> None:
    by_id = {view.id: view for view in views}
    entries = sa.select(history).where(history.c.saga_id.in_(by_id)).order_by(history.c.position)
    for row in tx.execute(entries):
        view = by_id[row.saga_id]
        service, compensation = _COMMANDS.get((view.name, row.command), (None, False))
        view.history.append(Entry(**row._asdict(), service=service, compensation=compensation))
