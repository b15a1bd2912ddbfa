"""mallbots owed"""

from functools import partial
from typing import Annotated

import typer

from mallbots_cli import topology
from mallbots_cli.connection import Token, Url, connect
from mallbots_cli.operator import discrepancies, notifications
from mallbots_cli.operator.listing import (
    AsJson,
    ListsByDefault,
    Service,
    Survey,
    for_each,
    require_id_or_all,
)
from mallbots_cli.terminal import print_json, print_table, printable
from mallbots_mall.api.ops import OwedCall
from mallbots_mall.api.owed import Owed, listings
from mallbots_mall.api.payments import WaitingBag
from mallbots_mall.money import format_money

owed = typer.Typer(
    cls=ListsByDefault,
    help="List overdue calls, discrepancies, failed notifications and paid, uncollected orders.",
)


@owed.command("list")
def list_(
    every: Annotated[bool, typer.Option("--all", help="Also the calls not yet overdue.")] = False,
    as_json: AsJson = False,
    url: Url = None,
    token: Token = None,
) -> None:
    """List what waits on the outside or on a person. Exit 1 if a service could not be asked."""
    asked, survey = listings(topology.WITH_DATABASE), Survey()
    with connect(url, token, patience=0) as api:
        answers = survey.ask([(call.service, partial(api.read_all, call)) for call in asked])
    found = Owed.gather(asked, answers)
    calls = found.calls if every else found.overdue
    if as_json:
        print_json(
            {
                "calls": [{"service": service, **call.model_dump()} for service, call in calls],
                "discrepancies": found.discrepancies,
                "failed_notifications": found.notifications,
                "not_handed_over": found.bags,
            }
        )
    else:
        tables = {
            "Owed calls" if every else "Overdue calls": _table(calls),
            "Open discrepancies": discrepancies.table(found.discrepancies),
            "Failed notifications": notifications.table(found.notifications),
            "Paid for, and not handed over": _table_of_bags(found.bags),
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
    require_id_or_all(id_, every)
    with connect(url, token, patience=0) as api:
        if id_ is not None:
            api.retry_owed_call(service, id_)
            print(printable(f"{service} will try {id_} again"))
            return
        overdue = [call.id for call in api.owed_calls(service) if call.is_overdue]
        retried = for_each(overdue, partial(api.retry_owed_call, service))
    print(f"Calls that {service} will try again: {retried:,}")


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
