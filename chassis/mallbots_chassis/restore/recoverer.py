"""What `mallbots recover` and `mallbots resume` have a service do. Both are safe to repeat."""

import threading
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import partial

import sqlalchemy as sa
import structlog

from mallbots_chassis.ids import new_id
from mallbots_chassis.messaging import replication_slot
from mallbots_chassis.messaging.handlers import Delivery, Handlers, Unreadable
from mallbots_chassis.messaging.inbox import Inbox
from mallbots_chassis.messaging.parking import Status
from mallbots_chassis.refusal import Refusal, Unavailable
from mallbots_chassis.restore import hold
from mallbots_chassis.restore.detection import RestoreDetector
from mallbots_chassis.restore.forgotten_messages import Forgotten, find_forgotten
from mallbots_chassis.restore.history_end import end_of_history, incarnation_of, note_resumed
from mallbots_chassis.restore.hold import HoldStage, RestoreHold
from mallbots_chassis.restore.lost_messages import LostMessages
from mallbots_chassis.restore.published_states import PublishedStates
from mallbots_chassis.restore.recovery import (
    FirstHandling,
    Loss,
    Published,
    Recovery,
    tell_a_person,
)
from mallbots_chassis.settings import Settings
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.tables import parked, restore_findings
from mallbots_chassis.storage.transaction import Transaction
from mallbots_chassis.wiring import Provided, Wiring, must_have_run, needs, supply

log = structlog.get_logger()

# A message is dated when its transaction begins, so it can be a little older than the loss.
_MARGIN = timedelta(hours=1)
_BATCH = 200


class NotRecovered(Refusal):
    """The hold stays until a recovery has finished."""

    code = "not_recovered"


class TasksLeft(Refusal):
    """The hold stays until a person says that each of `tasks` is done. See the findings."""

    code = "tasks_left"


