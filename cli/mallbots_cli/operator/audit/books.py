"""What each service has on record, and which queries ask for it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from mallbots_cli import topology
from mallbots_cli.operator.audit.queries import (
    cosec,
    depot,
    erasures,
    ledger,
    notifications,
    ordering,
    payments,
)

Records = dict[str, Any]
# What a check yields: a subject, and what is wrong with it.
Findings = Iterator[tuple[str, str]]

CALLED_OFF = ("rejected", "cancelled")
# The discrepancies that tell a person why the processor keeps another amount than is due.
WRONG_AMOUNT = ("captured_early", "undercharged", "overcharged", "unknown_hold")

# A digest, so that no name reaches the audit or its log.
_NAMES = "SELECT id, md5(name) AS name FROM {}"

# Every service that the topology gives a database is here or in EXEMPT, or the audit fails.
QUERIES = {
    "ordering": {"orders": ordering.ORDERS, "accepted": ordering.ACCEPTED, "sold": ordering.SOLD},
    "cosec": {"sagas": cosec.SAGAS, "paying_out": cosec.PAYING_OUT},
    "ledger": ledger.QUERIES,
    "depot": depot.QUERIES | {"bookings": depot.BOOKINGS, "slots": depot.SLOTS},
    "payments": {
        "payments": payments.PAYMENTS,
        "invoices": payments.INVOICES,
        "refunded_lines": payments.REFUNDED_LINES,
        "discrepancies": payments.DISCREPANCIES,
    },
    "customers": {"customers": _NAMES.format("customers")},
    "stores": {"stores": _NAMES.format("stores")},
    "baskets": {
        "checkouts": "SELECT stream_id AS id FROM basket_events WHERE type = 'checked-out'"
    },
    "notifications": {"notices": notifications.NOTICES, "contacts": _NAMES.format("contacts")},
    "search": {
        "found_orders": "SELECT id, status, version, total FROM orders",
        "found_customers": _NAMES.format("customers"),
        "found_stores": _NAMES.format("stores"),
    },
}
QUERIES |= {name: QUERIES[name] | notes for name, notes in erasures.QUERIES.items()}
# Services that store nothing which a promise depends on, each with the reason.
EXEMPT: dict[str, str] = {}


@dataclass(frozen=True)
class CardHold:
    intent_id: str
    payment_id: str
    is_holding: bool
    # Captured, less refunded and less `lost`.
    kept: int
    # Taken back by the cardholder's bank, in a dispute.
    lost: int = 0


@dataclass(frozen=True)
class CardTransfer:
    id: str
    payout_id: str
    account: str
    amount: int


@dataclass(frozen=True)
class CardTransaction:
    id: str
    amount: int
    fee: int
    # Payments has had the time to read it.
    is_due: bool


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
    # The cause, for each service that is on hold after a restore.
    on_hold: dict[str, str]
    paying_out: Records
    # The ledger's, which are None in a mall that runs without it.
    sales: Records | None = None
    accounts: Records = field(default_factory=dict)
    payouts: Records = field(default_factory=dict)
    unbalanced: Records = field(default_factory=dict)
    transactions: Records = field(default_factory=dict)
    commission_invoices: Records = field(default_factory=dict)
    card_transfers: list[CardTransfer] = field(default_factory=list)
    card_transactions: list[CardTransaction] = field(default_factory=list)

    def is_in_a_saga(self, order_id: str) -> bool:
        return order_id in self.sagas and bool(self.sagas[order_id].unfinished)

    def has_listed(self, payment_id: str | None, *kinds: str) -> bool:
        """Whether payments shows a person a discrepancy of one of these kinds about the hold."""
        listed = self.discrepancies.get(payment_id or "")
        return listed is not None and any(kind in listed.kinds for kind in kinds)


def status_of(record: Any) -> str:
    return "missing" if record is None else str(record.status)


def undeclared() -> list[str]:
    """The services of the topology about which nobody has said what to audit."""
    return [name for name in topology.WITH_DATABASE if not (QUERIES.get(name) or EXEMPT.get(name))]
