"""Where a failing message waits: first for more tries, with backoff, and then for a person."""

from collections import Counter
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

import sqlalchemy as sa
import structlog
from sqlalchemy.dialects.postgresql import insert

from mallbots_chassis.ids import id_of
from mallbots_chassis.messages import Envelope
from mallbots_chassis.messaging.handlers import Unreadable
from mallbots_chassis.messaging.redaction import as_redacted
from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.settings import Settings
from mallbots_chassis.storage.errors import Locked
from mallbots_chassis.storage.tables import parked
from mallbots_chassis.storage.transaction import Transaction

log = structlog.get_logger()

# While one replica tries a message, the others leave it alone for this long.
_LEASE = timedelta(seconds=30)
_DURING_AN_OUTAGE = timedelta(seconds=30)


class Status(StrEnum):
    PARKED = "parked"
    DEAD = "dead"
    RESOLVED = "resolved"
    ARCHIVED = "archived"


def park(tx: Transaction, envelope: Envelope, error: Exception, settings: Settings) -> None:
    id_, key = id_for(envelope), envelope.key.replace("\0", "")
    row = {
        "id": id_,
        "topic": envelope.topic,
        "key": key,
        "headers": envelope.headers,
        "value": as_redacted(tx, key=key, payload=envelope.value),
        "parked_at": tx.now,
    } | _after_failure(tx, id_, 0, tx.now, error, settings)
    tx.execute(insert(parked).values(row).on_conflict_do_nothing())


def take_due(tx: Transaction) -> tuple[str, Envelope] | None:
    row = tx.execute(_FIRST_DUE, {"now": tx.now}).first()
    if row is None:
        return None
    _update(tx, row.id, due_at=tx.now + _LEASE)
    return row.id, Envelope(row.topic, row.headers, row.value)


_FIRST_DUE = (
    sa.select(parked)
    .where(parked.c.due_at <= sa.bindparam("now"))
    .order_by(parked.c.due_at)
    .limit(1)
    .with_for_update(skip_locked=True)
)


def lock_if_parked(tx: Transaction, id_: str) -> sa.Row[Any] | None:
    """None if it has been archived, erased or dealt with since it was taken."""
    still_parked = (parked.c.id == id_) & (parked.c.status == Status.PARKED)
    query = sa.select(parked.c.attempts, parked.c.parked_at).where(still_parked)
    return tx.execute(query.with_for_update()).first()


def fail(tx: Transaction, id_: str, error: Exception, settings: Settings) -> None:
    if row := lock_if_parked(tx, id_):
        _update(tx, id_, **_after_failure(tx, id_, row.attempts, row.parked_at, error, settings))


def resolve(tx: Transaction, id_: str) -> None:
    _update(tx, id_, status=Status.RESOLVED, due_at=None)


def count_failing(tx: Transaction) -> Counter[str]:
    """How many messages are parked, and how many are dead."""
    failing = parked.c.status.in_([Status.PARKED, Status.DEAD])
    query = sa.select(parked.c.status, sa.func.count().label("n")).where(failing)
    return Counter({row.status: row.n for row in tx.execute(query.group_by(parked.c.status))})


def replay(tx: Transaction, *which: sa.ColumnElement[bool]) -> int:
    """Give messages a fresh set of tries. The inbox sees to it that only one takes effect."""
    again = {"status": Status.PARKED, "attempts": 0, "due_at": tx.now, "archive_reason": None}
    return tx.execute(parked.update().where(*which).values(**again)).rowcount


def archive(tx: Transaction, id_: str, reason: str) -> None:
    _update(tx, id_, status=Status.ARCHIVED, due_at=None, archive_reason=reason)


def forget_earlier(tx: Transaction) -> None:
    """Delete the messages about the same aggregate that came before the one being handled.

    For a message that erases something, which the earlier ones still hold.
    """
    if cause := tx.cause:
        about = parked.c.topic == cause.topic, parked.c.key == cause.key
        tx.execute(parked.delete().where(*about, parked.c.parked_at <= _first_seen(tx, cause)))


def _first_seen(tx: Transaction, envelope: Envelope) -> sa.ColumnElement[Any]:
    # One key's records arrive in order, but this one may itself have been parked for a while.
    own = parked.alias()
    parked_at = sa.select(own.c.parked_at).where(own.c.id == id_for(envelope))
    return sa.func.coalesce(parked_at.scalar_subquery(), tx.now)


def id_for(envelope: Envelope) -> str:
    return id_of(ascii((envelope.topic, envelope.id or envelope.position)))


def _after_failure(
    tx: Transaction, id_: str, attempts: int, since: datetime, error: Exception, settings: Settings
) -> dict[str, Any]:
    unreadable, locked = isinstance(error, Unreadable), isinstance(error, Locked)
    if locked:
        # It uses up no try, and is not left waiting long after the lock has gone.
        dead, pause = False, min(max((tx.now - since) / 4, settings.retry_delay), _DURING_AN_OUTAGE)
    else:
        attempts += 1
        spent = attempts >= settings.max_attempts
        # An outage is not the message's fault, so it is waited out however long it lasts.
        dead = unreadable or (spent and not isinstance(error, Unavailable))
        pause = _DURING_AN_OUTAGE if spent else settings.retry_delay * 2 ** (attempts - 1)
    cause = f"{type(error).__name__}: {error}"[:2000].replace("\0", "\\0")
    (log.error if dead else log.warning)(
        "dead letter" if dead else "message parked",
        id=id_,
        attempts=attempts,
        cause=cause,
        exc_info=None if unreadable or locked else error,
    )
    return {
        "status": Status.DEAD if dead else Status.PARKED,
        "attempts": attempts,
        "error": cause,
        "due_at": None if dead else tx.now + pause,
    }


def _update(tx: Transaction, id_: str, **values: Any) -> None:
    tx.execute(parked.update().where(parked.c.id == id_).values(values))
