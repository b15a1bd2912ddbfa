"""Opens or shuts the restore gate: a database that has restarted is first compared with Kafka."""

from collections.abc import Callable
from functools import partial

import structlog

from mallbots_chassis.messaging.inbox import Inbox
from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.restore import hold
from mallbots_chassis.restore.detection import RestoreDetector, Verdict
from mallbots_chassis.restore.history_end import (
    end_of_history,
    incarnation_of,
    is_as_usual,
    note_checked,
)
from mallbots_chassis.restore.hold import HoldStage, RestoreHold
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.errors import DatabaseDown
from mallbots_chassis.storage.restore_gate import Standing
from mallbots_chassis.storage.transaction import Transaction

log = structlog.get_logger()

# How long another replica's hold, or its lifting, takes to be obeyed here.
_EVERY_SECONDS = 1


class Guard:
    def __init__(
        self,
        database: Database,
        inbox: Inbox,
        detector: RestoreDetector,
        recover: Callable[[RestoreHold], None],
    ) -> None:
        self._database = database
        self._gate = database.gate
        self._inbox = inbox
        self._detector = detector
        self._recover = recover

    def step(self) -> bool:
        usual = partial(is_as_usual, incarnation=self._gate.checked_incarnation)
        held = None if self._database.run(usual) else self.look()
        if held and held.stage is HoldStage.RECOVERING:
            self._recover(held)
        self._gate.wait_until_unchecked(_EVERY_SECONDS)
        return True

    def look(self) -> RestoreHold | None:
        """Kafka is asked once for each incarnation, by whichever replica comes first."""
        (incarnation, is_checked), held = self._database.run(
            lambda tx: (incarnation_of(tx), hold.find(tx))
        )
        self._gate.saw(incarnation)
        if not is_checked:
            # A backup that was made during a hold may have forgotten part of the recovery.
            cause = held.cause if held else self._compare_with_kafka(incarnation).cause
            held = self._database.run(partial(_record, incarnation=incarnation, cause=cause))
        if held and not self._gate.is_on_hold:
            remedy = f"mallbots recover {self._database.service}"
            log.error("on hold", cause=held.cause, remedy=remedy)
        elif not held and self._gate.is_on_hold:
            log.info("resumed")
        self._gate.decide(incarnation, _standing_under(held))
        return held

    def _compare_with_kafka(self, incarnation: str) -> Verdict:
        try:
            verdict = self._detector.compare()
        except DatabaseDown:
            raise
        except Unavailable:
            # A database that has yet to hear its first heartbeat has nothing to get wrong.
            is_new = self._database.run(end_of_history) is None
            self._gate.decide(incarnation, Standing.CHECKED if is_new else Standing.KAFKA_IS_DOWN)
            raise
        self._inbox.receive(verdict.unhandled)
        return verdict


def _record(tx: Transaction, incarnation: str, cause: str | None) -> RestoreHold | None:
    # Unless another replica was quicker, or the database has changed again.
    if incarnation_of(tx) == (incarnation, False):
        if cause:
            hold.place(tx, cause)
        note_checked(tx, incarnation)
    return hold.find(tx)


def _standing_under(held: RestoreHold | None) -> Standing:
    if held is None:
        return Standing.CHECKED
    return Standing.RECOVERED if held.stage is HoldStage.RECOVERED else Standing.ON_HOLD
