"""What each service has on record, read straight from its database in one read-only snapshot."""

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from typing import Any

import psycopg
from psycopg.rows import namedtuple_row

from mallbots_cli import topology
from mallbots_cli.failure import Failure
from mallbots_cli.operator.audit import accounts, sql
from mallbots_cli.operator.audit.ledger import CardHold, CardTransfer, Ledger
from mallbots_cli.operator.audit.spool import Spool

Records = dict[str, Any]

ROWS_A_PART = 10_000
_HAS_PAYEES = "a store has a payout account"

# The discrepancies that tell a person why the processor keeps another amount than is due.
WRONG_AMOUNT = ("captured_early", "undercharged", "overcharged", "unknown_hold")

# Every service that the topology gives a database is here or in EXEMPT, or the audit fails.
QUERIES = {
    "ordering": {"orders": sql.ORDERS, "accepted": sql.ACCEPTED, "sold": sql.SOLD},
    "cosec": {"sagas": sql.SAGAS, "paying_out": sql.PAYING_OUT},
    "ledger": accounts.QUERIES,
    "depot": {
        "lists": sql.LISTS,
        "stock": sql.STOCK,
        "listed": sql.LISTED,
        "bookings": sql.BOOKINGS,
        "slots": sql.SLOTS,
    },
    "payments": {
        "payments": sql.PAYMENTS,
        "invoices": sql.INVOICES,
        "discrepancies": sql.DISCREPANCIES,
    },
    "customers": {"customers": sql.NAMES.format("customers")},
    "stores": {"stores": sql.NAMES.format("stores")},
    "baskets": {"checkouts": sql.CHECKOUTS},
    "notifications": {"notices": sql.NOTICES, "contacts": sql.NAMES.format("contacts")},
    "search": {
        "found_orders": "SELECT id, status, version, total FROM orders",
        "found_customers": sql.NAMES.format("customers"),
        "found_stores": sql.NAMES.format("stores"),
    },
}
# Services that store nothing which a promise depends on, each with the reason.
EXEMPT: dict[str, str] = {}


@dataclass(frozen=True)
class Books:
    """Each field holds the rows of one query, by id."""

    orders: Records
    accepted: Records
    sagas: Records
    lists: Records
    stock: Records
    sold: Records
    listed: Records
    bookings: Records
    slots: Records
    payments: Records
    invoices: Records
    discrepancies: Records
    customers: Records
    stores: Records
    checkouts: Records
    notices: Records
    contacts: Records
    found_orders: Records
    found_customers: Records
    found_stores: Records
    card_holds: list[CardHold]
    # Why each service that is on hold is.
    on_hold: dict[str, str]
    paying_out: Records
    # The ledger's, which are None in a mall that runs without it.
    sales: Records | None = None
    accounts: Records = field(default_factory=dict)
    payouts: Records = field(default_factory=dict)
    unbalanced: Records = field(default_factory=dict)
    card_transfers: list[CardTransfer] = field(default_factory=list)

    def is_in_a_saga(self, order_id: str) -> bool:
        return order_id in self.sagas and bool(self.sagas[order_id].unfinished)

    def has_listed(self, payment_id: str | None, *kinds: str) -> bool:
        """Whether payments shows a person a discrepancy of one of these kinds about the hold."""
        listed = self.discrepancies.get(payment_id or "")
        return listed is not None and any(kind in listed.kinds for kind in kinds)


def undeclared() -> list[str]:
    """The services of the topology about which nobody has said what to audit."""
    return [name for name in topology.WITH_DATABASE if not (QUERIES.get(name) or EXEMPT.get(name))]


def read_books(databases: Mapping[str, str], ledger: Ledger) -> Books:
    """All of them at once, which suits only a small mall."""
    [whole] = read_in_parts(databases, ledger, math.inf)
    return whole


def read_in_parts(
    databases: Mapping[str, str], ledger: Ledger, size: float = ROWS_A_PART
) -> Iterator[Books]:
    """A part has all the rows that share an id, and an order's holds are with the order."""
    kinds: dict[str, Any] = {}
    on_hold: dict[str, str] = {}
    with closing(Spool()) as spool:
        for service in filter(QUERIES.get, topology.WITH_DATABASE):
            if service in topology.OPTIONAL and service not in databases:
                continue
            with _snapshot(service, databases) as connection:
                for name, query in QUERIES[service].items():
                    kinds[name] = None
                    rows = connection.cursor().stream(query, size=1000)
                    spool.add(name, _filed(name, rows, kinds, spool))
                if hold := connection.execute(sql.HOLD).fetchone():
                    on_hold[service] = hold.cause
        _add_the_processors(ledger, spool)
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


def _add_the_processors(ledger: Ledger, spool: Spool) -> None:
    holds = ledger.each_hold(spool.noted)
    spool.add("card_holds", ((spool.noted(h.payment_id) or h.payment_id, h) for h in holds))
    # A mall that makes no transfers needs no key that may list them.
    if spool.noted(_HAS_PAYEES):
        spool.add("card_transfers", ((each.payout_id, each) for each in ledger.transfers()))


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
