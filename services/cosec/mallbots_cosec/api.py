"""HTTP in: an operator's view of the sagas."""

from datetime import datetime
from typing import Annotated

import sqlalchemy as sa
from fastapi import Query
from pydantic import Field

from mallbots_chassis.http.answers.paging import Page, Paging, matching
from mallbots_chassis.http.auth import Admin
from mallbots_chassis.http.models import View
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import Router
from mallbots_chassis.mapping import map_to
from mallbots_chassis.sagas.rules import Finished, PastThePivot
from mallbots_chassis.sagas.saga import Direction, Status
from mallbots_chassis.storage.transaction import Transaction
from mallbots_cosec.queries import Activity, recent_activity
from mallbots_cosec.settings import CosecSettings
from mallbots_cosec.tables import SAGAS, OrderSaga

router = Router("sagas")

# By saga and command: the service that gets the command, and whether it undoes a step.
_COMMANDS = {
    (plan.name, command.__name__): (command.topic.split(".")[1], move.direction is Direction.UNDO)
    for plan in SAGAS.plans.values()
    for move, commands in plan.commands.items()
    for command in commands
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
    order_id: str = Field(description="Empty for a payout.")
    status: str
    stuck: bool = Field(description="A command has gone unanswered, and is being sent again.")
    step: int = Field(description="Commands that are sent together count as one step.")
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
    rows, sagas = SAGAS.rows, SAGAS.rows.table
    query = rows.select.where(*matching(sagas, order_id=order_id, status=status, stuck=stuck))
    page = paging.of(
        tx, query, lambda row: _view(rows.parse(row)), by=[sagas.c.started_at, sagas.c.id]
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
    return _whole(tx, SAGAS.rows.read(tx, saga_id))


@router.post("/sagas/{saga_id}/retry", responses=refuses(Finished))
def retry_saga(saga_id: str, _: Admin, tx: Transaction, settings: CosecSettings) -> SagaView:
    """Send the unanswered commands again now."""
    return _whole(tx, SAGAS.retry(tx, settings, saga_id))


@router.post("/sagas/{saga_id}/abort", responses=refuses(PastThePivot))
def abort_saga(saga_id: str, _: Admin, tx: Transaction, settings: CosecSettings) -> SagaView:
    """Undo what was done, and reject the order. Only before the pivot."""
    return _whole(tx, SAGAS.abort(tx, settings, saga_id))


def _whole(tx: Transaction, saga: OrderSaga) -> SagaView:
    view = _view(saga)
    _add_history(tx, [view])
    return view


def _view(saga: OrderSaga) -> SagaView:
    plan = SAGAS.plan_of(saga)
    step = plan.stages.index(plan.stage_of(saga.step))
    awaiting = [plan.command_type(saga, move).__name__ for move in saga.awaiting]
    return map_to(SagaView, saga, step=step, awaiting=awaiting, history=[])


def _add_history(tx: Transaction, views: list[SagaView]) -> None:
    by_id, history = {view.id: view for view in views}, SAGAS.history
    entries = sa.select(history).where(history.c.saga_id.in_(by_id)).order_by(history.c.position)
    for row in tx.execute(entries):
        view = by_id[row.saga_id]
        service, compensation = _COMMANDS.get((view.name, row.command), (None, False))
        view.history.append(map_to(Entry, row, service=service, compensation=compensation))
