"""mallbots discrepancies"""

from typing import Annotated, Literal

import typer

from mallbots_cli.connection import Token, Url, connect
from mallbots_cli.operator.listing import AsJson, Id, ListsByDefault
from mallbots_cli.terminal import print_listing, printable
from mallbots_mall.api.payments import Discrepancy
from mallbots_mall.money import format_money

discrepancies = typer.Typer(
    cls=ListsByDefault, help="List where the card processor and the mall disagree; resolve one."
)

Status = Literal["open", "settled", "resolved"]


@discrepancies.command("list")
def list_(
    status: Annotated[
        Status, typer.Option(help="settled: by payments itself. resolved: by a person.")
    ] = "open",
    as_json: AsJson = False,
    url: Url = None,
    token: Token = None,
) -> None:
    """List discrepancies, oldest first."""
    with connect(url, token, patience=0) as api:
        found = api.discrepancies(status)
    print_listing(found, as_json, table(found), f"No {status} discrepancies")


@discrepancies.command()
def resolve(
    id_: Id,
    note: Annotated[str | None, typer.Option(help="What was done about it. It is kept.")] = None,
    waive: Annotated[
        bool,
        typer.Option(
            "--waive", help="Pay the open invoice with what the processor keeps; waive the rest."
        ),
    ] = False,
    url: Url = None,
    token: Token = None,
) -> None:
    """Record that a person has dealt with a discrepancy."""
    with connect(url, token, patience=0) as api:
        found = api.resolve_discrepancy(id_, note, waive=waive)
    print(printable(f"{found.id} is {found.status}"))


def table(found: list[Discrepancy]) -> list[tuple[object, ...]]:
    return [("ID", "KIND", "ORDER", "SINCE", "AMOUNT", "DETAIL"), *map(_row, found)]


def _row(each: Discrepancy) -> tuple[object, ...]:
    amount = format_money(each.amount, each.currency)
    detail = f"{each.detail} Note: {each.note}" if each.note else each.detail
    return each.id, each.kind, each.order_id, each.since, amount, detail
