"""A store's settings say whether it can be paid, and what to do if not."""

import re

import pytest

from services.console.tests.answers import OWN_STORE, problem
from services.console.tests.pages import submit

STORE = "/merchant/stores/s1"
ACCOUNT = "/payments/stores/s1/account"
BANK = {"holder": "Grocer Ltd", "number": "GB82WEST12345698765432", "bank_code": None}
IN_USE = {"payout_account": "acct_1"}
WITH_STRIPE = {"STRIPE_PUBLISHABLE_KEY": "pk_test_1"}


def stripe(status, **changes):
    account = None if status == "none" else "acct_1"
    usual = {"may_set_up": True, "pays_its_bank": status == "ready"}
    return 200, usual | {"account": account, "status": status} | changes


def form_at(page, action):
    return re.search(f'action="{action}".*?</form>', page, re.S)[0]


@pytest.fixture
def show(console, neighbours, sign_in):
    def show(answer, store=None, path=f"{STORE}/settings"):
        neighbours.answers["GET /stores/s1/settings"] = 200, OWN_STORE | (store or {})
        neighbours.answers[f"GET {ACCOUNT}"] = answer
        sign_in()
        return console.get(path, follow_redirects=True).raise_for_status().text

    return show


# fmt: off
STATES = [
    (stripe("none"), {}, "cannot be paid yet", "asks who you are", "Set up a Stripe account"),
    (stripe("none"), {"bank_account": BANK}, "can be paid, by bank", "", "Set up a Stripe account"),
    (stripe("unfinished"), {}, "cannot be paid yet", "needs more details", "Continue at Stripe"),
    (stripe("under_review"), {}, "cannot be paid yet", "is checking", None),
    (stripe("ready"), {}, "cannot be paid yet", "within a few seconds", "Use this account"),
    (stripe("ready"), IN_USE, "can be paid, through Stripe", "acct_1", None),
    (stripe("ready", pays_its_bank=False), IN_USE, "not passing", "keeps", "Continue at Stripe"),
    (stripe("unfinished"), IN_USE | {"bank_account": BANK}, "cannot be paid just now",
        "needs more details", "Continue at Stripe"),
    (stripe("unfinished", may_set_up=False), IN_USE, "cannot be paid", "admin entered", None),
    (stripe("unknown", may_set_up=False), IN_USE, "cannot be paid", "does not know", None),
    (problem(503, "unavailable"), IN_USE, "payouts go to its Stripe", "cannot be checked", None),
    (problem(429, "too_many_requests"), {}, "cannot be paid yet", "cannot be checked", None),
    (problem(404, "not_found"), {"bank_account": BANK}, "by bank", "cannot be checked", None),
]
# fmt: on


@pytest.mark.parametrize(("answer", "store", "verdict", "advice", "button"), STATES)
def test_each_state_has_its_verdict_and_its_next_step(show, answer, store, verdict, advice, button):
    page = show(answer, store)

    assert verdict in re.search('id="verdict".*?</p>', page)[0]
    form = form_at(page, f"{STORE}/stripe")
    assert advice in form
    assert re.findall("<button>(.*?)</button>", form) == ([button] if button else [])
    assert "Save these details" in page


def test_a_manager_is_shown_none_of_it(show):
    page = show(stripe("ready"), IN_USE | {"role": "manager"})

    assert "Save these details" in page
    assert "Getting paid" not in page


@pytest.mark.parametrize(
    ("path", "store", "polls"),
    [
        ("stripe/back", {}, True),
        ("stripe/back", IN_USE, False),
        ("settings?returned_at=1700000000", {}, False),
        ("settings", {}, False),
    ],
)
def test_it_polls_only_for_an_account_that_is_on_its_way(show, path, store, polls):
    assert ("data-poll" in show(stripe("ready"), store, f"{STORE}/{path}")) is polls


def test_an_admins_save_of_the_details_never_sends_the_stripe_account(show, console, neighbours):
    neighbours.roles = ["admin"]
    neighbours.answers["PATCH /stores/s1"] = 200, {"version": 2}
    assert "payout_account" not in form_at(show(stripe("none")), f"{STORE}/settings")

    submit(console, f"{STORE}/settings", name="A", location="B", payout_account="", version=1)

    assert neighbours.sent == [{"name": "A", "location": "B", "participating": False}]


@pytest.mark.parametrize(
    ("settings", "place"),
    [(WITH_STRIPE, "https://connect.stripe.com/setup/1"), ({}, f"{STORE}/stripe/sandbox")],
)
def test_the_owner_is_sent_to_stripe_or_with_the_sandbox_to_its_stand_in(
    console, neighbours, sign_in, place
):
    link = {"url": "https://connect.stripe.com/setup/1"}
    neighbours.answers[f"POST {ACCOUNT}/onboarding"] = 200, link
    sign_in()

    assert submit(console, f"{STORE}/stripe").json()["go"] == place
    assert neighbours.sent == [{"return_url": f"https://mall.example{STORE}/stripe/back"}]


@pytest.mark.parametrize("settings", [WITH_STRIPE])
def test_a_mall_on_stripe_has_no_stand_in(console, sign_in):
    sign_in()

    assert console.get(f"{STORE}/stripe/sandbox").status_code == 404


@pytest.mark.parametrize(
    ("code", "words"),
    [("connect_refused", "admin: Sign up for Connect."), ("has_payout_account", "An admin has")],
)
def test_a_setup_that_is_refused_says_who_can_help(console, neighbours, sign_in, code, words):
    neighbours.answers[f"POST {ACCOUNT}/onboarding"] = problem(409, code, "Sign up for Connect.")
    sign_in()

    assert words in submit(console, f"{STORE}/stripe").json()["warning"]


def test_bank_details_whose_first_answer_was_lost_count_as_saved(console, neighbours, sign_in):
    neighbours.answers["PATCH /stores/s1"] = problem(412, "precondition_failed")
    stored = OWN_STORE | {"bank_account": BANK, "version": 2}
    neighbours.answers["GET /stores/s1/settings"] = 200, stored
    sign_in()

    typed = {"holder": "Grocer Ltd", "number": "gb82 west 1234 5698 7654 32", "version": 1}

    assert submit(console, f"{STORE}/bank-account", **typed).json()["done"]
