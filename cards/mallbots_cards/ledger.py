"""What the processor remembers, in one SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from mallbots_cards.domain import PaymentIntent, Refund
from mallbots_cards.errors import NotFound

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
CREATE TABLE IF NOT EXISTS answers (
    key TEXT PRIMARY KEY, request TEXT NOT NULL, status INTEGER NOT NULL, body TEXT NOT NULL,
    expires INTEGER NOT NULL
);
CREATE INDEX IF NOT EXISTS answers_by_expiry ON answers (expires);
"""
_END = 2**63 - 1


class Answer(NamedTuple):
    status: int
    body: str


class Ledger:
    """Used only from the event loop, with no await inside a transaction, so it needs no lock."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._db = sqlite3.connect(path, check_same_thread=False)
        self._db.executescript(_SCHEMA)

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._db:
            yield

    def intent(self, intent_id: str, now: int) -> PaymentIntent:
        return PaymentIntent.model_validate_json(self._row("intents", intent_id)[1]).as_of(now)

    def intents(self, after: str | None, limit: int, now: int) -> list[PaymentIntent]:
        rows = self._db.execute(
            "SELECT body FROM intents WHERE position < ? ORDER BY position DESC LIMIT ?",
            (self._row("intents", after)[0] if after else _END, limit),
        )
        return [PaymentIntent.model_validate_json(body).as_of(now) for (body,) in rows]

    def save(self, intent: PaymentIntent) -> PaymentIntent:
        self._db.execute(
            "INSERT INTO intents (id, body) VALUES (?, ?)"
            " ON CONFLICT (id) DO UPDATE SET body = excluded.body",
            (intent.id, intent.model_dump_json()),
        )
        return intent

    def refund(self, refund_id: str) -> Refund:
        return Refund.model_validate_json(self._row("refunds", refund_id)[1])

    def refunds(self, intent_id: str | None, after: str | None, limit: int) -> list[Refund]:
        rows = self._db.execute(
            "SELECT body FROM refunds WHERE intent = coalesce(?, intent) AND position < ?"
            " ORDER BY position DESC LIMIT ?",
            (intent_id, self._row("refunds", after)[0] if after else _END, limit),
        )
        return [Refund.model_validate_json(body) for (body,) in rows]

    def refunded(self, intent_id: str) -> int:
        rows = self._db.execute(
            "SELECT amount FROM refunds WHERE intent = ?"
            " AND json_extract(body, '$.status') != 'failed'",
            (intent_id,),
        )
        return sum(amount for (amount,) in rows)

    def save_refund(self, refund: Refund) -> Refund:
        self._db.execute(
            "INSERT INTO refunds (id, body, intent, amount) VALUES (?, ?, ?, ?)"
            " ON CONFLICT (id) DO UPDATE SET body = excluded.body",
            (refund.id, refund.model_dump_json(), refund.payment_intent, refund.amount),
        )
        return refund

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

    def _row(self, table: str, object_id: str) -> tuple[int, str]:
        query = f"SELECT position, body FROM {table} WHERE id = ?"
        row: tuple[int, str] | None = self._db.execute(query, (object_id,)).fetchone()
        if row is None:
            raise NotFound(f"No such object: '{object_id}'", code="resource_missing")
        return row
