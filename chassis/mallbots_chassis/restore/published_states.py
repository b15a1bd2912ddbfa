"""Publishing aggregates from their tables, and taking them back from what was published."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any, TypeVar

import sqlalchemy as sa
from pydantic import BaseModel, ValidationError

from mallbots_chassis.messages import Envelope
from mallbots_chassis.refusal import NotFound
from mallbots_chassis.restore.forgotten_sendings import never_sent
from mallbots_chassis.restore.kafka_log import arrival_of, in_order_of_arrival, time_of
from mallbots_chassis.restore.recovery import CannotTakeBack, Published, tell_a_person
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.repository import Repository
from mallbots_chassis.storage.transaction import Transaction
from mallbots_chassis.wiring import Wiring, needs, supply

M = TypeVar("M", bound=BaseModel)

_ROWS_A_STEP = 200


def ids_in_steps(
    database: Database, repository: Repository[Any], *conditions: sa.ColumnElement[bool]
) -> Iterator[list[str]]:
    id_ = repository.table.c.id
    some = sa.select(id_).where(*conditions).order_by(id_).limit(_ROWS_A_STEP)

    def after(tx: Transaction, last: str) -> list[str]:
        return list(tx.execute(some.where(id_ > last)).scalars())

    ids = [""]
    while ids := database.run(partial(after, last=ids[-1])):
        yield ids


def publish_states(
    database: Database, kind: Published, is_wanted: Callable[[Any], bool] = lambda _: True
) -> Iterator[int]:
    """Yields how many events each step sent."""

    def publish(tx: Transaction, ids: list[str]) -> int:
        # Locked, so that no state gets behind a newer one, which compaction would then drop.
        for state in filter(is_wanted, kind.repository.lock_all(tx, ids).values()):
            kind.publish(tx, state)
        return tx.outbox.added

    for ids in ids_in_steps(database, kind.repository):
        yield database.run_patiently(partial(publish, ids=ids))


class _Head(BaseModel):
    version: int
    status: str | None = None


@dataclass(frozen=True)
class _Record:
    envelope: Envelope
    payload: bytes
    head: _Head


def _in_order(record: _Record) -> tuple[datetime, datetime]:
    return in_order_of_arrival(record.envelope)


class PublishedStates:
    """What Kafka has of one kind of aggregate. Only what came after `since` can be news."""

    def __init__(self, kind: Published, wiring: Wiring, since: datetime | None) -> None:
        self._kind = kind
        self._wiring = wiring
        self._database: Database = wiring[Database]
        self._since = since
        self._needs = needs(kind.take_back)
        self._before, _, self._after = kind.model.type.partition("*")
        self._last_versions: dict[str, int] = {}
        self._newest: dict[str, _Record] = {}

    def add(self, batch: Sequence[Envelope]) -> None:
        before, after = self._before, self._after
        ours = [
            each for each in batch if each.type.startswith(before) and each.type.endswith(after)
        ]
        news = {each.id for each in self._possible_news(ours)}
        for envelope in ours:
            self._add(envelope, may_be_news=envelope.id in news)

    def newest_events(self, model: type[M]) -> Iterator[M]:
        """Each aggregate's newest event that may be news, if it is a `model` and can be read."""
        for record in self._newest.values() if self._kind.model is model else ():
            with suppress(ValidationError):
                yield model.model_validate_json(record.payload)

    def take_back(self) -> int:
        """Returns how many aggregates were behind their events, and have caught up."""
        taken, waiting = 0, sorted(self._newest.values(), key=_in_order)
        # One may be in another's way, as with a SKU that has passed from product to product.
        for is_last_round in False, True:
            failed = []
            for record in waiting:
                try:
                    taken += self._database.run(partial(self._take_back, record=record))
                except (CannotTakeBack, NotFound, ValidationError, sa.exc.IntegrityError) as error:
                    failed.append(record)
                    if is_last_round:
                        self._give_up(record.envelope, error)
            waiting = failed
        return taken

    def publish_the_rest(self) -> Iterator[int]:
        """Publish the aggregates that Kafka lacks, or has an older version of. Yields counts."""

        def is_news(state: Any) -> bool:
            return bool(self._last_versions.get(state.id, 0) < state.version)

        return publish_states(self._database, self._kind, is_news)

    def _possible_news(self, events: list[Envelope]) -> list[Envelope]:
        if (since := self._since) is None:
            return events
        # A slow clock has dated these, unless the outbox has them and was sent again.
        late = [each for each in events if time_of(each) < since <= arrival_of(each)]
        forgotten = self._database.run(partial(never_sent, batch=late)) if late else []
        return [each for each in events if time_of(each) >= since] + forgotten

    def _add(self, envelope: Envelope, may_be_news: bool) -> None:
        try:
            place = envelope.headers.get("ce_dataref")
            payload = self._database.claim_check.get(place) if place else envelope.value
            record = _Record(envelope, payload, _Head.model_validate_json(payload))
        except (LookupError, ValidationError) as error:
            self._last_versions.pop(envelope.key, None)
            if may_be_news:
                self._give_up(envelope, error)
            return
        self._last_versions[envelope.key] = record.head.version
        # The first of a version is the one that the other services have acted on.
        newest = self._newest.get(envelope.key)
        if may_be_news and (newest is None or newest.head.version < record.head.version):
            self._newest[envelope.key] = record

    def _take_back(self, tx: Transaction, record: _Record) -> bool:
        kind, id_, head = self._kind, record.envelope.key, record.head
        known = kind.repository.lock_if_any(tx, id_)
        if known and known.version >= head.version:
            status = getattr(known, "status", None)
            if known.version == head.version and head.status not in (None, status):
                raise CannotTakeBack(f"it was published as {head.status}, and is {status} here")
            return False
        tx.cause = record.envelope
        event = kind.model.model_validate_json(record.payload)
        kind.take_back(event, known, **supply(self._needs, self._wiring, tx))
        state = kind.repository.lock(tx, id_)
        if state.version < head.version:
            raise CannotTakeBack(f"it does not reach version {head.version}")
        # Debezium will send the restored outbox again, and this must come after its older states.
        kind.publish(tx, state)
        tx.after_commit(partial(self._last_versions.update, {id_: state.version}))
        return True

    def _give_up(self, envelope: Envelope, error: Exception) -> None:
        match error:
            case ValidationError():
                cause = "it cannot be read"
            case sa.exc.IntegrityError():
                cause = "it clashes with another row"
            case _:
                cause = str(error).rstrip(".")
        subject = f"{self._kind.repository.noun} {envelope.key}"
        detail = f"Its event {envelope.type} was not taken back: {cause}."
        task = error.task if isinstance(error, CannotTakeBack) else None
        self._database.run(lambda tx: tell_a_person(tx, subject, detail, task=task))
