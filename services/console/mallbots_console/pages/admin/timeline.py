"""One order's way through the services, put together from what each remembers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby

from mallbots_mall.api.cosec import Saga, SagaEntry
from mallbots_mall.api.notifications import Notification
from mallbots_mall.api.ordering import StoredEvent
from mallbots_mall.api.payments import Refund

LANES = ("ordering", "cosec", "customers", "depot", "payments", "notifications")

# The events of an order that only another service's news can cause.
_CAUSES = {"ready": ("depot", "list picked"), "completed": ("payments", "invoice paid")}
_TONES = {"refused": "bad", "rejected": "bad", "cancelled": "bad", "failed": "bad"}
_TONES |= {"timed_out": "warn", "aborted": "warn", "retried": "warn", "pending": "warn"}


@dataclass(frozen=True)
class Step:
    """An arrow from `source` to `target`, or a note where the two are the same."""

    at: datetime
    source: str
    target: str
    label: str
    tone: str = "plain"
    detail: str | None = None
    is_reply: bool = False
    # On the first of several commands that were sent together: how many there are.
    together: int = 0


def steps_of(
    events: Sequence[StoredEvent],
    sagas: Sequence[Saga],
    refunds: Sequence[Refund],
    notifications: Sequence[Notification],
) -> list[Step]:
    steps = [step for event in events for step in _of_event(event)]
    steps += [step for saga in sagas for step in _of_saga(saga)]
    steps += [
        _note(each.created_at, "payments", f"refund {each.status}", each.status, each.reason)
        for each in refunds
    ]
    steps += [
        _note(
            each.ended_at or each.noted_at,
            "notifications",
            f"“{each.kind}” {each.channel} {each.status}",
            each.status,
        )
        for each in notifications
    ]
    # Stable, so that what one transaction did stays in its order.
    return sorted(steps, key=lambda step: step.at)


def _of_event(event: StoredEvent) -> Iterator[Step]:
    if event.type in _CAUSES:
        source, news = _CAUSES[event.type]
        yield Step(event.recorded_at, source, "ordering", news)
    tone = _TONES.get(event.type, "good")
    yield Step(event.recorded_at, "ordering", "ordering", f"order {event.type}", tone)


def _of_saga(saga: Saga) -> Iterator[Step]:
    yield Step(saga.started_at, "ordering", "cosec", f"starts {saga.name}")
    sent: set[str | None] = set()
    in_company: set[str | None] = set()
    for (kind, _), group in groupby(saga.history, key=lambda entry: (entry.kind, entry.at)):
        entries = list(group)
        steps = [_of_entry(entry, is_repeat=entry.command in sent) for entry in entries]
        sent.update(entry.command for entry in entries)
        if kind == "sent" and len(entries) > 1:
            in_company.update(entry.command for entry in entries)
            steps[0] = replace(steps[0], together=len(entries))
        for entry, step in zip(entries, steps, strict=True):
            # With several unanswered at once, a reply has to say which it is for.
            is_unclear = step.is_reply and entry.command in in_company
            yield replace(step, label=f"{entry.command} {step.label}") if is_unclear else step


def _of_entry(entry: SagaEntry, is_repeat: bool) -> Step:
    other = entry.service if entry.service in LANES else "cosec"
    match entry.kind:
        case "sent":
            label = f"{'undo: ' if entry.compensation else ''}{entry.command}"
            tone = "undo" if entry.compensation else "warn" if is_repeat else "plain"
            return Step(entry.at, "cosec", other, label + (", again" if is_repeat else ""), tone)
        case "succeeded" | "refused" | "ignored":
            tone = _TONES.get(entry.kind, "good" if entry.kind == "succeeded" else "plain")
            return Step(entry.at, other, "cosec", entry.kind, tone, entry.detail, is_reply=True)
        case _:
            return _note(entry.at, "cosec", entry.kind.replace("_", " "), entry.kind, entry.command)


def _note(at: datetime, lane: str, label: str, status: str, detail: str | None = None) -> Step:
    return Step(at, lane, lane, label, _TONES.get(status, "plain"), detail)
