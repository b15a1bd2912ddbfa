import httpx
import pytest

from mallbots_cards.opening import FIRST_TOP_UP
from tests.doctor.small_mall import LIVE_KEY

TEST_PAGE = {"stripe_publishable_key": "pk_test_1"}


@pytest.mark.parametrize(
    ("changes", "codes"),
    [
        ({"cards_key": "sk_test_1", "console": TEST_PAGE}, "card_sandbox test_publishable_key"),
        ({"cards_key": "rk_test_1", "console": TEST_PAGE}, "test_secret_key test_publishable_key"),
        ({"cards_key": "rk_test_1"}, "test_secret_key key_modes_differ"),
        ({"console": TEST_PAGE}, "test_publishable_key key_modes_differ"),
        ({"console": {"stripe_publishable_key": None}}, "no_publishable_key"),
    ],
)
def test_keys_that_cannot_charge_a_real_card_block(open_mall, changes, codes):
    assert open_mall(**changes).severities() == dict.fromkeys(codes.split(), "blocks")


@pytest.mark.parametrize(
    ("key", "code"),
    [("sk_live_revoked", "secret_key_refused"), (f"{LIVE_KEY}\n", "secret_key_malformed")],
)
def test_an_unusable_secret_key_blocks_and_is_not_shown(open_mall, key, code):
    small = open_mall(payments={"stripe_key": key})

    assert small.severities() == {code: "blocks"}
    assert "sk_live" not in small.run()[1]


def test_a_processor_that_is_out_of_reach_blocks(open_mall, nowhere):
    small = open_mall(payments={"stripe_url": f"http://{nowhere}"})

    assert small.severities() == {"processor_unreachable": "blocks"}


@pytest.mark.parametrize(
    ("fault", "codes"),
    [
        ({"effect": "rate_limit"}, []),
        ({"effect": "stall", "seconds": 5}, ["processor_unreachable"]),
    ],
)
def test_a_busy_processor_is_no_finding_but_a_silent_one_is(sound, fault, codes):
    httpx.post(
        f"{sound.cards_url}/sandbox/faults",
        json={"operation": "retrieve"} | fault,
        headers={"Authorization": f"Bearer {LIVE_KEY}"},
    ).raise_for_status()

    assert list(sound.findings()) == codes


@pytest.mark.parametrize(
    ("path", "body", "found"),
    [
        ("account", {"payouts": "daily"}, {"balance_swept": "advice"}),
        ("account", {"charges_enabled": False}, {"account_not_activated": "blocks"}),
        ("balance", {"amount": -FIRST_TOP_UP, "currency": "usd"}, {"no_funds_available": "advice"}),
    ],
)
def test_the_accounts_own_settings_are_checked(open_mall, path, body, found):
    small = open_mall()
    headers = {"Authorization": f"Bearer {LIVE_KEY}"}
    httpx.post(f"{small.cards_url}/sandbox/{path}", json=body, headers=headers).raise_for_status()

    assert small.severities() == found


def test_no_webhook_secret_is_advice_since_the_sweep_finds_the_events(open_mall):
    small = open_mall(payments={"stripe_webhook_secret": None})

    assert small.severities() == {"no_webhook_secret": "advice"}
