"""What the pages of the books say of states that a local stack seldom has."""

import pytest

from services.console.tests.answers import NOON, page

ACCOUNT = dict.fromkeys(("gross", "commission", "held", "paid_out", "unsent", "unsettled"), 0)
ACCOUNT |= {"store_id": "s1", "name": "Grocer", "balance": 0, "may_read_payouts": True}
PAYOUT = {"id": "p1", "store_id": "s1", "stage": "waiting", "amount": 700, "account": "acct_1"}
PAYOUT |= {"reversed": 0, "account_changed": False, "created_at": NOON}
PAYOUT |= dict.fromkeys(("waits_for", "bank_account", "reference", "failure"))
CALENDAR = {"opening_date": None, "payout_days": [], "payout_day_of_month": None, "version": 1}
STORE = "/merchant/stores/s1/books"


@pytest.fixture(autouse=True)
def _signed_in(neighbours, sign_in):
    neighbours.roles = ["admin"]
    neighbours.answers["GET /ledger/stores/s1"] = 200, ACCOUNT
    neighbours.answers["GET /ledger/calendar"] = 200, CALENDAR
    sign_in()


@pytest.mark.parametrize(
    ("cause", "to_the_admin", "to_the_owner"),
    [
        ("funds", "a top-up", "money to become available"),
        ("account", "once the owner has finished", "Finish setting it up"),
    ],
)
def test_a_waiting_payout_says_what_cures_it(
    console, neighbours, cause, to_the_admin, to_the_owner
):
    neighbours.answers["GET /ledger/payouts"] = page(PAYOUT | {"waits_for": cause})

    of_the_mall, of_the_store = console.get("/ops/payouts"), console.get(f"{STORE}/payouts")

    assert to_the_admin in of_the_mall.text
    assert "/ops/payouts/p1/cancel-transfer" in of_the_mall.text
    assert to_the_owner in of_the_store.text
    assert "top-up" not in of_the_store.text


def test_a_manager_is_offered_no_page_that_is_the_owners(console, neighbours):
    neighbours.answers["GET /ledger/stores/s1"] = 200, ACCOUNT | {"may_read_payouts": False}
    neighbours.answers["GET /ledger/stores/s1/tax"] = 200, {"rates": [], "gross": 0, "tax": 0}

    shown = console.get(f"{STORE}/tax?first=&last=2026-01-31")

    assert shown.status_code == 200
    assert f"{STORE}/payouts" not in shown.text


def test_days_in_the_wrong_order_are_refused_in_words(console):
    shown = console.get(f"{STORE}?first=2026-02-01&last=2026-01-31")

    assert (shown.status_code, "The last day is before the first" in shown.text) == (422, True)


def test_a_mall_that_owes_more_than_stripe_holds_is_told_to_top_up(console, neighbours):
    difference = {"cause": "unexplained", "books": 0, "processor": -50, "difference": 50}
    difference |= dict.fromkeys(("order_id", "payment_id", "transaction_id")) | {"payout_id": "p1"}
    found = {"books": 941, "processor": 891, "difference": 50, "differences": [difference]}
    found |= {"balance": None, "claims": {"owed_by_transfer": 1000, "own": -59, "owed_by_bank": 0}}
    neighbours.answers["GET /ledger/reconciliation"] = 200, found

    shown = console.get("/ops/reconciliation").text

    assert "Top up $0.59" in shown
    assert "Payout p1" in shown
    assert "unexplained" in shown
