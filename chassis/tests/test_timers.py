from concurrent.futures import ThreadPoolExecutor

from mallbots_chassis.loop import Loop
from mallbots_chassis.messaging import heartbeat
from mallbots_chassis.refusal import Unavailable
from tests.support.rig import key


def set_timer(rig, text, seconds):
    body = {"text": text, "rings_in": seconds}
    return rig.as_("writer").post("/notes", json=body, headers=key()).json()["id"]


def test_a_timer_fires_once_and_not_before_it_is_due(rig, texts):
    note = set_timer(rig, "tea", 100)
    rig.pass_time(seconds=50)
    assert texts()[note] == "tea"

    rig.pass_time(seconds=50)
    rig.pass_time(seconds=500)
    assert texts()[note] == "tea!"


def test_replicas_share_the_timers_and_fire_each_once(start_notes, databases):
    url = databases.migrated("customers")
    replicas = [start_notes(database_url=url) for _ in range(4)]
    replicas[0].sql("INSERT INTO notes SELECT n::text, '', 1, now() FROM generate_series(1, 500) n")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda replica: replica.pass_time(seconds=1), replicas))

    assert [sent.data["text"] for sent in replicas[0].sent()] == ["!"] * 500


def test_a_failing_timer_holds_up_no_other_and_is_tried_again(rig, texts, trouble):
    failing, other = set_timer(rig, "tea", 10), set_timer(rig, "coffee", 20)
    trouble.add("tea")
    rig.pass_time(seconds=20)
    assert texts() == {failing: "tea", other: "coffee!"}

    trouble.clear()
    rig.pass_time(seconds=30)
    assert texts()[failing] == "tea!"


def test_a_loop_waits_out_an_outage_but_dies_of_a_fault():
    errors = [RuntimeError("a bug"), Unavailable("down")]

    def step():
        raise errors.pop()

    loop = Loop("test", step)
    loop.start()
    loop.join()
    assert errors == []


def test_liveness_fails_while_a_loop_is_not_running(rig):
    answer = rig.as_(None).get("http://service/healthz")

    assert answer.status_code == 503
    assert "consumer" in answer.json()["detail"]


def test_delivery_is_well_only_while_pulses_come_back(rig):
    def probe():
        return rig.as_(None).get("http://service/deliveryz").status_code

    assert probe() == 503
    heartbeat.send(rig.service.database)
    [sent] = rig.sent()
    rig.receive(rig.envelope(sent.topic, sent.type, sent.data))
    assert probe() == 200
    rig.pass_time(seconds=31)
    assert probe() == 503
