"""Blanking a field of free text in what the chassis keeps: messages, and answers to requests.

They are rewritten and not deleted, because a message may have yet to be delivered or handled, and
an answer keeps its Idempotency-Key used. A service blanks the field in its own tables itself.
"""

from collections.abc import Collection
from contextlib import suppress
from typing import Any, TypeVar

import sqlalchemy as sa
from pydantic_core import from_json, to_json
from sqlalchemy.dialects.postgresql import insert

from mallbots_chassis.messages import Message
from mallbots_chassis.storage.tables import (
    claim_checks,
    idempotency_keys,
    outbox,
    parked,
    redactions,
)
from mallbots_chassis.storage.transaction import Transaction

M = TypeVar("M", bound=Message)

# A redaction that has yet to be recorded has no row to lock. The 1 sets these apart from others.
_LOCK_ID = sa.func.hashtextextended(sa.bindparam("key", type_=sa.Text), 1)
_LOCK_TO_REDACT = sa.select(sa.func.pg_advisory_xact_lock(_LOCK_ID))
_LOCK_TO_ASK = sa.select(sa.func.pg_advisory_xact_lock_shared(_LOCK_ID))


def blanked(document: Any, field: str, *, only: Collection[str] | None = None) -> Any:
    """A copy of a JSON document with `field` null at any depth, or just where it is in `only`."""
    if isinstance(document, list):
        return [blanked(each, field, only=only) for each in document]
    if not isinstance(document, dict):
        return document
    copy = {name: blanked(value, field, only=only) for name, value in document.items()}
    if isinstance(text := copy.get(field), str) and (only is None or text in only):
        copy[field] = None
    return copy


def texts_of(document: Any, field: str) -> set[str]:
    """Every text that `field` has in a JSON document, at any depth."""
    if isinstance(document, list):
        return {text for each in document for text in texts_of(each, field)}
    if not isinstance(document, dict):
        return set()
    own = {text} if isinstance(text := document.get(field), str) else set()
    return own | texts_of(list(document.values()), field)


def redact_messages(tx: Transaction, *, key: str, field: str) -> None:
    """Blank `field` in the messages with this key: sent, parked, dead, and those parked later."""
    tx.execute(_LOCK_TO_REDACT, {"key": key})
    tx.execute(insert(redactions).values(key=key, field=field).on_conflict_do_nothing())

    sent = sa.select(outbox.c.position, outbox.c.payload).where(outbox.c.key == key)
    for row in tx.execute(sent.with_for_update()).all():
        if rewritten := _rewritten(row.payload.encode(), field):
            this_one = outbox.c.position == row.position
            tx.execute(outbox.update().where(this_one).values(payload=rewritten.decode()))

    failed = sa.select(parked.c.id, parked.c.value).where(parked.c.key == key)
    for row in tx.execute(failed.with_for_update()).all():
        if rewritten := _rewritten(row.value, field):
            tx.execute(parked.update().where(parked.c.id == row.id).values(value=rewritten))

    objects = tx.outbox.claim_check
    places = sa.select(claim_checks.c.place).where(claim_checks.c.key == key)
    for place in tx.execute(places).scalars().all():
        # An object that is gone holds nothing to blank.
        with suppress(LookupError):
            if rewritten := _rewritten(objects.get(place), field):
                objects.replace(place, rewritten)


def redacted_fields(tx: Transaction, key: str) -> list[str]:
    """The fields that have been blanked for this key. A new redaction waits until `tx` ends."""
    tx.execute(_LOCK_TO_ASK, {"key": key})
    return list(tx.execute(sa.select(redactions.c.field).where(redactions.c.key == key)).scalars())


def as_redacted(tx: Transaction, *, key: str, payload: bytes) -> bytes:
    """The payload of a message with this key, less the fields that have been redacted for it."""
    for field in redacted_fields(tx, key):
        payload = _rewritten(payload, field) or payload
    return payload


def without_redacted(tx: Transaction, message: M, *, key: str, field: str) -> M:
    """The message as it may be stored, since it may have arrived after its own redaction.

    One with no text in `field` costs no query.
    """
    payload = to_json(message)
    if _start_of_a_text(field).encode() not in payload:
        return message
    return message.model_validate_json(as_redacted(tx, key=key, payload=payload))


def answer_mentions(text: str) -> sa.ColumnElement[bool]:
    """For `redact_answers`: the answers whose body holds this text, such as an id."""
    wanted = sa.literal(text.encode(), sa.LargeBinary)
    return sa.func.pg_catalog.position(idempotency_keys.c.body, wanted) > 0


def redact_answers(
    tx: Transaction,
    which: sa.ColumnElement[bool],
    *,
    field: str,
    only: Collection[str] | None = None,
) -> None:
    """Blank `field` in these answers, which are kept for the repeats of their requests."""
    keys = idempotency_keys
    has_a_text = answer_mentions(_start_of_a_text(field))
    kept = sa.select(keys.c.id, keys.c.headers, keys.c.body).where(which, has_a_text)
    for row in tx.execute(kept.with_for_update()).all():
        if rewritten := _rewritten(row.body, field, only=only):
            headers = row.headers | {"content-length": str(len(rewritten))}
            tx.execute(
                keys.update().where(keys.c.id == row.id).values(body=rewritten, headers=headers)
            )


def _start_of_a_text(field: str) -> str:
    """In JSON as Pydantic writes it, with no spaces."""
    return f'"{field}":"'


def _rewritten(payload: bytes, field: str, *, only: Collection[str] | None = None) -> bytes | None:
    """None if there is nothing to blank, as in a dead letter that is not even JSON."""
    try:
        document = from_json(payload)
    except ValueError:
        return None
    after = blanked(document, field, only=only)
    return None if after == document else to_json(after)
