"""mallbots sagas"""

from itertools import groupby
from typing import Annotated, Literal

import typer

from mallbots_cli.client import Client
from mallbots_cli.connection import Token, Url, connect
from mallbots_cli.failure import Failure
from mallbots_cli.operator.listing import AsJson, ListsByDefault
from mallbots_cli.terminal import (
    abridged,
    print_fields,
    print_json,
    print_listing,
    print_table,
    printable,
)
from mallbots_mall.api.cosec import Saga

sagas = typer.Typer(cls=ListsByDefault, help="List the stuck sagas; show, retry or abort one.")

Id = Annotated[str, typer.Argument(metavar="ID", help="The id of a saga, or of its order.")]
Status = Literal["running", "compensating", "completed", "compensated"]


@sagas.command("list")
def list_(
    status: Annotated[Status | None, typer.Option(help="Only those with this status.")] = None,
    order: Annotated[str | None, typer.Option(help="Only those of this order.")] = None,
    stuck: Annotated[
        bool | None,
        typer.Option("--stuck/--all", help="Default: the stuck, if no filter is given."),
    ] = None,
    as_json: AsJson = False,
    url: Url = None,
    token: Token = None,
) -> None:
    """List sagas, oldest first."""
    if stuck is None:
        stuck = status is None and order is None
    with connect(url, token, patience=0) as api:
        found = api.sagas(order, status=status, stuck=stuck or None)
    heading = ("SAGA", "STATUS", "STARTED", "AWAITING", "ATTEMPTS", "LAST ERROR")
    if_none = "No stuck sagas" if stuck else "No sagas"
    print_listing(found, as_json, [heading, *map(_row, found)], if_none)


@sagas.command()
def show(id_: Id, as_json: AsJson = False, url: Url = None, token: Token = None) -> None:
    """Show a saga with its history, or every saga of an order."""
    with connect(url, token, patience=0) as api:
        found = _find(api, id_)
    if as_json:
        print_json(found)
        return
    for number, saga in enumerate(found):
        if number:
            print()
        _tell(saga)


@sagas.command()
def retry(id_: Id, url: Url = None, token: Token = None) -> None:
    """Send a saga's unanswered commands again now."""
    with connect(url, token, patience=0) as api:
        saga = api.retry_saga(_only(api, id_).id)
    print(printable(f"Sent {', '.join(saga.awaiting)} again for {saga.id}"))


@sagas.command()
def abort(id_: Id, url: Url = None, token: Token = None) -> None:
    """Undo what a saga has done, and reject its order. Only before the pivot."""
    with connect(url, token, patience=0) as api:
        saga = api.abort_saga(_only(api, id_).id)
    print(printable(f"{saga.id} is {saga.status}"))


def _find(api: Client, id_: str) -> list[Saga]:
    saga = api.saga(id_)
    found = [saga] if saga else api.sagas(id_)
    if not found:
        raise Failure(f"{id_!r} is neither a saga nor an order that has one")
    return found


def _only(api: Client, id_: str) -> Saga:
    found = _find(api, id_)
    saga, *others = [saga for saga in found if saga.awaiting] or found[-1:]
    if others:
        names = ", ".join(each.id for each in (saga, *others))
        raise Failure(f"the order has several unfinished sagas, so name one: {names}")
    return saga


def _state(saga: Saga) -> str:
    return f"{saga.status} (stuck)" if saga.stuck else saga.status


def _row(saga: Saga) -> tuple[object, ...]:
    awaiting, error = ",".join(saga.awaiting), abridged(saga.last_error)
    return saga.id, _state(saga), saga.started_at, awaiting, saga.attempts, error


def _tell(saga: Saga) -> None:
    print_fields(
        {
            "Saga": saga.id,
            "Order": saga.order_id,
            "Status": _state(saga),
            "Reason": saga.reason,
            "Awaiting": ", ".join(saga.awaiting),
            "Attempts": saga.attempts,
            "Last error": saga.last_error,
        }
    )
    print()
    history = []
    for (at, kind), group in groupby(saga.history, key=lambda entry: (entry.at, entry.kind)):
        entries = list(group)
        what = "sent together" if kind == "sent" and len(entries) > 1 else kind
        history += [(at, what, entry.command, entry.detail) for entry in entries]
    print_table([("AT", "WHAT", "COMMAND", "DETAIL"), *history])
