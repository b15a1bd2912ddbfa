"""The rules of docs/unit-of-work.md."""

from dataclasses import dataclass, replace

import pytest
import sqlalchemy as sa
from pydantic import BaseModel

from chassis.tests.notes import NOTES, Append, Note, NoteView, Rude, metadata, notes, save_note
from mallbots_chassis.http.auth import Caller
from mallbots_chassis.http.router import Router
from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.service import Service
from mallbots_chassis.settings import Settings
from mallbots_chassis.storage.errors import WouldBeDropped
from mallbots_chassis.storage.rows import Copies, InsertOnly, Rows
from mallbots_chassis.storage.stored import Stored
from mallbots_chassis.storage.streams import Streams, stream_tables
from mallbots_chassis.storage.transaction import Transaction
from tests.support.rig import REPLIES, key


@dataclass(frozen=True)
class Started:
    id: str = "counter"


@dataclass(frozen=True)
class Counted:
    pass


@dataclass(frozen=True)
class Counter:
    id: str
    version: int = 1


counting = sa.MetaData()
COUNTERS = Streams(
    "counter",
    Counter,
    stream_tables("counter", counting),
    events=[Stored("started", Started), Stored("counted", Counted)],
    evolve=lambda counter, _: counter,
    snapshot_revision=1,
)


@pytest.fixture
def run(rig):
    counting.create_all(rig.service.database.engine)
    return rig.service.database.run


def test_of_two_copies_with_one_version_the_later_is_kept_also_within_a_batch(run):
    copies = Copies("note", Note, notes)

    run(lambda tx: [copies.keep(tx, Note("a", text)) for text in ("older release's", "fuller")])

    assert run(lambda tx: copies.read(tx, "a").text) == "fuller"


def test_every_kind_of_read_sees_the_earlier_writes(run):
    copies = Copies("note", Note, notes)

    def work(tx):
        NOTES.save(tx, Note("a", "saved"))
        copies.keep(tx, Note("b", "copied"))
        COUNTERS.start(tx, Started())
        assert NOTES.read(tx, "a").text == "saved"
        assert COUNTERS.read(tx, "counter").version == 1
        assert copies.read(tx, "b").text == "copied"
        NOTES.save(tx, Note("a", "saved again"))
        assert tx.execute(sa.select(notes.c.text).filter_by(id="a")).scalar() == "saved again"
        tx.execute(notes.update().values(text="by sql"))
        return NOTES.read(tx, "a").text, NOTES.lock(tx, "a").text

    assert run(work) == ("by sql", "by sql")


def test_a_save_needs_no_lock_to_choose_between_insert_and_update(run, texts):
    for text in "first", "second":
        run(lambda tx, text=text: NOTES.save(tx, Note("a", text)))
    assert texts() == {"a": "second"}


def test_work_that_saves_what_it_read_without_a_lock_loses_nobodys_change(run, texts):
    run(lambda tx: NOTES.save(tx, Note("a", "")))
    run(lambda tx: COUNTERS.start(tx, Started()))
    rivals = [
        lambda tx: COUNTERS.append(tx, COUNTERS.lock(tx, "counter"), [Counted()]),
        lambda tx: NOTES.save(tx, Note("a", "theirs")),
    ]

    def work(tx):
        note, counter = NOTES.read(tx, "a"), COUNTERS.read(tx, "counter")
        if rivals:
            run(rivals.pop())
        NOTES.save(tx, replace(note, text=note.text + " and ours"))
        return COUNTERS.append(tx, counter, [Counted()]).version

    assert run(work) == 3
    assert texts() == {"a": "theirs and ours"}


def test_a_write_that_would_be_dropped_is_an_error(run):
    fixed = Rows("note", Note, notes, write_once=["text"])
    run(lambda tx: fixed.save(tx, Note("a", "fixed")))
    with pytest.raises(WouldBeDropped, match="`text` of a note"):
        run(lambda tx: fixed.save(tx, Note("a", "changed")))

    def append_twice_to_one_state(tx):
        counter = COUNTERS.start(tx, Started())
        for _ in range(2):
            COUNTERS.append(tx, counter, [Counted()])

    with pytest.raises(WouldBeDropped, match="no longer at version 1"):
        run(append_twice_to_one_state)


def test_deleting_from_the_outbox_takes_this_transactions_messages_too(run, rig):
    def work(tx):
        NOTES.save(tx, Note("a", "secret"))
        tx.outbox.delete("mallbots.notes.events", "a")

    run(work)
    assert rig.sent() == []


def test_an_index_keeps_the_first_row_of_each_key(run, texts):
    index = InsertOnly(notes, skip_known=True)
    for words in ["first", "second"], ["third"]:
        run(lambda tx, words=words: [index.add(tx, id="a", text=w, version=1) for w in words])
    assert texts() == {"a": "first"}


class Length(BaseModel):
    length: int


def write_and_answer(tx, id_, text):
    save_note(tx, Note(id_, text))
    if text == "raised":
        raise Rude("No.")
    return Rude("No.") if text == "returned" else Length(length=len(text))


@pytest.fixture
def refusing(start_service, databases):
    handlers, router = Handlers(), Router("notes")

    @handlers.on
    def write(command: Append, tx: Transaction):
        return write_and_answer(tx, command.id, command.text)

    @router.post("/notes/{text}")
    def post(text: str, _: Caller, tx: Transaction) -> NoteView | Rude:
        return write_and_answer(tx, text, text)

    def create_app():
        service = Service("notes", Settings(), [router], handlers)
        metadata.create_all(service.database.engine)
        return service

    return start_service("notes", create_app, database_url=databases.migrated("customers"))


@pytest.mark.parametrize("headers", [dict, key])
def test_over_http_a_raised_refusal_undoes_the_writes_and_a_returned_one_keeps_them(
    refusing, headers
):
    for text in "raised", "returned":
        answer = refusing.as_("someone").post(f"/notes/{text}", headers=headers())
        assert (answer.status_code, answer.json()["code"]) == (409, "rude")
    assert refusing.sql("SELECT id FROM notes") == [{"id": "returned"}]


def test_in_a_command_the_same_holds_and_the_rest_of_the_batch_is_untouched(refusing):
    topic, type_ = "mallbots.notes.commands", "mallbots.notes.append.v1"
    words = "before", "raised", "returned"
    batch = [refusing.envelope(topic, type_, {"id": w, "text": w}) for w in words]
    for _ in range(2):
        refusing.receive(*batch)

    assert [sent.key for sent in refusing.sent()] == ["before", "returned"]
    replies = "SELECT key, payload::json AS data FROM outbox WHERE topic = :t ORDER BY position"
    assert [
        (row["key"], row["data"].get("reason"), row["data"].get("data"))
        for row in refusing.sql(replies, t=REPLIES)
    ] == [("before", None, {"length": 6}), ("raised", "rude", None), ("returned", "rude", None)]


def test_a_name_is_locked_until_the_commit(run):
    def is_free(name):
        ask = sa.select(sa.func.pg_try_advisory_xact_lock(sa.func.hashtextextended(name, 0)))
        return run(lambda tx: tx.execute(ask).scalar())

    def work(tx):
        seen = []
        for _ in range(2):
            tx.take_turns("mine")
            seen += [is_free("mine"), is_free("another")]
            tx.commit()
            seen.append(is_free("mine"))
        return seen

    assert run(work) == [False, True, True] * 2
