"""What payments expects of a card processor, seen through its own adapter.

Each test runs on the sandbox. With STRIPE_TEST_KEY set, those that take `side` run on Stripe's
test mode as well.
"""

import os
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial

import httpx
import pytest

from mallbots_chassis.ids import new_id
from mallbots_payments.domain.balance import Kind
from mallbots_payments.domain.connected_account import AccountStatus
from mallbots_payments.domain.payment import Call, IntentStatus, Payment
from mallbots_payments.domain.refund import Refund
from mallbots_payments.domain.statement import DisputeStatus, RefundStatus, Statement
from mallbots_payments.domain.transfer import Transfer, TransferMade, WaitsFor
from mallbots_payments.processor.client import API_VERSION, Processor
from mallbots_payments.processor.priority_lanes import Lane
from mallbots_payments.settings import PaymentsSettings
from tests.support.waiting import eventually

now = partial(datetime.now, UTC)
# Seconds. Stripe's test mode settles refunds and disputes in its own time.
PATIENCE = 300


def sides(key):
    if not key:
        return ["sandbox"]
    if not re.match(r"(sk|rk|rkcs)_test_", key):
        raise pytest.UsageError(
            "STRIPE_TEST_KEY must be a secret key of test mode, such as sk_test_..., "
            "because these tests charge cards. Nothing was sent."
        )
    return ["sandbox", "stripe"]


SIDES = sides(os.environ.get("STRIPE_TEST_KEY"))


class Side:
    """Our adapter, and `post`, with which a subclass plays the bank and the cardholder."""

    def __init__(self, stripe_url, stripe_key):
        settings = PaymentsSettings(
            stripe_url=stripe_url,
            stripe_key=stripe_key,
            database_url="postgresql://unused.invalid/unused",
            kafka_bootstrap="unused.invalid",
            oidc_issuer="https://unused.invalid",
        )
        self.processor = Processor(settings, now, lambda: "mall")
        self._url = stripe_url
        self._headers = {"Authorization": f"Bearer {stripe_key}", "Stripe-Version": API_VERSION}

    def post(self, path, **body):
        answer = httpx.post(self._url + path, headers=self._headers, timeout=30, **body)
        return answer.raise_for_status().json()

    def make(self, call, hold, **changes):
        return self.processor.make(call, replace(hold, **changes), Lane.COUNTER)

    def create(self, card="pm_card_visa", amount=1000):
        hold = Payment(new_id(), "customer", amount, "USD", card, now(), now())
        return replace(hold, intent_id=self.make(Call.CREATE, hold).id)

    def hold(self, card="pm_card_visa"):
        hold = self.create(card)
        assert self.make(Call.CONFIRM, hold).status is IntentStatus.HELD
        return hold

    def charge(self, card="pm_card_bypassPending"):
        """By default its money is available at once, so that a refund does not wait for funds."""
        hold = self.hold(card)
        assert self.make(Call.CAPTURE, hold, to_capture=1000).status is IntentStatus.CAPTURED
        return hold

    def refund(self, hold, amount, id_=None, **changes):
        refund = Refund(
            id_ or new_id(), "order", "customer", hold.intent_id, amount, "USD", "", now()
        )
        return self.processor.refund(replace(refund, **changes), Lane.COUNTER)

    def read(self, hold):
        return self.make(Call.READ, hold)

    def transactions(self, since):
        """Oldest first."""
        return self.processor.balances.transactions("USD", since, None)[0][::-1]

    def until(self, hold, condition):
        """The first statement that meets the condition."""
        return eventually(lambda: condition(found := self.read(hold).statement) and found, PATIENCE)


class Sandbox(Side):
    finished_account = "acct_1"

    def enter_card(self):
        return self.post("/sandbox/payment_methods", json={})["id"]

    def lapse(self, hold):
        self.post(f"/sandbox/payment_intents/{hold.intent_id}/lapse")

    def settle(self, refund, succeeded):
        self.post(f"/sandbox/refunds/{refund.id}/settle", json={"succeeded": succeeded})

    def decide(self, dispute, won):
        self.post(f"/sandbox/disputes/{dispute.id}/close", json={"won": won})

    def answer_challenge(self, hold, passed):
        self.post(
            f"/sandbox/payment_intents/{hold.intent_id}/authenticate", json={"passed": passed}
        )


