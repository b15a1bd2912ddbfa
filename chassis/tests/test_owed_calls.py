import threading
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

import pytest
import sqlalchemy as sa

from mallbots_chassis.calls.owed import Backoff, OwedCalls, owed_call
from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.service import Service
from mallbots_chassis.settings import Settings
from mallbots_chassis.storage.columns import key, required
from mallbots_chassis.storage.rows import Rows
from tests.support.waiting import eventually

OWED = "/ops/post/owed-calls"


@dataclass(frozen=True)
class Letter:
    id: str
    text: str
    due_at: datetime | None
    tries: int = 0
    owed_since: datetime | None = None
    last_error: str | None = None


metadata = sa.MetaData()
letters = sa.Table("letters", metadata, key(), required("text", sa.Text), *owed_call("letters"))
LETTERS = Rows("letter", Letter, letters)


class Post(OwedCalls[Letter, str, None]):
    rows = LETTERS
    kinds = ("letter",)
    urgent = letters.c.text == "urgent"
    callers = batch = 2

    def __init__(self, database):
        super().__init__(database)
        self.sent, self.outside = [], lambda text: None

    def request(self, tx, state):
        return state.text

    def call(self, request):
        self.outside(request)
        self.sent.append(request)

    def record(self, tx, id_, answer):
        letter = LETTERS.lock(tx, id_)
        LETTERS.save(tx, replace(letter, text=f"{letter.text} (sent)", tries=0, due_at=None))


def create_app():
    service = Service("post", Settings(), [])
    service.call_outside(Post(service.database))
    metadata.create_all(service.database.engine)
    return service


@pytest.fixture
def rig(start_service, databases):
    return start_service("post", create_app, database_url=databases.migrated("customers"))


@pytest.fixture
def post(rig):
    return rig.service.state.wiring[Post]


def write(rig, *texts):
    for text in texts:
        rig.service.database.run(lambda tx, t=text: LETTERS.save(tx, Letter(f"a/{t}", t, tx.now)))


def closed(_text):
    raise Unavailable("The post office is closed.")


def test_a_failing_call_is_listed_and_counted_until_a_retry_succeeds(rig, post):
    admin, post.outside = rig.as_("admin", "admin"), closed
    write(rig, "hello")
    rig.pass_time()
    rig.pass_time(hours=1)

    [call] = admin.get(OWED).json()["items"]
    assert (call["kind"], call["tries"]) == ("letter", 2)
    assert call["last_error"] == "The post office is closed."
    metrics = rig.as_(None).get("http://service/metrics").text
    assert 'mallbots_owed_calls{kind="letter"} 1' in metrics
    assert 'mallbots_oldest_owed_call_age_seconds{kind="letter"} 36' in metrics

    post.outside = print
    rig.pass_time()
    assert post.sent == []
    assert admin.post(f"{OWED}/{call['id']}/retry").status_code == 200
    rig.pass_time()
    assert (post.sent, admin.get(OWED).json()["items"]) == (["hello"], [])
    assert admin.post(f"{OWED}/{call['id']}/retry").status_code == 404


def test_a_bug_in_a_call_is_listed_without_its_text(rig, post):
    post.outside = {}.__getitem__
    write(rig, "secret")
    rig.pass_time()
    [call] = rig.as_("admin", "admin").get(OWED).json()["items"]
    assert call["last_error"] == "The service failed with KeyError. Its log has the cause."


def test_a_call_whose_process_died_is_made_when_its_lease_ends_and_no_sooner(rig, post):
    rig.service.database.run(lambda tx: post.book(tx, Letter("a", "hello", tx.now)))
    rig.as_("admin", "admin").post(f"{OWED}/letters:a/retry").raise_for_status()
    rig.pass_time(seconds=30)
    assert post.sent == []
    rig.pass_time(seconds=15)
    assert post.sent == ["hello"]


def test_no_lock_is_held_during_a_call_and_a_change_made_meanwhile_is_kept(rig, post):
    post.outside = lambda _: rig.sql("SET LOCAL lock_timeout = 1; UPDATE letters SET text = 'new'")
    write(rig, "old")
    rig.pass_time()
    assert rig.sql("SELECT text FROM letters") == [{"text": "new (sent)"}]


def test_a_slow_call_holds_up_no_other(rig, post):
    go_on = threading.Event()
    post.outside = lambda text: text == "slow" and go_on.wait(60)
    write(rig, "slow", "b", "c", "d")
    running = threading.Thread(target=rig.pass_time)
    running.start()
    try:
        eventually(lambda: sorted(post.sent) == ["b", "c", "d"])
    finally:
        go_on.set()
        running.join()
    assert post.sent[-1] == "slow"


def test_urgent_calls_are_taken_first(rig, post):
    write(rig, "a", "b", "c", "urgent")
    rig.service.timers[0].step()
    taken = rig.sql("SELECT id FROM letters WHERE owed_since IS NOT NULL ORDER BY id")
    rig.pass_time()
    assert taken == [{"id": "a/a"}, {"id": "a/urgent"}]


def test_a_call_that_fails_for_a_day_is_tried_some_dozens_of_times():
    backoff, age, tries = Backoff(longest=timedelta(hours=6)), timedelta(), 0
    while age < timedelta(days=1):
        tries += 1
        age += backoff.pause(tries, age)
    assert 20 < tries < 50
