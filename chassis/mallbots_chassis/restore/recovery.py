"""What a service declares, in its `recovery.py`, so that a restored database can be mended.

The steps run in the order in which they are declared. Each function may also ask for anything
Provided, and must be safe to run twice. Afterwards the forgotten messages are handled again.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar, get_type_hints

from mallbots_chassis.messages import Event
from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.storage.publishing import Publisher
from mallbots_chassis.storage.repository import Repository
from mallbots_chassis.storage.rows import InsertOnly
from mallbots_chassis.storage.tables import restore_findings
from mallbots_chassis.storage.transaction import Transaction
from mallbots_chassis.wiring import Provided, WiringError, checked_needs

F = TypeVar("F", bound=Callable[..., object])

_FINDINGS = InsertOnly(restore_findings, skip_known=True)


@dataclass(frozen=True)
class Loss(Provided):
    """What is known of the stretch of time that the database has forgotten."""

    # About when it begins. None if the database is empty.
    since: datetime | None
    # If not, Kafka was wiped or went back too, or the backup is older than its retention.
    is_in_kafka: bool


@dataclass(frozen=True)
class FirstHandling(Provided):
    """When and how a forgotten message was handled before the restore."""

    at: datetime
    # The detail of a command's `refused` reply.
    refusal: str | None = None


class CannotTakeBack(Exception):
    """An event cannot be made the database's state. A person is shown this text."""

    def __init__(self, text: str, *, task: str | None = None) -> None:
        super().__init__(text)
        self.task = task


@dataclass(frozen=True)
class Published:
    repository: Repository[Any]
    model: type[Event]
    publish: Callable[[Transaction, Any], None]
    take_back: Callable[..., object]


class Recovery:
    def __init__(self) -> None:
        self.steps: list[Published | Handlers | Callable[..., object]] = []
        self.resumptions: list[Callable[..., object]] = []

    @property
    def published(self) -> list[Published]:
        return [step for step in self.steps if isinstance(step, Published)]

    def recall(self, function: F) -> F:
        """It gets each forgotten message of its first parameter's type, and a `FirstHandling`.

        It stores the answer that a command was given, so that the handler repeats that answer and
        does not decide afresh. Recalls that are declared together get their messages as one
        sequence, oldest first.
        """
        recalls = self.steps[-1] if self.steps else None
        if not isinstance(recalls, Handlers):
            self.steps.append(recalls := Handlers())
        return recalls.on(function)

    def take_back(
        self,
        source: Publisher[Any] | Repository[Any],
        publish: Callable[[Transaction, Any], None] | None = None,
    ) -> Callable[[F], F]:
        """Call it with an aggregate's newest event, if the row is older, and the row or None.

        It must save the aggregate at the event's version, through the repository. The publisher
        then sends that state again, and also serves `mallbots republish --from-state`. For an
        aggregate that has no publisher, give its repository and a function `publish(tx, state)`.
        """
        if isinstance(source, Publisher):
            repository, publish = source.repository, source.publish
        else:
            repository = source
        if publish is None:
            raise WiringError("`take_back` needs a publisher, or a repository and `publish`.")

        def register(function: F) -> F:
            checked_needs(function, "the event", "the stored state or None")
            model = next(iter(get_type_hints(function).values()))
            self.steps.append(Published(repository, model, publish, function))
            return function

        return register

    def mend(self, function: F) -> F:
        """Call it once, with no transaction open. It may ask for the `Loss` and `LostMessages`."""
        checked_needs(function)
        self.steps.append(function)
        return function

    def on_resume(self, function: F) -> F:
        """Call it in the transaction that lifts the hold."""
        checked_needs(function)
        self.resumptions.append(function)
        return function


def tell_a_person(tx: Transaction, subject: str, detail: str, *, task: str | None = None) -> None:
    """Add a line to the list with which `mallbots recover` ends.

    With a `task`, the hold stays until a person gives that name to `mallbots resume --done`.
    """
    _FINDINGS.add(tx, subject=subject[:200], detail=detail[:500], task=task)


def end_task(tx: Transaction, task: str) -> None:
    """Take its lines off the list, since it has been done without a person."""
    tx.execute(restore_findings.delete().where(restore_findings.c.task == task))