class Stripe(Side):
    @property
    def finished_account(self):
        """Stripe's onboarding needs a browser, so the account is made beforehand."""
        return os.environ.get("STRIPE_TEST_ACCOUNT") or pytest.skip("STRIPE_TEST_ACCOUNT is unset")

    def enter_card(self):
        form = {"type": "card", "card[token]": "tok_visa"}
        return self.post("/v1/payment_methods", data=form)["id"]

    def lapse(self, hold):
        """Test mode cannot skip seven days. A cancel leaves the same status."""
        self.post(f"/v1/payment_intents/{hold.intent_id}/cancel")

    def settle(self, refund, succeeded):
        """Test mode does this by itself, as the card's name says."""

    def decide(self, dispute, won):
        evidence = {"evidence[uncategorized_text]": f"{'winning' if won else 'losing'}_evidence"}
        self.post(f"/v1/disputes/{dispute.id}", data=evidence | {"submit": "true"})


@pytest.fixture
def sandbox(cards_settings):
    return Sandbox(**cards_settings)


@pytest.fixture(params=SIDES)
def side(request):
    if request.param == "sandbox":
        return request.getfixturevalue("sandbox")
    return Stripe("https://api.stripe.com", os.environ["STRIPE_TEST_KEY"])


@pytest.mark.parametrize("key", ["sk_live_1", "rk_live_1", "pk_test_1", "sk_live_sk_test_1"])
def test_a_key_that_is_not_a_secret_test_key_is_refused_and_not_quoted(key):
    with pytest.raises(pytest.UsageError, match="test mode") as refusal:
        sides(key)

    assert key not in str(refusal.value)


def test_a_test_key_adds_stripe_to_the_sandbox():
    assert (sides(None), sides("sk_test_1")) == (["sandbox"], ["sandbox", "stripe"])


def test_a_card_is_held_only_once_the_intent_is_confirmed(side):
    hold = side.create()
    assert side.read(hold).status is IntentStatus.UNCONFIRMED

    side.make(Call.CONFIRM, hold)

    assert (side.read(hold).status, side.read(hold).statement) == (IntentStatus.HELD, Statement())


def test_the_same_try_makes_one_intent(side):
    hold = side.create()

    assert side.make(Call.CREATE, hold).id == hold.intent_id


def test_confirming_under_a_new_key_is_refused_and_shows_the_hold(side):
    again = side.make(Call.CONFIRM, side.hold(), tries=2)

    assert again.status is IntentStatus.HELD
    assert "payment_intent_unexpected_state" in again.refusal


def test_a_hold_under_the_minimum_is_raised_to_it(side):
    assert side.make(Call.CONFIRM, side.create(amount=1)).status is IntentStatus.HELD


def test_a_decline_has_a_reason_in_the_answer_and_in_a_later_read(side):
    hold = side.create("pm_card_visa_chargeDeclined")

    for intent in (side.make(Call.CONFIRM, hold), side.read(hold)):
        assert intent.status is IntentStatus.DECLINED
        assert "declined" in intent.failure


def test_an_unknown_card_is_refused_with_no_intent(side):
    intent = side.make(Call.CREATE, side.create("pm_no_such_card"))

    assert (intent.id, intent.status) == (None, IntentStatus.DECLINED)
    assert (intent.failure, "resource_missing" in intent.refusal) == (None, True)


def test_an_entered_card_serves_once(side):
    side.hold(card := side.enter_card())

    again = side.create(card)
    intent = side.make(Call.CONFIRM if again.intent_id else Call.CREATE, again)

    assert "may not be used again" in intent.refusal


def test_a_hold_says_when_it_lapses(side):
    hold = side.create()

    for intent in (side.make(Call.CONFIRM, hold), side.read(hold)):
        assert timedelta(days=4) < intent.capture_before - now() < timedelta(days=31)


def test_an_unknown_intent_is_not_taken_for_a_cancelled_one(side):
    assert side.processor.read("pi_no_such_intent", Lane.COUNTER).status is IntentStatus.UNKNOWN


def test_a_card_that_asks_for_3d_secure_can_be_cancelled_but_not_captured(side):
    hold = side.create("pm_card_threeDSecure2Required")

    challenged = side.make(Call.CONFIRM, hold)
    captured = side.make(Call.CAPTURE, hold, to_capture=1000)

    assert challenged.status is captured.status is IntentStatus.NEEDS_ACTION
    assert challenged.client_secret.startswith(f"{hold.intent_id}_secret_")
    assert captured.refusal
    assert side.make(Call.CANCEL, hold).status is IntentStatus.GONE


