from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.rig import key


def test_a_repeat_gets_the_first_answer_however_its_json_is_spaced(rig, texts):
    writer, once = rig.as_("writer"), key() | {"Content-Type": "application/json"}
    first = writer.post("/notes", content='{"text":"a","rings_in":5}', headers=once)
    again = writer.post("/notes", content='{ "rings_in": 5, "text": "a" }', headers=once)

    assert (again.status_code, again.content) == (201, first.content)
    assert again.headers["ETag"] == first.headers["ETag"]
    assert again.headers["Idempotent-Replayed"] == "true"
    assert "Idempotent-Replayed" not in first.headers
    assert len(texts()) == 1


def test_simultaneous_requests_with_one_key_have_one_effect(rig, texts):
    writer, once = rig.as_("writer"), key()
    with ThreadPoolExecutor(10) as pool:
        answers = list(
            pool.map(lambda _: writer.post("/notes", json={"text": "a"}, headers=once), range(10))
        )

    [note] = texts()
    assert [(answer.status_code, answer.json()["id"]) for answer in answers] == [(201, note)] * 10
    assert len(rig.sent()) == 1


def test_a_key_with_another_body_is_refused(rig):
    writer, once = rig.as_("writer"), key()
    writer.post("/notes", json={"text": "a"}, headers=once)
    reused = writer.post("/notes", json={"text": "b"}, headers=once)

    assert (reused.status_code, reused.json()["code"]) == (422, "idempotency_key_reused")


def test_a_key_is_its_callers_own(rig, texts):
    once = key()
    for subject in ("one", "another"):
        rig.as_(subject).post("/notes", json={"text": "a"}, headers=once)

    assert len(texts()) == 2


def test_a_missing_key_is_refused_where_one_is_required(rig):
    answer = rig.as_("writer").post("/notes", json={"text": "a"})

    assert (answer.status_code, answer.json()["code"]) == (400, "idempotency_key_required")


def test_a_refusal_is_kept_and_what_came_before_it_is_not(rig, texts):
    writer, once = rig.as_("writer"), key()
    first, again = (writer.post("/notes", json={"text": "rude"}, headers=once) for _ in range(2))

    assert (first.status_code, again.status_code, again.content) == (409, 409, first.content)
    assert again.headers["Idempotent-Replayed"] == "true"
    assert again.headers["Content-Type"] == "application/problem+json"
    assert (texts(), rig.sent()) == ({}, [])


def test_a_503_is_never_kept(rig, trouble, texts):
    writer, once = rig.as_("writer"), key()
    trouble.add("outage")
    first = writer.post("/notes", json={"text": "outage"}, headers=once)
    assert (first.status_code, first.headers["Retry-After"], texts()) == (503, "2", {})

    trouble.clear()
    assert writer.post("/notes", json={"text": "outage"}, headers=once).status_code == 201


def test_a_fault_leaves_nothing_behind(rig, texts):
    with pytest.raises(RuntimeError, match="poison"):
        rig.as_("writer").post("/notes", json={"text": "poison"}, headers=key())

    assert (texts(), rig.sent(), rig.sql("SELECT * FROM idempotency_keys")) == ({}, [], [])
