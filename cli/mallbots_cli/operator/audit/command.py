"""mallbots audit"""

import json
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer
from pydantic import SecretStr

from mallbots_cli.databases import DatabaseUrls
from mallbots_cli.failure import Failure
from mallbots_cli.operator.audit import promises
from mallbots_cli.operator.audit.books import EXEMPT, Books, undeclared
from mallbots_cli.operator.audit.promises import Breach
from mallbots_cli.operator.audit.reading import read_books, read_in_parts
from mallbots_cli.stack import Stack

if TYPE_CHECKING:
    from mallbots_cli.operator.audit.card_processor import CardProcessor

Reader = Callable[[], Books | Iterable[Books]]


class ClusterSettings(DatabaseUrls):
    """Where the books are, when they are not the local stack's."""

    stripe_url: str = "https://api.stripe.com"
    stripe_key: SecretStr = SecretStr("")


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
    report = examine(partial(_reader(), changed_within=timedelta(hours=changed_within)), wait)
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


def _look(parts: Books | Iterable[Books]) -> Report:
    orders: Counter[str] = Counter()
    waiting: Counter[str] = Counter()
    takings, lost, found = 0, 0, set()
    for books in [parts] if isinstance(parts, Books) else parts:
        orders.update(order.status for order in books.orders.values())
        waiting.update(promises.waiting(books))
        takings += sum(hold.kept for hold in books.card_holds)
        lost += sum(hold.lost for hold in books.card_holds)
        found |= promises.breaches(books)
    return Report(dict(orders), takings, dict(waiting), list(found), lost)


def books_of(stack: Stack) -> Callable[[], Books]:
    return partial(read_books, *sources_of(stack))


def sources_of(stack: Stack) -> tuple[Mapping[str, str], "CardProcessor"]:
    if not stack.running:
        raise Failure("the local stack is not running: run `mallbots up`")
    if not stack.is_mall:
        raise Failure("the audit checks the mall's promises, and this stack runs other services")
    payments = stack.environment("payments")
    return stack.databases, _card_processor(
        payments["MALLBOTS_STRIPE_URL"], payments["MALLBOTS_STRIPE_KEY"]
    )


def _reader() -> Callable[..., Iterable[Books]]:
    settings = ClusterSettings()
    if not settings.database_urls:
        return partial(read_in_parts, *sources_of(Stack.from_environment()))
    processor = _card_processor(settings.stripe_url, settings.stripe_key.get_secret_value())
    return partial(read_in_parts, settings.of_all(), processor)


def _card_processor(url: str, key: str) -> "CardProcessor":
    # Stripe's library is slow to load, and `mallbots --help` imports every command.
    from mallbots_cli.operator.audit.card_processor import CardProcessor

    return CardProcessor(url, key)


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
