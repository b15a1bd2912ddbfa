from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from mallbots_chassis.refusal import Unavailable
from tests.support.rig import REPLIES


def heard(rig, id_, text, type_="mallbots.rumour.spread.v1", **headers):
    return rig.envelope("mallbots.other.events", type_, {"id": id_, "text": text}, **headers)


def letters(rig, status="dead"):
    return rig.as_("ops", "admin").get(f"/ops/notes/dead-letters?status={status}").json()["items"]


def test_a_message_takes_effect_once_within_a_batch_and_across_batches(rig, texts):
    first, second = heard(rig, "a", "x"), heard(rig, "a", "y")
    rig.receive(first, second, first)
    rig.receive(second)

    assert texts() == {"a": "xy"}
    assert [sent.data["text"] for sent in rig.sent()] == ["x", "xy"]


def test_consumers_handed_the_same_messages_at_once_apply_each_once(rig, texts):
    batch = [heard(rig, f"note-{n % 5}", "x") for n in range(20)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: rig.receive(*(batch if n % 2 else batch[::-1])), range(8)))

    assert texts() == {f"note-{n}": "xxxx" for n in range(5)}


def test_a_batch_costs_the_same_statements_whatever_its_size(rig, watch_sql):
    sql = watch_sql(rig)
    rig.receive(heard(rig, "alone", "x"))
    for_one = len(sql.statements)
    rig.receive(*[heard(rig, f"note-{n}", "x") for n in range(100)])

    assert (for_one, len(sql.statements)) == (3, 6)


def test_a_command_is_answered_with_its_context_and_a_refusal_with_its_reason(rig, texts):
    done = rig.command("append", id="a", text="x")
    refused = rig.command("append", id="a", text="rude")

    assert (done.topic, done.key, done.type) == (REPLIES, "a", "mallbots.reply.succeeded.v1")
    assert refused.type == "mallbots.reply.refused.v1"
    assert refused.data == {"context": "saga/1/do", "reason": "rude", "detail": "Not that."}
    assert texts() == {"a": "x"}


def test_what_a_handler_sends_names_its_cause_and_continues_its_trace(rig):
    trace = "4bf92f3577b34da6a3ce929d0e0e4736"
    message = heard(
        rig, "a", "x", ce_correlationid="order-1", traceparent=f"00-{trace}-00f067aa0ba902b7-01"
    )
    rig.receive(message)

    [sent] = rig.sent()
    assert (sent.row["causation_id"], sent.row["correlation_id"]) == (message.id, "order-1")
    assert sent.row["traceparent"].split("-")[1] == trace


def test_a_fault_is_never_answered_as_a_refusal(rig):
    data = {"id": "a", "text": "poison"}
    rig.receive(rig.envelope("mallbots.notes.commands", "mallbots.notes.append.v1", data))

    assert rig.sql("SELECT * FROM outbox") == []
    assert len(letters(rig, "parked")) == 1


def test_a_failing_message_is_parked_without_an_inbox_row_and_blocks_nothing(rig, texts, trouble):
    poison = heard(rig, "b", "poison")
    rig.receive(heard(rig, "a", "x"), poison, heard(rig, "a", "y"))

    assert texts() == {"a": "xy"}
    assert rig.sql("SELECT * FROM inbox WHERE id = :id", id=poison.id) == []

    trouble.clear()
    rig.pass_time(seconds=1)
    assert texts() == {"a": "xy", "b": "poison"}
    assert len(letters(rig, "resolved")) == 1


def test_tries_back_off_and_end_in_a_dead_letter(start_notes):
    rig = start_notes(max_attempts=4, retry_delay=100)
    rig.receive(heard(rig, "a", "poison"))
    attempts = []
    for _ in range(8):
        rig.pass_time(seconds=100)
        attempts.append(rig.sql("SELECT attempts FROM parked_messages")[0]["attempts"])

    assert attempts == [2, 2, 3, 3, 3, 3, 4, 4]
    assert [letter["error"] for letter in letters(rig)] == ["RuntimeError: poison"]