@pytest.mark.parametrize(
    ("passed", "seen"), [(True, IntentStatus.HELD), (False, IntentStatus.DECLINED)]
)
def test_the_answer_to_3d_secure_decides_the_hold(sandbox, passed, seen):
    """Stripe takes that answer only from a browser."""
    hold = sandbox.create("pm_card_threeDSecure2Required")
    sandbox.make(Call.CONFIRM, hold)

    sandbox.answer_challenge(hold, passed)

    assert sandbox.read(hold).status is seen


def test_a_partial_capture_is_final_and_the_rest_is_no_refund(side):
    hold = side.hold()

    first = side.make(Call.CAPTURE, hold, to_capture=700)
    second = side.make(Call.CAPTURE, hold, to_capture=300, tries=2)

    assert (first.status, first.statement, first.refusal) == (
        IntentStatus.CAPTURED,
        Statement(700),
        None,
    )
    assert (second.status, second.statement) == (IntentStatus.CAPTURED, Statement(700))
    assert second.refusal


def test_a_capture_of_more_than_the_hold_is_refused_and_leaves_it(side):
    intent = side.make(Call.CAPTURE, side.hold(), to_capture=1001)

    assert (intent.status, intent.statement) == (IntentStatus.HELD, Statement())
    assert intent.refusal


def test_a_lapsed_hold_is_gone_for_a_capture_and_for_a_cancel(side):
    hold = side.hold()

    side.lapse(hold)

    for call in (Call.READ, Call.CAPTURE, Call.CANCEL):
        intent = side.make(call, hold, to_capture=1000)
        assert (intent.status, intent.statement) == (IntentStatus.GONE, Statement())


def test_cancelling_a_captured_hold_is_refused_and_shows_the_charge(side):
    intent = side.make(Call.CANCEL, side.charge())

    assert (intent.status, intent.statement) == (IntentStatus.CAPTURED, Statement(1000))
    assert intent.refusal


def test_refunds_in_parts_stop_at_what_was_captured(side):
    hold = side.charge()

    answers = [side.refund(hold, amount) for amount in (300, 701, 700)]

    assert [answer.result is None for answer in answers] == [True, False, True]
    assert answers[1].result.status is RefundStatus.FAILED
    statement = side.until(hold, lambda statement: statement.kept == 0)
    assert sorted(refund.amount for refund in statement.refunds) == [300, 700]


@pytest.mark.parametrize("retry", [{}, {"tries": 2, "spent_keys": 1}], ids=["same key", "new key"])
def test_a_retried_refund_is_made_once(side, retry):
    hold, id_ = side.charge(), new_id()
    side.refund(hold, 300, id_)

    side.refund(hold, 300, id_, **retry)

    assert [(r.refund_id, r.amount) for r in side.read(hold).statement.refunds] == [(id_, 300)]


def test_refunding_the_rest_twice_gives_it_back_once(side):
    hold = side.charge()
    side.refund(hold, 300)

    side.make(Call.REFUND, hold)
    again = side.make(Call.REFUND, hold, tries=2)

    assert "charge_already_refunded" in again.refusal
    assert sorted(refund.amount for refund in again.statement.refunds) == [300, 700]


def test_a_pending_refund_counts_against_what_is_left_and_then_succeeds(side):
    hold = side.charge("pm_card_pendingRefund")

    [refund] = side.refund(hold, 600).statement.refunds

    assert refund.status is RefundStatus.PENDING
    assert side.refund(hold, 600).result.status is RefundStatus.FAILED
    side.settle(refund, succeeded=True)
    side.until(hold, lambda statement: statement.kept == 400)


def test_a_refund_that_the_bank_returns_fails_after_it_has_succeeded(side):
    hold = side.charge("pm_card_refundFail")
    [refund] = side.refund(hold, 600).statement.refunds
    assert refund.status is RefundStatus.SUCCEEDED

    side.settle(refund, succeeded=False)

    [returned] = side.until(hold, lambda statement: statement.kept == 1000).refunds
    assert (returned.status, returned.failure) == (RefundStatus.FAILED, "expired_or_canceled_card")


