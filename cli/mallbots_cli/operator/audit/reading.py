"""Reading the books: each database in one read-only snapshot, and then the card processor."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import timedelta
from typing import Any

import psycopg
from psycopg.rows import namedtuple_row
from pydantic import SecretStr

from mallbots_cli import topology
from mallbots_cli.databases import DatabaseUrls
from mallbots_cli.failure import Failure
from mallbots_cli.operator.audit.books import QUERIES, Books
from mallbots_cli.operator.audit.card_processor import CardProcessor
from mallbots_cli.operator.audit.queries import changes, payments
from mallbots_cli.operator.audit.rows_on_disk import RowsOnDisk
from mallbots_cli.stack import Stack
from mallbots_mall.marks import Identity, Marks

ROWS_A_PART = 10_000
_HAS_PAYEES = "a store has a payout account"
_IN_THE_BOOKS = "in the books: "


class ClusterSettings(DatabaseUrls):
    """Where the books are, when they are not the local stack's."""

    stripe_url: str = "https://api.stripe.com"
    stripe_key: SecretStr = SecretStr("")


def find_sources() -> tuple[Mapping[str, str], CardProcessor]:
    """The databases and the card processor that the environment names, or the local stack's."""
    settings = ClusterSettings()
    if not settings.database_urls:
        return sources_of(Stack.from_environment())
    processor = CardProcessor(settings.stripe_url, settings.stripe_key.get_secret_value())
    return settings.of_all(), processor


def sources_of(stack: Stack) -> tuple[Mapping[str, str], CardProcessor]:
    if not stack.running:
        raise Failure("the local stack is not running: run `mallbots up`")
    if not stack.is_mall:
        raise Failure("the audit checks the mall's promises, and this stack runs other services")
    payments = stack.environment("payments")
    processor = CardProcessor(payments["MALLBOTS_STRIPE_URL"], payments["MALLBOTS_STRIPE_KEY"])
    return stack.databases, processor


def read_in_parts(
    databases: Mapping[str, str],
    processor: CardProcessor,
    size: int = ROWS_A_PART,
    changed_within: timedelta | None = None,
) -> Iterator[Books]:
    """A part has all the rows that share an id, and an order's holds are with the order."""
    row_types: dict[str, Any] = {}
    on_hold: dict[str, str] = {}
    only = _changed(databases, processor, changed_within) if changed_within else None
    with closing(RowsOnDisk()) as disk:
        for service in _audited(databases):
            with _snapshot(service, databases) as connection:
                for name, query in QUERIES[service].items():
                    row_types[name] = None
                    asked = (
                        query if only is None else f"SELECT * FROM ({query}) q WHERE id = ANY(%s)"
                    )
                    rows = connection.cursor().stream(
                        asked, None if only is None else [list(only)], size=1000
                    )
                    disk.add(name, _by_subject(name, rows, row_types, disk))
                if hold := connection.execute("SELECT cause FROM service_hold").fetchone():
                    on_hold[service] = hold.cause
        _add_holds_and_transfers(processor, _marks(databases), disk, only)
        if only is None and "ledger" in databases:
            _add_transactions(processor, databases, disk)
        for part in disk.parts(size):
            records: dict[str, Any] = {name: {} for name in row_types}
            records |= {"card_holds": [], "card_transfers": [], "card_transactions": []}
            for name, values in part:
                if name in row_types:
                    row = row_types[name]._make(values)
                    records[name][row.id] = row
                else:
                    records[name].append(values)
            yield Books(**records, on_hold=on_hold)


def _audited(databases: Mapping[str, str]) -> list[str]:
    declared = filter(QUERIES.get, topology.WITH_DATABASE)
    return [name for name in declared if name in databases or name not in topology.OPTIONAL]


def _changed(databases: Mapping[str, str], processor: CardProcessor, within: timedelta) -> set[str]:
    """Every id in a message or in an event of the processor's, with its holds and their orders."""
    # By the clock that dated the messages, and not by this machine's.
    with _snapshot("payments", databases) as connection:
        [(since,)] = connection.execute("SELECT now() - %s", [within])
    ids = processor.intents_changed(since)
    for service in _audited(databases):
        with _snapshot(service, databases) as connection:
            ids.update(row.id for row in connection.execute(changes.NAMED_SINCE, [since]))
    with _snapshot("payments", databases) as connection:
        # Twice: from a hold to its order, and from there to that order's other holds.
        for _ in range(2):
            holds = connection.execute(changes.HOLDS_OF, {"ids": list(ids)})
            ids.update(id_ for hold in holds for id_ in hold if id_)
    return ids


def _by_subject(
    name: str, rows: Iterable[Any], row_types: dict[str, Any], disk: RowsOnDisk
) -> Iterator[tuple[str, object]]:
    """Each row with the id that decides its part. A payment goes with its order."""
    for row in rows:
        row_types[name], about = type(row), row.id
        if name == "payments":
            about = row.order_id or row.id
            disk.remember(row.id, about)
            if row.intent_id:
                disk.remember(row.intent_id, row.id)
        elif name == "discrepancies":
            about = disk.recall(row.id) or row.id
        elif name in ("accounts", "payouts"):
            disk.remember(_IN_THE_BOOKS + row.id, True)
            if row.account:
                disk.remember(_HAS_PAYEES, True)
        yield about, tuple(row)


def _marks(databases: Mapping[str, str]) -> Marks:
    with _snapshot("payments", databases) as connection:
        return Marks(Identity(*row) for row in connection.execute(payments.IDENTITIES))


def _add_holds_and_transfers(
    processor: CardProcessor, marks: Marks, disk: RowsOnDisk, only: set[str] | None
) -> None:
    intent_ids = None if only is None else [id_ for id_ in only if id_.startswith("pi_")]
    holds = processor.each_hold(marks, disk.recall, disk.recall, intent_ids)
    disk.add("card_holds", ((disk.recall(h.payment_id) or h.payment_id, h) for h in holds))
    # A mall that makes no transfers needs no key that may list them.
    if disk.recall(_HAS_PAYEES):
        ours = processor.transfers(marks, lambda id_: disk.recall(_IN_THE_BOOKS + id_))
        made = (each for each in ours if only is None or each.payout_id in only)
        disk.add("card_transfers", ((each.payout_id, each) for each in made))


def _add_transactions(
    processor: CardProcessor, databases: Mapping[str, str], disk: RowsOnDisk
) -> None:
    with _snapshot("payments", databases) as connection:
        read = connection.execute(payments.BALANCE_READ).fetchone()
    if read:
        found = processor.transactions(read.currency, read.since)
        disk.add("card_transactions", ((each.id, each) for each in found))


@contextmanager
def _snapshot(service: str, databases: Mapping[str, str]) -> Iterator[psycopg.Connection[Any]]:
    try:
        with psycopg.connect(
            databases[service], row_factory=namedtuple_row, connect_timeout=10
        ) as connection:
            connection.read_only = True
            connection.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
            yield connection
    except psycopg.OperationalError as error:
        raise Failure(f"cannot read the database of {service}: {error}") from None
