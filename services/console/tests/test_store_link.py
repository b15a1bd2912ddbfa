"""The link to a member's stores follows from what stores says, which few pages wait for."""

import pytest

from services.console.tests.answers import problem

ACCESS = "GET /stores/access"
MEMBER = 200, {"has_store": True, "needs_role": False}
NOBODY = 200, {"has_store": False, "needs_role": False}


@pytest.fixture
def has_link(console, sign_in):
    sign_in()
    return lambda: ">Merchant</a>" in console.get("/account").raise_for_status().text


def test_an_answer_is_used_again_until_it_is_old(has_link, neighbours, monkeypatch):
    neighbours.answers[ACCESS] = MEMBER
    assert has_link()

    neighbours.answers[ACCESS] = NOBODY
    assert has_link()
    monkeypatch.setattr("mallbots_console.teams._FRESH_SECONDS", 0)
    assert not has_link()


def test_the_link_stays_while_stores_is_down(has_link, neighbours, monkeypatch):
    monkeypatch.setattr("mallbots_console.teams._FRESH_SECONDS", 0)
    neighbours.answers[ACCESS] = MEMBER
    assert has_link()

    neighbours.answers[ACCESS] = problem(503, "unavailable")

    assert has_link()