class Recoverer(Provided):
    def __init__(
        self, recovery: Recovery, detector: RestoreDetector, inbox: Inbox, wiring: Wiring
    ) -> None:
        self._recovery = recovery
        self._detector = detector
        self._inbox = inbox
        self._wiring = wiring
        self._database: Database = wiring[Database]
        self._run: threading.Thread | None = None

    def keep_recovering(self, held: RestoreHold) -> None:
        """Start the recovery that was asked for, unless another replica has, or renew its lease."""
        is_running = self._run is not None and self._run.is_alive()
        run_id = self._run.name if self._run and is_running else new_id()
        if self._database.run(partial(hold.lease_recovery, run_id=run_id)) and not is_running:
            self._run = threading.Thread(None, self._try, run_id, [held, run_id], daemon=True)
            self._run.start()

    def recover(self, held: RestoreHold) -> str:
        """Returns what it has done, as a sentence."""
        database, detector, dated = self._database, self._detector, held.went_back_to
        replication_slot.discard(database)
        end = database.run(end_of_history)
        with detector.kafka_log.reading() as kafka:
            in_kafka = detector.find_end(kafka, end) if end else None
            since = min(dated, in_kafka.at) if dated and in_kafka else dated
            is_kept = in_kafka is not None and in_kafka.is_kept
            loss = Loss(since, is_kept and held.cause != hold.BY_AN_OPERATOR)
            earliest, declared = since and since - _MARGIN, self._recovery.published
            kinds = {kind: PublishedStates(kind, self._wiring, earliest) for kind in declared}
            settings = self._wiring[Settings]
            # The inbox was pruned until its last heartbeat, by its own clock, right or wrong.
            pruned = end.heard.sent_at if end and end.heard else None
            forgotten = find_forgotten(kafka, detector.subscribed, self._inbox, settings, pruned)
            has_events = bool(kafka.existing([detector.events]))
            for batch in kafka.read([detector.events] if kinds else []):
                for kind in kinds.values():
                    kind.add(batch)

        lost = LostMessages(forgotten, kinds.values(), self._inbox.handlers, database.claim_check)
        taken_back = 0
        for step in self._recovery.steps:
            if isinstance(step, Published):
                taken_back += kinds[step].take_back()
            elif isinstance(step, Handlers):
                self._recall(step, forgotten)
            else:
                must_have_run(step, step(**supply(needs(step), self._wiring, loss, lost)))
        for start in range(0, len(forgotten), _BATCH):
            self._inbox.receive([each.envelope for each in forgotten[start : start + _BATCH]])
        published = sum(sum(kind.publish_the_rest()) for kind in kinds.values())
        database.run(partial(_note_the_gaps, loss=loss, has_no_steps=has_events and not kinds))
        return (
            f"States taken back: {taken_back:,}. Messages handled again: {len(forgotten):,}. "
            f"States published, since Kafka lacked them: {published:,}."
        )

    def resume(self, tx: Transaction, done: Collection[str] = ()) -> None:
        """`done` names the tasks that a person has dealt with."""
        if (held := hold.find(tx)) is None:
            return
        _, is_checked = incarnation_of(tx)
        if held.stage is not HoldStage.RECOVERED or not is_checked:
            raise NotRecovered(f"Run `mallbots recover {tx.service}` first.")
        asked = tx.execute(sa.select(restore_findings.c.task).distinct()).scalars()
        if left := sorted(task for task in asked if task and task not in done):
            flags = " ".join(f"--done {task}" for task in left)
            detail = f"Do what `mallbots recover` has listed, and run `mallbots resume {flags}`."
            raise TasksLeft(detail, tasks=left)
        for function in self._recovery.resumptions:
            must_have_run(function, function(**supply(needs(function), self._wiring, tx)))
        hold.lift(tx)
        note_resumed(tx)

    def _try(self, held: RestoreHold, run_id: str) -> None:
        try:
            stage, outcome = HoldStage.RECOVERED, self.recover(held)
        except Unavailable as outage:
            stage, outcome = HoldStage.FAILED, str(outage)
        except Exception as error:
            log.exception("the recovery failed")
            name = type(error).__name__
            stage, outcome = HoldStage.FAILED, f"It failed with {name}. Its log has the cause."
        log.info("recovery ended", stage=stage, outcome=outcome)
        # If the database is down, the lease runs out and the recovery starts again.
        with suppress(Unavailable):
            self._database.run(lambda tx: hold.end_recovery(tx, run_id, stage, outcome))

    def _recall(self, recalls: Handlers, forgotten: Sequence[Forgotten]) -> None:
        recalled = []
        for each in forgotten:
            # What cannot be read is parked when it is handled again.
            with suppress(Unreadable, LookupError):
                delivery = recalls.read(each.envelope, self._database.claim_check.get)
                if delivery and each.first_handling:
                    recalled.append((delivery, each.first_handling))

        def recall(tx: Transaction, some: list[tuple[Delivery, FirstHandling]]) -> None:
            for delivery, first_handling in some:
                tx.cause, subscription = delivery.envelope, delivery.subscription
                provided = supply(subscription.needs, self._wiring, tx, first_handling)
                function = subscription.function
                must_have_run(function, function(delivery.message, **provided))

        for start in range(0, len(recalled), _BATCH):
            self._database.run(partial(recall, some=recalled[start : start + _BATCH]))


def _note_the_gaps(tx: Transaction, loss: Loss, has_no_steps: bool) -> None:
    service = f"service {tx.service}"
    if not loss.is_in_kafka:
        is_dated = loss.since and not hold.is_undated(loss.since)
        start = f"{loss.since:%F %T} UTC" if is_dated else "its beginning"
        tell_a_person(tx, service, f"Kafka may lack part of what happened to it since {start}.")
    if has_no_steps:
        tell_a_person(
            tx, service, "It declares no recovery, so its own events were not taken back."
        )
    failing = sa.select(parked).where(parked.c.status.in_([Status.PARKED, Status.DEAD]))
    for row in tx.execute(failing).all():
        detail = f"It is about {row.key}, and has failed: {row.error}"
        tell_a_person(tx, f"message {row.id}", detail)
