"""mallbots audit"""

import json
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field, replace
from datetime import timedelta
from functools import partial
from typing import Annotated

import typer

from mallbots_cli.failure import Failure
from mallbots_cli.operator.audit import promises
from mallbots_cli.operator.audit.books import EXEMPT, Books, undeclared
from mallbots_cli.operator.audit.promises import Breach
from mallbots_cli.operator.audit.reading import find_sources, read_in_parts

Reader = Callable[[], Iterable[Books]]


@dataclass(frozen=True)
class Report:
    orders: dict[str, int]
    takings: int
    waiting: dict[str, int]
    breaches: list[Breach]
    lost_in_disputes: int = 0
    # The services that were not read: those declared exempt, with the reason, and the rest.
    exempt: dict[str, str] = field(default_factory=dict)
    undeclared: list[str] = field(default_factory=list)


def audit(
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    wait: Annotated[
        float, typer.Option(min=0, help="Seconds that a disagreement must last to be a breach.")
    ] = 30,
    changed_within: Annotated[
        float,
        typer.Option(min=0, max=144, metavar="HOURS", help="Check only what has changed lately."),
    ] = 0,
) -> None:
    """Check the promises across the services and the card processor. Exit 1 on a breach."""
    report = examine(_reader(timedelta(hours=changed_within)), wait)
    if as_json:
        print(json.dumps(asdict(report), indent=2))
    else:
        _tell(report)
    if report.undeclared:
        raise Failure(
            f"the audit is incomplete: it has no part for {', '.join(report.undeclared)}. Add "
            "one to QUERIES in mallbots_cli/operator/audit/books.py, or a reason to EXEMPT there"
        )
    raise typer.Exit(1 if report.breaches else 0)


def examine(read: Reader, wait: float) -> Report:
    """The books are not read at one instant and messages take time, so only what lasts counts."""
    report = _look(read())
    found, deadline = set(report.breaches), time.monotonic() + wait
    if found and wait:
        print(f"Watching {len(found):,} disagreements for up to {wait:g} s ...", file=sys.stderr)
    while found and time.monotonic() < deadline:
        time.sleep(1)
        report = _look(read())
        found &= set(report.breaches)
    return replace(report, breaches=sorted(found), exempt=dict(EXEMPT), undeclared=undeclared())


def _look(parts: Iterable[Books]) -> Report:
    orders: Counter[str] = Counter()
    waiting: Counter[str] = Counter()
    takings, lost, found = 0, 0, set()
    for books in parts:
        orders.update(order.status for order in books.orders.values())
        waiting.update(promises.waiting(books))
        takings += sum(hold.kept for hold in books.card_holds)
        lost += sum(hold.lost for hold in books.card_holds)
        found |= promises.breaches(books)
    return Report(dict(orders), takings, dict(waiting), list(found), lost)


def _reader(changed_within: timedelta) -> Reader:
    return partial(read_in_parts, *find_sources(), changed_within=changed_within)


def _tell(report: Report) -> None:
    orders = ", ".join(f"{count:,} {status}" for status, count in sorted(report.orders.items()))
    waiting = [f"{n:,} {what.replace('_', ' ')}" for what, n in report.waiting.items() if n]
    print(f"Orders    {orders or 'none'}")
    print(f"Takings   {report.takings:,} minor units, by the card processor's ledger")
    if report.lost_in_disputes:
        print(f"Disputes  {report.lost_in_disputes:,} minor units lost, and not in the takings")
    print(f"Waiting   {', '.join(waiting) or 'nothing'}")
    for service, reason in report.exempt.items():
        print(f"Exempt    {service}: {reason}")
    print(f"Breaches  {len(report.breaches) or 'none'}")
    for breach in report.breaches:
        print(f"  promise {breach.promise}: {breach.subject} {breach.detail}")
