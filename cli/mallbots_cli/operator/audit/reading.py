"""Reading the books: each database in one read-only snapshot, and then the card processor."""

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import timedelta
from typing import Any

import psycopg
from psycopg.rows import namedtuple_row

from mallbots_cli import topology
from mallbots_cli.failure import Failure
from mallbots_cli.operator.audit import sql
from mallbots_cli.operator.audit.books import QUERIES, Books
from mallbots_cli.operator.audit.ledger import Ledger
from mallbots_cli.operator.audit.spool import Spool

ROWS_A_PART = 10_000
_HAS_PAYEES = "a store has a payout account"


def read_books(databases: Mapping[str, str], ledger: Ledger) -> Books:
    """All of them at once, which suits only a small mall."""
    [whole] = read_in_parts(databases, ledger, math.inf)
    return whole


def read_in_parts(
    databases: Mapping[str, str],
    ledger: Ledger,
    size: float = ROWS_A_PART,
    changed_within: timedelta | None = None,
) -> Iterator[Books]:
    """A part has all the rows that share an id, and an order's holds are with the order."""
    kinds: dict[str, Any] = {}
    on_hold: dict[str, str] = {}
    only = _changed(databases, ledger, changed_within) if changed_within else None
    with closing(Spool()) as spool:
        for service in _audited(databases):
            with _snapshot(service, databases) as connection:
                for name, query in QUERIES[service].items():
                    kinds[name] = None
                    asked = (
                        query if only is None else f"SELECT * FROM ({query}) q WHERE id = ANY(%s)"
                    )
                    rows = connection.cursor().stream(
                        asked, None if only is None else [list(only)], size=1000
                    )
                    spool.add(name, _filed(name, rows, kinds, spool))
                if hold := connection.execute(sql.HOLD).fetchone():
                    on_hold[service] = hold.cause
        _add_the_processors(ledger, spool, only)
        for part in spool.parts(size):
            records: dict[str, Any] = {name: {} for name in kinds}
            records |= {"card_holds": [], "card_transfers": []}
            for name, values in part:
                if name in kinds:
                    row = kinds[name]._make(values)
                    records[name][row.id] = row
                else:
                    records[name].append(values)
            yield Books(**records, on_hold=on_hold)


def _audited(databases: Mapping[str, str]) -> list[str]:
    declared = filter(QUERIES.get, topology.WITH_DATABASE)
    return [name for name in declared if name in databases or name not in topology.OPTIONAL]


def _changed(databases: Mapping[str, str], ledger: Ledger, within: timedelta) -> set[str]:
    """Every id in a message or in an event of the processor's, with its holds and their orders."""
    # By the clock that dated the messages, and not by this machine's.
    with _snapshot("payments", databases) as connection:
        [(since,)] = connection.execute("SELECT now() - %s", [within])
    ids = ledger.intents_changed(since)
    for service in _audited(databases):
        with _snapshot(service, databases) as connection:
            ids.update(row.id for row in connection.execute(sql.NAMED_SINCE, [since]))
    with _snapshot("payments", databases) as connection:
        # Twice: from a hold to its order, and from there to that order's other holds.
        for _ in range(2):
            holds = connection.execute(sql.HOLDS_OF, {"ids": list(ids)})
            ids.update(id_ for hold in holds for id_ in hold if id_)
    return ids


def _filed(
    name: str, rows: Iterable[Any], kinds: dict[str, Any], spool: Spool
) -> Iterator[tuple[str, object]]:
    for row in rows:
        kinds[name], about = type(row), row.id
        if name == "payments":
            about = row.order_id or row.id
            spool.note(row.id, about)
            if row.intent_id:
                spool.note(row.intent_id, row.id)
        elif name == "discrepancies":
            about = spool.noted(row.id) or row.id
        elif name in ("accounts", "payouts") and row.account:
            spool.note(_HAS_PAYEES, True)
        yield about, tuple(row)


def _add_the_processors(ledger: Ledger, spool: Spool, only: set[str] | None) -> None:
    intent_ids = None if only is None else [id_ for id_ in only if id_.startswith("pi_")]
    holds = ledger.each_hold(spool.noted, intent_ids)
    spool.add("card_holds", ((spool.noted(h.payment_id) or h.payment_id, h) for h in holds))
    # A mall that makes no transfers needs no key that may list them.
    if spool.noted(_HAS_PAYEES):
        made = (each for each in ledger.transfers() if only is None or each.payout_id in only)
        spool.add("card_transfers", ((each.payout_id, each) for each in made))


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
