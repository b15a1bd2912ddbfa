"""The order in which a thread's notices ended, which the audit reads from their times."""

from datetime import UTC, datetime, timedelta

from mallbots_notifications.for_customers.threads import Channel, Kind, Notice, Status, Thread

NOON = datetime(2027, 1, 1, 12, tzinfo=UTC)
MINUTE = timedelta(minutes=1)
THREAD = Thread(
    "thread",
    "order",
    "customer",
    Channel.EMAIL,
    notices=tuple(Notice(kind.value, kind, NOON, NOON) for kind in (Kind.READY, Kind.CANCELLED)),
)


def test_a_later_notice_ends_later_although_its_replicas_clock_is_behind():
    thread = THREAD.end("ready", Status.SENT, None, NOON)

    thread = thread.end("cancelled", Status.SENT, None, NOON - MINUTE)

    assert thread.notice("cancelled").ended_at > thread.notice("ready").ended_at == NOON


def test_a_notice_that_turns_out_to_have_gone_keeps_the_time_at_which_it_went():
    thread = THREAD.end("ready", Status.SKIPPED, None, NOON + MINUTE)
    thread = thread.end("cancelled", Status.SENT, None, NOON + 2 * MINUTE)

    thread = thread.end("ready", Status.SENT, None, NOON)

    assert (thread.notice("ready").status, thread.notice("ready").ended_at) == (Status.SENT, NOON)
