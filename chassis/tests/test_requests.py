from base64 import urlsafe_b64encode

import pytest

from mallbots_chassis.http.limits.admission import Admission
from tests.support.rig import key

JSON = {"Content-Type": "application/json"}


def test_bad_bodies_are_refused_with_their_cause(rig, texts):
    causes = {
        b'{"text": "a", "txet": 1}': "txet: Extra inputs",
        b'{"text": "a\\u0000"}': "text: text may not hold NUL",
        b'{"text": "\\ud800"}': "text: text may not hold NUL or a lone surrogate",
        b'{"\\ud800": 1}': "lone surrogate",
        b'{"text": "\xff"}': "not JSON",
        b'{"text": ': "not JSON",
        b'{"rings_in": ' + b"9" * 5000 + b"}": "not JSON",
        b'{"text": "' + b"a" * 201 + b'"}': "text: String should have at most 200",
        b'{"text": " "}': "text: String should have at least 1",
        b'{"text": "a", "seen_at": "2026-01-01T00:00:00"}': "seen_at: a time needs an offset",
        b'{"text": "a", "seen_at": "0001-01-01T00:00:00+23:00"}': "seen_at: the year",
        b"[" * 32 + b"]" * 32: "valid dictionary",
        b"[" * 33 + b"]" * 33: "at most 32 deep",
        b"[" * 500_000: "at most 32 deep",
        b"": "body: Field required",
    }
    for body, cause in causes.items():
        answer = rig.as_("writer").post("/notes", content=body, headers=JSON | key())

        assert (answer.status_code, answer.json()["code"]) == (422, "invalid_request"), body[:50]
        assert answer.headers["Content-Type"] == "application/problem+json"
        assert cause in answer.json()["detail"]
        assert answer.json()["errors"]
    assert texts() == {}


@pytest.mark.parametrize("headers", [{}, {"Content-Type": "text/plain"}])
def test_a_body_that_is_not_called_json_is_told_so(rig, headers):
    answer = rig.as_("writer").post("/notes", content=b'{"text": "a"}', headers=headers | key())

    assert answer.status_code == 422
    assert "Content-Type: application/json" in answer.json()["detail"]


def test_a_body_may_be_a_mebibyte_and_no_more_even_if_its_length_is_not_declared(rig):
    writer, largest = rig.as_("writer"), b'{"text": "a"}'.ljust(1024 * 1024)
    bodies = [largest, largest + b" ", iter([largest, b" "])]
    answers = [writer.post("/notes", content=body, headers=JSON | key()) for body in bodies]

    assert [answer.status_code for answer in answers] == [201, 413, 413]
    assert answers[1].json()["code"] == "too_large"


def test_a_bad_address_is_answered_as_a_problem(rig):
    admin = rig.as_("root", "admin")
    answers = [
        admin.put("/notes/a%00", json={"text": "a"}),
        admin.get("/notes?cursor=%00"),
        admin.get("/nothing"),
        admin.delete("/notes"),
    ]

    codes = [answer.json()["code"] for answer in answers]
    assert codes == ["invalid_request", "invalid_request", "not_found", "method_not_allowed"]


def test_a_full_service_says_to_come_back(start_notes):
    rig = start_notes(max_requests=3)
    rig.service.state.wiring[Admission].places.taken = 3
    answer = rig.as_("root", "admin").get("/notes")

    assert (answer.status_code, answer.headers["Retry-After"]) == (503, "2")


def test_a_change_applies_only_to_the_version_that_was_seen(rig):
    writer = rig.as_("writer")
    note = writer.post("/notes", json={"text": "a"}, headers=key())
    path, seen = f"/notes/{note.json()['id']}", {"If-Match": note.headers["ETag"]}
    first, second = (writer.put(path, json={"text": text}, headers=seen) for text in "bc")

    assert (first.status_code, first.headers["ETag"], second.status_code) == (200, '"2"', 412)


def test_no_row_repeats_or_goes_missing_while_others_are_inserted(rig):
    admin = rig.as_("root", "admin")
    for text in "bbdddfh":
        admin.post("/notes", json={"text": text}, headers=key())
    seen, cursor = [], ""
    while cursor is not None:
        page = admin.get("/notes", params={"limit": 2, "cursor": cursor}).json()
        seen, cursor = seen + page["items"], page["next_cursor"]
        admin.post("/notes", json={"text": "a"}, headers=key())

    assert "".join(note["text"] for note in seen) == "bbdddfh"
    assert len({note["id"] for note in seen}) == 7


def test_a_forged_cursor_or_a_limit_out_of_range_is_refused(rig):
    forged = [b"5", b'["a"]', b"[1, 2]", b'["a", "\\u0000"]', b'["a", "\\ud800"]', b"\xff"]
    queries = [{"cursor": urlsafe_b64encode(cursor).decode()} for cursor in forged]
    for query in [*queries, {"cursor": "é"}, {"limit": 0}, {"limit": 201}]:
        answer = rig.as_("root", "admin").get("/notes", params=query)

        assert answer.status_code == 422
        assert answer.json()["errors"][0]["field"] in query


def test_an_unknown_query_parameter_is_refused_with_those_that_are_known(rig, texts):
    admin = rig.as_("root", "admin")

    misspelt = admin.get("/notes?limit=1&cursr=abc")
    unwanted = admin.post("/notes?dry_run=true", json={"text": "a"}, headers=key())

    assert (misspelt.status_code, unwanted.status_code, texts()) == (422, 422, {})
    assert misspelt.json()["errors"] == [
        {"field": "cursr", "message": "no such query parameter; this route takes cursor, limit"}
    ]
    assert unwanted.json()["detail"] == "dry_run: no such query parameter; this route takes none"
    assert rig.as_(None).get("/notes?cursr=abc").status_code == 401
