from datetime import UTC, datetime, timedelta

from mallbots_console.pages.admin.timeline import steps_of
from mallbots_mall.api.cosec import Saga, SagaEntry
from mallbots_mall.api.ordering import StoredEvent


def at(second):
    return datetime(2026, 1, 1, tzinfo=UTC) + timedelta(seconds=second)


def entry(second, kind, command, compensation=False):
    return SagaEntry(
        at=at(second),
        kind=kind,
        command=command,
        service="depot",
        compensation=compensation,
        detail=None,
    )


def test_commands_replies_retries_and_compensations_fall_in_between_the_order_s_events():
    history = [
        entry(1, "sent", "Reserve"),
        entry(2, "timed_out", "Reserve"),
        entry(2, "sent", "Reserve"),
        entry(3, "sent", "Release", compensation=True),
        entry(5, "succeeded", "Release", compensation=True),
    ]
    saga = Saga.model_construct(name="CreateOrder", started_at=at(1), history=history)
    events = [
        StoredEvent(type="created", recorded_at=at(0)),
        StoredEvent(type="rejected", recorded_at=at(4)),
    ]

    assert [(s.source, s.target, s.label) for s in steps_of(events, [saga], [], [])] == [
        ("ordering", "ordering", "order created"),
        ("ordering", "cosec", "starts CreateOrder"),
        ("cosec", "depot", "Reserve"),
        ("cosec", "cosec", "timed out"),
        ("cosec", "depot", "Reserve, again"),
        ("cosec", "depot", "undo: Release"),
        ("ordering", "ordering", "order rejected"),
        ("depot", "cosec", "succeeded"),
    ]


def test_commands_that_left_together_are_grouped_and_their_replies_say_which_they_answer():
    history = [
        entry(1, "sent", "Reserve"),
        entry(1, "sent", "Book"),
        entry(2, "succeeded", "Book"),
        entry(2, "succeeded", "Reserve"),
        entry(2, "sent", "Pick"),
        entry(3, "succeeded", "Pick"),
    ]
    saga = Saga.model_construct(name="CreateOrder", started_at=at(1), history=history)

    assert [(s.label, s.together) for s in steps_of([], [saga], [], [])[1:]] == [
        ("Reserve", 2),
        ("Book", 0),
        ("Book succeeded", 0),
        ("Reserve succeeded", 0),
        ("Pick", 0),
        ("succeeded", 0),
    ]
