"""An account as Stripe opens it: empty, and swept to the bank each day."""

import sqlite3
from contextlib import closing

import pytest
import stripe

from mallbots_cards.app import create_app
from mallbots_chassis.testing.servers import serving


@pytest.fixture
def is_set_up():
    return False


@pytest.fixture
def api(server, connect):
    return connect()


@pytest.fixture
def paid(intents, hold):
    return intents.capture(hold).id


def balance(api):
    found = api.balance.retrieve()
    return found.available[0].amount, found.pending[0].amount


def moves(api):
    listed = api.balance_transactions.list({"limit": 2}).auto_paging_iter()
    return [(each.reporting_category, each.amount, each.fee) for each in listed][::-1]


def send(api, amount, to="acct_1"):
    try:
        return api.transfers.create({"amount": amount, "currency": "usd", "destination": to}).id
    except stripe.InvalidRequestError as error:
        return error.code


@pytest.mark.usefixtures("paid")
def test_a_charge_is_pending_less_its_fee_and_is_swept_once_it_has_settled(api, clock):
    assert (balance(api), send(api, 1)) == ((0, 941), "balance_insufficient")

    clock.advance(days=2)

    assert (balance(api), send(api, 1)) == ((0, 0), "balance_insufficient")
    assert moves(api) == [("charge", 1000, 59), ("payout", -941, 0)]


@pytest.mark.usefixtures("paid")
def test_with_manual_payouts_settled_money_can_be_transferred_and_reversed(api, controls, clock):
    controls.post("/account", json={"payouts": "manual"})
    clock.advance(days=2)
    assert send(api, 942) == "balance_insufficient"
    made = send(api, 941)

    api.transfers.reversals.create(made, {"amount": 41})

    assert (balance(api), api.transfers.retrieve(made).amount_reversed) == ((41, 0), 41)
    newest = api.balance_transactions.list({"expand": ["data.source"]}).data[0]
    assert (newest.type, newest.source.transfer) == ("transfer_refund", made)
    with pytest.raises(stripe.InvalidRequestError, match="greater than"):
        api.transfers.reversals.create(made, {"amount": 901})


@pytest.mark.parametrize("cure", ["a top-up", "time"])
def test_a_refund_waits_for_funds_and_goes_before_the_sweep(api, controls, clock, paid, cure):
    refund = api.refunds.create({"payment_intent": paid, "amount": 300})
    assert (refund.status, refund.pending_reason) == ("pending", "insufficient_funds")
    assert balance(api) == (0, 941)

    if cure == "time":
        clock.advance(days=2)
    else:
        controls.post("/balance", json={"amount": 300, "currency": "usd"})

    refund = api.refunds.retrieve(refund.id)
    assert (refund.status, refund.pending_reason) == ("succeeded", None)
    assert ("refund", -300, 0) in moves(api)
    assert balance(api)[0] == 0


@pytest.mark.parametrize(
    ("opening", "then", "taken", "fees"),
    [
        ({}, ["under_review"], 1000, 1500),
        ({}, ["under_review", "won"], 0, 1500),
        ({}, ["lost", "appeal_needs_response", "appeal_under_review"], 1000, 1500),
        ({}, ["lost", "appeal_needs_response", "appeal_under_review", "won"], 0, 1500),
        ({"status": "warning_needs_response"}, ["warning_under_review", "warning_closed"], 0, 0),
        ({"status": "warning_needs_response"}, ["needs_response", "lost"], 1000, 1500),
        ({"status": "prevented"}, [], 0, 0),
        ({"status": "prevented", "refunded": True}, [], 1000, 1500),
    ],
    ids=str,
)
def test_a_dispute_takes_what_its_transactions_say(api, controls, paid, opening, then, taken, fees):
    id_ = controls.post(f"/payment_intents/{paid}/dispute", json=opening).json()["id"]
    for status in then:
        controls.post(f"/disputes/{id_}/move", json={"status": status}).raise_for_status()

    moved = api.disputes.retrieve(id_).balance_transactions
    assert (-sum(each.amount for each in moved), sum(each.fee for each in moved)) == (taken, fees)
    assert balance(api) == (-taken - fees, 941)


def test_a_whole_refund_ends_an_inquiry(api, controls, paid):
    opening = {"status": "warning_needs_response"}
    id_ = controls.post(f"/payment_intents/{paid}/dispute", json=opening).json()["id"]

    api.refunds.create({"payment_intent": paid, "amount": 400})
    assert api.disputes.retrieve(id_).status == "warning_needs_response"
    api.refunds.create({"payment_intent": paid})
    assert api.disputes.retrieve(id_).status == "warning_closed"


def test_only_a_finished_account_in_the_platforms_country_takes_transfers(api, controls):
    controls.post("/balance", json={"amount": 100, "currency": "usd"})
    account = api.accounts.create({"capabilities": {"transfers": {"requested": True}}}).id
    assert send(api, 1, account) == "insufficient_capabilities_for_transfer"

    for change, outcome in (
        ({"stage": "under_review"}, "insufficient_capabilities_for_transfer"),
        ({"country": "BR"}, "transfers_not_allowed"),
        ({}, "tr_"),
    ):
        controls.post(f"/accounts/{account}", json=change).raise_for_status()
        assert send(api, 1, account).startswith(outcome)


def test_an_entered_card_serves_once_and_may_have_a_shorter_hold(controls, intents, create, clock):
    card = controls.post("/payment_methods", json={"hold_seconds": 3600}).json()["id"]
    first, second = create(payment_method=card), create(payment_method=card)

    held = intents.confirm(first.id, {"expand": ["latest_charge"]})

    assert held.latest_charge.payment_method_details.card.capture_before == int(clock.now) + 3600
    for again in (lambda: intents.confirm(second.id), lambda: create(payment_method=card)):
        with pytest.raises(stripe.InvalidRequestError, match="previously used"):
            again()
    clock.advance(hours=1)
    assert intents.retrieve(first.id).status == "canceled"


def test_a_ledger_without_transactions_keeps_its_balance(api, controls, paid, tmp_path):
    """As release 0.2.0 wrote it."""
    controls.post("/balance", json={"amount": 500, "currency": "usd"})
    api.refunds.create({"payment_intent": paid, "amount": 300})
    send(api, 50)
    with closing(sqlite3.connect(tmp_path / "ledger.sqlite")) as file:
        file.executescript("""
            DROP TABLE transactions; DROP TABLE accounts;
            CREATE TABLE top_ups (currency, amount); INSERT INTO top_ups VALUES ('usd', 500);
        """)

    for _ in range(2):
        with serving(create_app(is_set_up=False)) as url:
            again = stripe.StripeClient("sk_test_sandbox", base_addresses={"api": url}).v1
            assert balance(again) == (1000 + 500 - 300 - 50, 0)