def test_replaying_a_dead_letter_twice_has_one_effect(rig, texts, trouble):
    rig.receive(heard(rig, "a", "poison"))
    for _ in range(7):
        rig.pass_time(minutes=5)
    [letter] = letters(rig)
    trouble.clear()
    ops = rig.as_("ops", "admin")
    for _ in range(2):
        assert ops.post(f"/ops/notes/dead-letters/{letter['id']}/replay").status_code == 200
        rig.pass_time(seconds=1)

    assert texts() == {"a": "poison"}
    archiving = ops.post(f"/ops/notes/dead-letters/{letter['id']}/archive", json={"reason": "x"})
    assert archiving.json()["code"] == "already_resolved"


def test_an_archived_letter_keeps_its_reason_and_is_not_replayed_with_the_rest(rig):
    rig.receive(*[heard(rig, id_, "x", "mallbots.rumour.spread.v2") for id_ in "ab"])
    ops, first = rig.as_("ops", "admin"), letters(rig)[0]
    ops.post(f"/ops/notes/dead-letters/{first['id']}/archive", json={"reason": "sent by mistake"})

    assert ops.post("/ops/notes/dead-letters/replay").json() == {"replayed": 1}
    assert [letter["archive_reason"] for letter in letters(rig, "archived")] == ["sent by mistake"]


def test_an_event_of_no_interest_is_skipped(rig):
    rig.receive(heard(rig, "a", "x", "mallbots.weather.changed.v7"))

    assert rig.sql("SELECT id FROM inbox UNION ALL SELECT id FROM parked_messages") == []


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        ({"value": b"\xff\0{"}, "Invalid JSON"),
        ({"value": b'{"id": "a"}'}, "text: Field required"),
        ({"ce_type": "mallbots.notes.append.v2"}, "unknown version"),
        ({"ce_type": "mallbots.notes.burn.v1"}, "unknown type"),
        ({"ce_id": ""}, "ce_id"),
        ({"ce_id": "a\0"}, "ce_id"),
        ({"ce_replyto": "no.such.topic"}, "ce_replyto"),
    ],
)
def test_what_can_never_be_read_is_dead_lettered_at_once(rig, texts, spoil, cause):
    good = rig.envelope(
        "mallbots.notes.commands", "mallbots.notes.append.v1", {"id": "a", "text": "x"}
    )
    bad = (
        replace(good, **spoil) if "value" in spoil else replace(good, headers=good.headers | spoil)
    )
    rig.receive(bad, bad, heard(rig, "b", "y"))

    [letter] = letters(rig)
    assert cause in letter["error"]
    assert texts() == {"b": "y"}


def test_an_outage_of_the_database_is_no_attempt(rig, databases, texts):
    name, message = rig.service.database.engine.url.database, heard(rig, "a", "x")
    databases.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    databases.execute(
        f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'"
    )
    with pytest.raises(Unavailable):
        rig.receive(message)
    assert rig.as_(None).get("http://service/readyz").status_code == 503

    databases.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    rig.receive(message)
    assert texts() == {"a": "x"}
    assert rig.sql("SELECT * FROM parked_messages") == []


def test_a_connection_that_died_while_idle_fails_nothing(rig, databases, texts):
    name = rig.service.database.engine.url.database
    databases.execute(
        f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'"
    )
    rig.receive(heard(rig, "a", "x"))

    assert texts() == {"a": "x"}


def test_a_message_too_large_for_kafka_never_reaches_the_outbox(rig):
    rig.receive(heard(rig, "a", "x" * 1_000_000))

    assert rig.sent() == []
    assert "too large for Kafka" in letters(rig, "parked")[0]["error"]


def test_an_archived_letter_that_is_sent_again_runs_only_when_it_is_replayed(rig, texts, trouble):
    poison, ops = heard(rig, "a", "poison"), rig.as_("ops", "admin")
    rig.receive(poison)
    path = f"/ops/notes/dead-letters/{letters(rig, 'parked')[0]['id']}"
    ops.post(f"{path}/archive", json={"reason": "settled by hand"})
    trouble.clear()

    rig.receive(poison, heard(rig, "b", "x"))
    assert texts() == {"b": "x"}

    ops.post(f"{path}/replay")
    rig.pass_time(seconds=1)
    assert texts() == {"a": "poison", "b": "x"}


def test_an_action_that_fails_after_the_commit_does_not_drop_the_others(rig):
    done = []

    def work(tx):
        tx.after_commit(lambda: 1 / 0)
        tx.after_commit(lambda: done.append("second"))

    with pytest.raises(ZeroDivisionError):
        rig.service.database.run(work)
    assert done == ["second"]
