from datetime import timedelta

import pytest
import sqlalchemy as sa
from pydantic import ValidationError

from mallbots_chassis.messaging import republishing
from mallbots_chassis.storage import pruning
from tests.support.rig import key


def count(rig, table):
    return rig.sql(f"SELECT count(*) FROM {table}")[0]["count"]


def write(rig, id_, text):
    rig.event("other", "rumour.spread", id=id_, text=text)


def test_each_table_is_pruned_at_its_own_age(rig):
    rig.as_("writer").post("/notes", json={"text": "a"}, headers=key())
    write(rig, "b", "x")
    left = []
    for days in (6, 2, 8):
        rig.pass_time(days=days)
        rig.prune()
        left.append([count(rig, table) for table in ("outbox", "idempotency_keys", "inbox")])

    assert left == [[2, 1, 1], [0, 0, 1], [0, 0, 0]]


def test_an_outbox_row_that_may_not_have_been_delivered_is_never_pruned(rig):
    write(rig, "a", "x")
    rig.pass_time(days=30)
    pruning.step(rig.service.database, rig.service.expiries)
    assert count(rig, "outbox") == 1

    rig.sql("INSERT INTO pulse VALUES ('latest', now() - interval '1 hour', now())")
    pruning.step(rig.service.database, rig.service.expiries)
    assert count(rig, "outbox") == 1


def test_a_row_behind_a_newer_one_waits_its_turn(rig):
    for text in "xyz":
        write(rig, "a", text)
    rig.sql("UPDATE outbox SET time = time - interval '9 days' WHERE position <> 2")
    rig.prune()

    assert [sent.data["text"] for sent in rig.sent()] == ["xy", "xyz"]


def test_a_backlog_goes_in_small_steps(rig):
    rig.sql("INSERT INTO inbox SELECT n::text, '2020-01-01' FROM generate_series(1, 2500) n")
    steps = [
        (pruning.step(rig.service.database, rig.service.expiries), count(rig, "inbox"))
        for _ in range(3)
    ]

    assert steps == [(True, 1500), (True, 500), (False, 0)]


def test_a_dead_letter_stays_until_someone_has_dealt_with_it(rig):
    rig.receive(
        *[rig.envelope("mallbots.other.events", "mallbots.rumour.spread.v2", {}) for _ in "ab"]
    )
    rig.sql("UPDATE parked_messages SET status = 'archived' WHERE ctid = '(0,1)'")
    rig.pass_time(days=365)
    rig.prune()

    assert rig.sql("SELECT status FROM parked_messages") == [{"status": "dead"}]


def test_settings_that_would_prune_the_inbox_first_are_refused(start_notes):
    with pytest.raises(ValidationError, match="INBOX_RETENTION must be longer"):
        start_notes(outbox_retention=timedelta(days=20).total_seconds())


def test_a_republish_keeps_ids_and_never_puts_an_older_state_last(rig):
    for n in range(600):
        write(rig, f"n{n % 300}", "x")
    before = {sent.row["id"] for sent in rig.sent()}
    steps = republishing.republish(rig.service.database)
    next(steps)
    # One whose old rows have gone again already, and one whose have not.
    write(rig, "n0", "!")
    write(rig, "n299", "!")
    list(steps)

    again = rig.sent()
    last = {sent.key: sent.data["text"] for sent in again}
    assert (last["n0"], last["n1"], last["n299"]) == ("xx!", "xx", "xx!")
    assert before < {sent.row["id"] for sent in again}
    assert count(rig, "outbox") == len(again) == 602


def test_rows_are_never_deleted_by_a_part_of_their_key():
    columns = (sa.Column(name, sa.Text, primary_key=True) for name in ("stream", "version"))
    events = sa.Table("events", sa.MetaData(), *columns)

    with pytest.raises(ValueError, match="events has no key of one column"):
        pruning.Expiry(events, sa.true(), timedelta(0))