@pytest.mark.parametrize(("outcome", "kept"), [(DisputeStatus.WON, 1000), (DisputeStatus.LOST, 0)])
def test_a_dispute_stops_refunds_and_its_outcome_decides_what_is_kept(side, outcome, kept):
    hold = side.charge("pm_card_createDispute")
    [dispute] = side.until(hold, lambda statement: statement.disputes).disputes
    assert (dispute.amount, dispute.status) == (1000, DisputeStatus.OPEN)
    assert side.refund(hold, 100).result.status is RefundStatus.FAILED

    side.decide(dispute, won=outcome is DisputeStatus.WON)

    assert side.until(hold, lambda statement: statement.dispute_status is outcome).kept == kept


def test_the_list_of_events_leads_to_the_intent_from_each_kind_of_change(side):
    since, hold = now() - timedelta(minutes=1), side.charge()
    side.refund(hold, 300)

    def told():
        hints, _ = side.processor.events(since, None)
        return {(hint.kind, hint.status) for hint in hints if hint.intent_id == hold.intent_id}

    held, captured = ("payment_intent", "requires_capture"), ("payment_intent", "succeeded")
    eventually(lambda: told() == {held, captured, ("refund", "succeeded")}, PATIENCE)


def test_an_inquiry_takes_no_money_and_allows_a_refund(side):
    hold = side.charge("pm_card_createDisputeInquiry")
    [inquiry] = side.until(hold, lambda statement: statement.disputes).disputes

    assert (inquiry.status, inquiry.is_inquiry, inquiry.moves) == (DisputeStatus.OPEN, True, 0)
    assert side.refund(hold, 1000).result is None


def test_a_charge_is_pending_less_its_fee_and_its_transactions_lead_to_the_intent(side):
    since = now() - timedelta(minutes=1)
    side.charge()  # So that the refund is covered.
    before, hold = side.processor.balances.funds("USD"), side.charge("pm_card_visa")
    side.refund(hold, 300)

    def its_own():
        found = [x.transaction for x in side.transactions(since) if x.intent_id == hold.intent_id]
        return len(found) == 2 and found

    charge, refund = eventually(its_own, PATIENCE)
    assert [(x.kind, x.amount) for x in (charge, refund)] == [
        (Kind.CHARGE, 1000),
        (Kind.REFUND, -300),
    ]
    assert (charge.fee > 0, charge.available_at > now()) == (True, True)
    after = side.processor.balances.funds("USD")
    gain = after.available + after.pending - before.available - before.pending
    assert gain == 1000 - charge.fee - 300


def test_the_malls_own_account_has_its_settings(side):
    account = side.processor.balances.own_account()

    assert (account.currency, account.is_swept) == ("USD", False)


def test_a_new_account_has_a_link_and_takes_no_transfer_until_it_is_finished(side):
    side.charge()
    connect = side.processor.connect
    account = connect.open_account("store")

    url, expires_at = connect.onboarding_link(account, "https://mall.example/back")

    assert (url.startswith("https://"), expires_at > now()) == (True, True)
    assert connect.standing_of(account, Lane.CUSTOMER).status is AccountStatus.UNFINISHED
    waits = connect.transfer(Transfer(new_id(), "store", account, 100, "USD"))
    assert waits.waits_for is WaitsFor.ACCOUNT
    assert connect.standing_of("acct_missing", Lane.CUSTOMER).status is AccountStatus.UNKNOWN


def test_a_transfer_takes_only_available_money_and_its_reversal_leads_to_the_payout(side):
    since, connect = now() - timedelta(minutes=1), side.processor.connect
    side.charge()
    payout = Transfer(new_id(), "store", side.finished_account, 100, "USD")
    too_much = replace(
        payout, id=new_id(), amount=side.processor.balances.funds("USD").available + 1
    )
    assert connect.transfer(too_much).waits_for is WaitsFor.FUNDS

    made = connect.transfer(payout)
    side.post(f"/v1/transfers/{made.processor_id}/reversals", data={"amount": 40})

    assert connect.transfer_for(payout.id) == TransferMade(made.processor_id)
    moved = [x.transaction for x in side.transactions(since) if x.payout_id == payout.id]
    assert [(x.kind, x.amount) for x in moved] == [
        (Kind.TRANSFER, -100),
        (Kind.TRANSFER_REVERSAL, 40),
    ]
