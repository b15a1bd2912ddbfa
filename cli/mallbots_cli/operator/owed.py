"""mallbots owed"""

from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Annotated

import typer

from mallbots_cli import topology
from mallbots_cli.answers import OwedCall, WaitingBag
from mallbots_cli.connection import Token, Url, connect
from mallbots_cli.operator import discrepancies, notifications
from mallbots_cli.operator.listing import AsJson, ListsByDefault, Service, Survey, for_each
from mallbots_cli.terminal import print_json, print_table, printable
from mallbots_mall.money import format_money

owed = typer.Typer(
    cls=ListsByDefault,
    help="List overdue calls, discrepancies, failed notifications and paid, uncollected orders.",
)

_USUAL_WAIT = timedelta(minutes=1)
# The processor has accepted a pending refund, and a bank may take ten working days over it.
_USUAL_WAIT_FOR_A_BANK = timedelta(days=14)


@owed.command("list")
def list_(
    every: Annotated[bool, typer.Option("--all", help="Also the calls not yet overdue.")] = False,
    as_json: AsJson = False,
    url: Url = None,
    token: Token = None,
) -> None:
    """List what waits on the outside or on a person. Exit 1 if a service could not be asked."""
    with connect(url, token, patience=0) as api, Survey() as survey:
        asked = {s: survey.ask(s, partial(api.owed_calls, s)) for s in topology.WITH_DATABASE}
        unresolved = survey.ask("payments", partial(api.discrepancies, "open"))
        failed = survey.ask("notifications", api.failed_notifications)
        bags = survey.ask("payments", api.waiting_bags)
    calls = [
        (service, call)
        for service, answer in asked.items()
        for call in answer.result()
        if every or _is_overdue(call)
    ]
    if as_json:
        print_json(
            {
                "calls": [{"service": service, **call.model_dump()} for service, call in calls],
                "discrepancies": unresolved.result(),
                "failed_notifications": failed.result(),
                "not_handed_over": bags.result(),
            }
        )
    else:
        tables = {
            "Owed calls" if every else "Overdue calls": _table(calls),
            "Open discrepancies": discrepancies.table(unresolved.result()),
            "Failed notifications": notifications.table(failed.result()),
            "Paid for, and not handed over": _table_of_bags(bags.result()),
        }
        filled = [(title, rows) for title, rows in tables.items() if rows[1:]]
        for number, (title, rows) in enumerate(filled):
            print(f"\n{title}" if number else title)
            print_table(rows)
        if not filled and survey.is_complete:
            print("Nothing is owed" if every else "Nothing is overdue")
    survey.fail_if_incomplete()


@owed.command()
def retry(
    service: Service,
    id_: Annotated[str | None, typer.Argument(metavar="[ID]")] = None,
    every: Annotated[bool, typer.Option("--all", help="Every overdue call of it.")] = False,
    url: Url = None,
    token: Token = None,
) -> None:
    """Have a service make a call now, without waiting out its backoff."""
    if every == (id_ is not None):
        raise typer.BadParameter("give either an ID or --all")
    with connect(url, token, patience=0) as api:
        if id_ is not None:
            api.retry_owed_call(service, id_)
            print(printable(f"{service} will try {id_} again"))
            return
        overdue = [call.id for call in api.owed_calls(service) if _is_overdue(call)]
        retried = for_each(overdue, partial(api.retry_owed_call, service))
    print(f"Calls that {service} will try again: {retried:,}")


def _is_overdue(call: OwedCall) -> bool:
    age = datetime.now(UTC) - call.since
    if call.kind == "pending_refund":
        return age > _USUAL_WAIT_FOR_A_BANK
    return call.last_error is not None or age > _USUAL_WAIT


def _table(calls: list[tuple[str, OwedCall]]) -> list[tuple[object, ...]]:
    heading = ("SERVICE", "ID", "KIND", "ORDER", "SINCE", "TRIES", "LAST ERROR")
    return [heading] + [
        (service, call.id, call.kind, call.order_id, call.since, call.tries, call.last_error)
        for service, call in calls
    ]


def _table_of_bags(bags: list[WaitingBag]) -> list[tuple[object, ...]]:
    return [
        ("ORDER", "AMOUNT", "PAID", "REFUNDED AFTER"),
        *((b.id, format_money(b.amount, b.currency), b.paid_at, b.collect_by) for b in bags),
    ]
