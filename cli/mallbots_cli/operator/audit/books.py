"""What each service has on record, and which queries ask for it."""

from dataclasses import dataclass, field
from typing import Any

from mallbots_cli import topology
from mallbots_cli.operator.audit import accounts, notes_queries, sql, stock_queries
from mallbots_cli.operator.audit.ledger import CardHold, CardTransfer

Records = dict[str, Any]

# The discrepancies that tell a person why the processor keeps another amount than is due.
WRONG_AMOUNT = ("captured_early", "undercharged", "overcharged", "unknown_hold")

# Every service that the topology gives a database is here or in EXEMPT, or the audit fails.
QUERIES = {
    "ordering": {"orders": sql.ORDERS, "accepted": sql.ACCEPTED, "sold": sql.SOLD},
    "cosec": {"sagas": sql.SAGAS, "paying_out": sql.PAYING_OUT},
    "ledger": accounts.QUERIES,
    "depot": stock_queries.QUERIES | {"bookings": sql.BOOKINGS, "slots": sql.SLOTS},
    "payments": {
        "payments": sql.PAYMENTS,
        "invoices": sql.INVOICES,
        "refunded_lines": accounts.REFUNDED_LINES,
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
QUERIES |= {name: QUERIES[name] | notes for name, notes in notes_queries.QUERIES.items()}
# Services that store nothing which a promise depends on, each with the reason.
EXEMPT: dict[str, str] = {}


@dataclass(frozen=True)
class Books:
    """Each field holds the rows of one query, by id."""

    orders: Records
    accepted: Records
    sagas: Records
    lists: Records
    moved: Records
    stock: Records
    sold: Records
    listed: Records
    bookings: Records
    slots: Records
    payments: Records
    invoices: Records
    refunded_lines: Records
    discrepancies: Records
    customers: Records
    stores: Records
    checkouts: Records
    notices: Records
    contacts: Records
    found_orders: Records
    found_customers: Records
    found_stores: Records
    erasures: Records
    erased_notes: Records
    noted_orders: Records
    noted_baskets: Records
    noted_sagas: Records
    noted_lists: Records
    noted_found_orders: Records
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
