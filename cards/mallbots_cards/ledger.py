"""What the processor remembers, in one SQLite file."""

import json
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple, TypeVar

from mallbots_cards import events
from mallbots_cards.accounts import Account
from mallbots_cards.balance import BalanceTransaction
from mallbots_cards.customers import Customer
from mallbots_cards.disputes import Dispute
from mallbots_cards.domain import Card, PaymentIntent, PaymentMethod, Refund, StripeObject, new_id
from mallbots_cards.errors import InvalidRequest, NotFound
from mallbots_cards.events import Event
from mallbots_cards.transfers import Transfer

# A commit reaches the operating system at once and the disk later: it outlives SIGKILL, though
# not a power cut, and costs no fsync.
_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS intents (
    position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, body TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS refunds (
    position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, body TEXT NOT NULL,
    intent TEXT NOT NULL, amount INTEGER NOT NULL
);
CREATE INDEX IF NOT EXISTS refunds_by_intent ON refunds (intent);
CREATE INDEX IF NOT EXISTS refunds_waiting ON refunds (position)
    WHERE json_extract(body, '$.pending_reason') = 'insufficient_funds';
CREATE TABLE IF NOT EXISTS answers (
    key TEXT PRIMARY KEY, request TEXT NOT NULL, status INTEGER NOT NULL, body TEXT NOT NULL,
    expires INTEGER NOT NULL
);
CREATE INDEX IF NOT EXISTS answers_by_expiry ON answers (expires);
CREATE INDEX IF NOT EXISTS holds_by_expiry ON intents (json_extract(body, '$.capture_before'))
    WHERE json_extract(body, '$.status') = 'requires_capture';
CREATE TABLE IF NOT EXISTS disputes (
    position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, body TEXT NOT NULL, intent TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS disputes_by_intent ON disputes (intent);
CREATE TABLE IF NOT EXISTS events (
    position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, body TEXT NOT NULL, intent TEXT NOT NULL,
    type TEXT NOT NULL, created INTEGER NOT NULL, due INTEGER, attempts INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX IF NOT EXISTS events_by_creation ON events (created);
CREATE INDEX IF NOT EXISTS events_to_send ON events (due) WHERE due IS NOT NULL;
CREATE TABLE IF NOT EXISTS transfers (
    position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, body TEXT NOT NULL, grouping TEXT
);
CREATE INDEX IF NOT EXISTS transfers_by_group ON transfers (grouping);
CREATE TABLE IF NOT EXISTS customers (
    position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, body TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS accounts (
    position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, body TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS payment_methods (
    position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, body TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS transactions (
    position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, body TEXT NOT NULL, intent TEXT,
    currency TEXT NOT NULL, net INTEGER NOT NULL, created INTEGER NOT NULL,
    available_on INTEGER NOT NULL
);
CREATE INDEX IF NOT EXISTS transactions_by_settlement ON transactions (currency, available_on, net);
CREATE TABLE IF NOT EXISTS days (day INTEGER PRIMARY KEY);
CREATE TABLE IF NOT EXISTS forgotten (intent TEXT PRIMARY KEY);
"""
T = TypeVar("T", bound=StripeObject)

# Each kind's table, and the column by which a list of them is narrowed.
_TABLES: dict[type[StripeObject], tuple[str, str]] = {
    PaymentIntent: ("intents", "id"),
    Refund: ("refunds", "intent"),
    Dispute: ("disputes", "intent"),
    Event: ("events", "intent"),
    Transfer: ("transfers", "grouping"),
    Customer: ("customers", "id"),
    Account: ("accounts", "id"),
    PaymentMethod: ("payment_methods", "id"),
    BalanceTransaction: ("transactions", "id"),
}
_KNOWN = "NOT IN (SELECT intent FROM forgotten)"
_END = 2**63 - 1


class Answer(NamedTuple):
    status: int
    body: str


class Delivery(NamedTuple):
    """An event whose webhook has not been accepted yet."""

    position: int
    body: str
    created: int
    attempts: int


class Ledger:
    """Used only from the event loop, with no await inside a transaction, so it needs no lock."""

    def __init__(self, path: Path, gets_webhook: Callable[[], bool] = lambda: False) -> None:
        self._gets_webhook = gets_webhook
        path.parent.mkdir(parents=True, exist_ok=True)
        self._db = sqlite3.connect(path, check_same_thread=False)
        self._db.executescript(_SCHEMA)

    def close(self) -> None:
        self._db.close()

    def transaction(self) -> AbstractContextManager[object]:
        return self._db

    def get(self, kind: type[T], object_id: str) -> T:
        return kind.model_validate_json(self._row(kind, object_id)[1])

    def find(self, kind: type[T], object_id: str) -> T | None:
        try:
            return self.get(kind, object_id)
        except NotFound:
            return None

    def page(
        self, kind: type[T], of: str | None = None, after: str | None = None, limit: int = _END
    ) -> list[T]:
        """Newest first. `of` is their intent's id or, for transfers, their group."""
        if self._db.execute("SELECT 1 FROM forgotten WHERE intent = ?", (of,)).fetchone():
            raise NotFound(f"No such object: '{of}'", code="resource_missing")
        table, column = _TABLES[kind]
        wanted = f"coalesce({column}, '') {_KNOWN}" if of is None else f"{column} = :of"
        rows = self._db.execute(
            f"SELECT body FROM {table} WHERE {wanted} AND position < :position"
            " ORDER BY position DESC LIMIT :limit",
            {"of": of, "position": self._position(kind, after), "limit": limit},
        )
        return [kind.model_validate_json(body) for (body,) in rows]

    def save(self, state: T, **columns: object) -> T:
        """`columns` are the others of its table, which never change."""
        row = {"id": state.id, "body": state.model_dump_json(), **columns}
        names, marks = ", ".join(row), ", ".join("?" for _ in row)
        self._db.execute(
            f"INSERT INTO {_TABLES[type(state)][0]} ({names}) VALUES ({marks})"
            " ON CONFLICT (id) DO UPDATE SET body = excluded.body",
            tuple(row.values()),
        )
        return state

    def intent(self, intent_id: str, now: int) -> PaymentIntent:
        return self.get(PaymentIntent, intent_id).as_of(now)

    def payment_method(self, method_id: str) -> PaymentMethod:
        if method_id in list(Card):
            return PaymentMethod(id=method_id, created=0, card=Card(method_id))
        if found := self.find(PaymentMethod, method_id):
            return found
        message = f"No such PaymentMethod: '{method_id}'"
        raise InvalidRequest(message, code="resource_missing", param="payment_method")

    def advance(self, intent: PaymentIntent, now: int) -> PaymentIntent:
        """Save an intent that has taken a step, with the event that tells of it."""
        self.announce(events.of_intent(intent), intent, intent.id, now)
        return self.save(intent)

    def lapse_holds(self, now: int) -> None:
        rows = self._db.execute(
            "SELECT body FROM intents WHERE json_extract(body, '$.status') = 'requires_capture'"
            " AND json_extract(body, '$.capture_before') <= ?",
            (now,),
        )
        for (body,) in rows.fetchall():
            self.advance(PaymentIntent.model_validate_json(body).as_of(now), now)

    def hide(self, intent_id: str) -> None:
        """The intent and all that belongs to it become unknown, as under another account's key."""
        self._db.execute("INSERT OR IGNORE INTO forgotten VALUES (?)", (intent_id,))

    def reveal(self, intent_id: str) -> None:
        self._db.execute("DELETE FROM forgotten WHERE intent = ?", (intent_id,))

    def refunded(self, intent_id: str) -> int:
        rows = self._db.execute(
            "SELECT amount FROM refunds WHERE intent = ?"
            " AND json_extract(body, '$.status') NOT IN ('failed', 'canceled')",
            (intent_id,),
        )
        return sum(amount for (amount,) in rows)

    def save_refund(self, refund: Refund, now: int, before: Refund | None = None) -> Refund:
        self.announce(events.of_refund(refund, before), refund, refund.payment_intent, now)
        return self.save(refund, intent=refund.payment_intent, amount=refund.amount)

    def refunds_short_of_funds(self) -> list[Refund]:
        """Oldest first."""
        rows = self._db.execute(
            "SELECT body FROM refunds INDEXED BY refunds_waiting"
            " WHERE json_extract(body, '$.pending_reason') = 'insufficient_funds'"
            f" AND intent {_KNOWN} ORDER BY position"
        )
        return [Refund.model_validate_json(body) for (body,) in rows]

    def save_transaction(self, moved: BalanceTransaction, intent_id: str | None) -> None:
        columns = moved.model_dump(include={"currency", "net", "created", "available_on"})
        self.save(moved, intent=intent_id, **columns)

    def transactions(
        self, currency: str | None, first: int, last: int, after: str | None, limit: int
    ) -> list[BalanceTransaction]:
        """Those created from `first` to `last`, newest first."""
        rows = self._db.execute(
            "SELECT body FROM transactions WHERE created BETWEEN ? AND ? AND position < ?"
            " AND currency = coalesce(?, currency) ORDER BY position DESC LIMIT ?",
            (first, last, self._position(BalanceTransaction, after), currency, limit),
        )
        return [BalanceTransaction.model_validate_json(body) for (body,) in rows]

    def currencies(self) -> list[str]:
        return [name for (name,) in self._db.execute("SELECT DISTINCT currency FROM transactions")]

    def available(self, currency: str, now: int) -> int:
        return self._net(currency, "available_on <= ?", now)

    def pending(self, currency: str, now: int) -> int:
        return self._net(currency, "available_on > ?", now)

    def settle_all(self, now: int) -> None:
        self._db.execute(
            "UPDATE transactions SET available_on = :now,"
            " body = json_set(body, '$.available_on', :now) WHERE available_on > :now",
            {"now": now},
        )

    def begin_day(self, day: int) -> bool:
        """Whether this is the first that the ledger has heard of that day."""
        if self._db.execute("SELECT 1 FROM days WHERE day >= ?", (day,)).fetchone():
            return False
        self._db.execute("INSERT INTO days VALUES (?)", (day,))
        return True

    def take_old_top_ups(self) -> list[tuple[str, int]]:
        """Release 0.2.0 kept them in a table of their own."""
        if not self._db.execute("SELECT 1 FROM sqlite_schema WHERE name = 'top_ups'").fetchone():
            return []
        return self._db.execute("DELETE FROM top_ups RETURNING currency, amount").fetchall()

    def events(
        self, types: Sequence[str], first: int, last: int, after: str | None, limit: int
    ) -> list[Event]:
        """Those created from `first` to `last`, and of any type if none is named."""
        rows = self._db.execute(
            "SELECT body FROM events WHERE position IN ("
            " SELECT position FROM events WHERE created BETWEEN ? AND ? AND position < ?"
            f" AND intent {_KNOWN} AND (? OR type IN (SELECT value FROM json_each(?)))"
            " ORDER BY position DESC LIMIT ?) ORDER BY position DESC",
            (first, last, self._position(Event, after), not types, json.dumps(types), limit),
        )
        return [Event.model_validate_json(body) for (body,) in rows]

    def deliveries(self, now: int, limit: int) -> list[Delivery]:
        rows = self._db.execute(
            "SELECT position, body, created, attempts FROM events"
            f" WHERE due <= ? AND intent {_KNOWN} ORDER BY due LIMIT ?",
            (now, limit),
        )
        return [Delivery(*row) for row in rows]

    def attempted(self, delivery: Delivery, again_at: int | None) -> None:
        self._db.execute(
            "UPDATE events SET due = ?, attempts = attempts + 1 WHERE position = ?",
            (again_at, delivery.position),
        )

    def recall(self, key: str, now: int) -> tuple[str, Answer] | None:
        """The request that was made under this key, and the answer it got."""
        row = self._db.execute(
            "SELECT request, status, body FROM answers WHERE key = ? AND expires > ?", (key, now)
        ).fetchone()
        return (row[0], Answer(row[1], row[2])) if row else None

    def remember(self, key: str, request: str, answer: Answer, now: int, seconds: int) -> None:
        self._db.execute("DELETE FROM answers WHERE expires <= ?", (now,))
        self._db.execute(
            "INSERT INTO answers VALUES (?, ?, ?, ?, ?)", (key, request, *answer, now + seconds)
        )

    def announce(self, types: list[str], changed: StripeObject, intent_id: str, now: int) -> None:
        data = {"object": changed.model_dump()}
        for kind in types:
            event = Event(id=new_id("evt"), created=now, type=kind, data=data)
            due = now if self._gets_webhook() else None
            self.save(event, intent=intent_id, type=kind, created=now, due=due)

    def _net(self, currency: str, condition: str, now: int) -> int:
        query = f"SELECT coalesce(sum(net), 0) FROM transactions WHERE currency = ? AND {condition}"
        return int(self._db.execute(query, (currency, now)).fetchone()[0])

    def _position(self, kind: type[StripeObject], object_id: str | None) -> int:
        return self._row(kind, object_id)[0] if object_id else _END

    def _row(self, kind: type[StripeObject], object_id: str) -> tuple[int, str]:
        table, column = _TABLES[kind]
        is_known = f"coalesce({column}, '') {_KNOWN}"
        query = f"SELECT position, body FROM {table} WHERE id = ? AND {is_known}"
        row: tuple[int, str] | None = self._db.execute(query, (object_id,)).fetchone()
        if row is None:
            raise NotFound(f"No such object: '{object_id}'", code="resource_missing")
        return row
