"""Today's code opens what a release has stored."""

import pytest

from tests.upgrade import books
from tests.upgrade.answers import changes, gist

pytestmark = pytest.mark.every_release


def test_it_gives_the_same_answers(upgraded):
    before, after = upgraded.answers_before, upgraded.answers_after

    assert {found["status"] for found in before.values()} == {200, 404}
    changed = [change for path in before for change in changes(before[path], after[path], path)]
    unexcused = upgraded.unexcused(changed)
    assert not unexcused, "\n".join(unexcused)


def test_a_used_idempotency_key_gets_its_first_answer_and_refuses_another_body(upgraded):
    for request, first, again, with_another_body in upgraded.repeats:
        assert upgraded.unexcused(changes(gist(first), gist(again), request.path)) == []
        assert again.headers.get("Idempotent-Replayed") == "true", request
        if with_another_body is not None:
            assert with_another_body.json().get("code") == "idempotency_key_reused", request
    assert {first.status_code for _, first, *_ in upgraded.repeats} == {200, 201, 202, 402}


def test_it_finishes_every_order(unfinished_stories):
    assert not unfinished_stories, "\n".join(unfinished_stories)


def test_it_passes_the_audit_with_nothing_left_waiting(finished):
    books.must_be_in_order(finished, finished.purchases.values())
