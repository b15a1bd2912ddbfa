"""A store's settings say what a change of owner clears, before an admin makes it."""

import pytest

from services.console.tests.answers import OWN_STORE, page


@pytest.fixture
def settings_page(console, neighbours, sign_in):
    def show(role, **store):
        neighbours.roles = [role]
        neighbours.answers |= {
            "GET /stores/s1/settings": (200, OWN_STORE | store),
            "GET /stores/s1/members": page({"subject": "nephew", "role": "clerk"}),
        }
        sign_in()
        return console.get("/merchant/stores/s1/settings").raise_for_status().text

    return show


def test_an_admin_is_told_what_goes_with_the_owner_and_is_asked_to_confirm(settings_page):
    shown = settings_page("admin", owner="ada", payout_account="acct_ada")

    form = shown[shown.index('id="hand-over"') :]
    for words in "data-confirm", "its team of 1", "acct_ada", "legal details", "webhooks":
        assert words in form
    assert shown.count('name="owner"') == 1


def test_a_merchant_is_not_offered_a_change_of_owner(settings_page):
    assert 'name="owner"' not in settings_page("merchant", owner="someone")
