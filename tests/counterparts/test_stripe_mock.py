"""Every call that we make to Stripe, checked by stripe-mock against Stripe's OpenAPI document."""

import ast
import re
import subprocess
import sys
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import httpx
import pytest
import stripe

from mallbots_cards.accounts import Account
from mallbots_cards.balance import Balance, BalanceTransaction
from mallbots_cards.disputes import Dispute
from mallbots_cards.domain import Charge, PaymentIntent
from mallbots_cards.domain import Refund as SandboxRefund
from mallbots_cards.events import Event
from mallbots_cards.transfers import Reversal
from mallbots_cli.operator.audit.card_processor import CardProcessor
from mallbots_mall.marks import Marks
from mallbots_payments.domain.erasure_record import ErasureRecord
from mallbots_payments.domain.payment import Call, Payment
from mallbots_payments.domain.refund import Refund
from mallbots_payments.domain.transfer import Transfer
from mallbots_payments.processor import events
from mallbots_payments.processor.client import Processor
from mallbots_payments.processor.priority_lanes import Lane
from mallbots_payments.settings import PaymentsSettings
from tests.counterparts import installing
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
SOURCES = [*ROOT.glob("*/mallbots_*/**/*.py"), *ROOT.glob("services/*/mallbots_*/**/*.py")]
KEY = "sk_test_mock"
now = partial(datetime.now, UTC)


@pytest.fixture(scope="module")
def mock(tmp_path_factory):
    """Its URL."""
    log = tmp_path_factory.mktemp("stripe-mock") / "log"
    # Without an address it would listen on every interface.
    addresses = ["-http-addr", "127.0.0.1:0", "-https-addr", "127.0.0.1:0"]
    with log.open("w") as output, pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "127.0.0.1")
        process = subprocess.Popen([installing.stripe_mock(), *addresses], stdout=output)
        try:
            found = eventually(lambda: re.search(r"HTTP at address: (\S+)\n", log.read_text()))
            yield f"http://{found[1]}"
        finally:
            process.kill()
            process.wait()


class Watched:
    """Stands for an adapter's `_api`. The adapter absorbs refusals, so they are noted here."""

    def __init__(self, target, outcomes, place=None):
        self._target, self._outcomes, self._place = target, outcomes, place

    def __getattr__(self, name):
        caller = sys._getframe(1)
        place = self._place or f"{Path(caller.f_code.co_filename).resolve()}:{caller.f_lineno}"
        return Watched(getattr(self._target, name), self._outcomes, place)

    def __call__(self, *arguments, **options):
        try:
            answer = self._target(*arguments, **options)
        except stripe.StripeError as error:
            self._outcomes.append((self._place, str(error)))
            raise
        self._outcomes.append((self._place, None))
        return answer


def calls_in_the_source():
    """The place of each `self._api.RESOURCE.METHOD`. Any other way to call Stripe fails here."""
    places = []
    for path in SOURCES:
        text = path.read_text(encoding="utf-8")
        if not re.search(r"^\s*(import|from) stripe\b", text, re.MULTILINE):
            continue
        assert not re.search(r"from stripe\b|import stripe as", text), path
        assert text.count(".v1") == len(re.findall(r"self\._api = .*\.v1$", text, re.M)), path
        nodes = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Attribute)]
        read = [(ast.unparse(n), n.lineno) for n in nodes if isinstance(n.ctx, ast.Load)]
        calls = [line for name, line in read if re.fullmatch(r"self\._api\.\w+\.\w+", name)]
        assert len(calls) == sum(name.endswith("._api") for name, _ in read), path
        for name, _ in read:
            # Such as stripe.Refund.create, which needs no client.
            if found := re.fullmatch(r"stripe\.([A-Z]\w*)\.\w+", name):
                assert not issubclass(getattr(stripe, found[1]), stripe.StripeObject), name
        places += [f"{path.resolve()}:{line}" for line in calls]
    return places


def test_stripe_mock_accepts_every_call_that_is_in_the_source(mock):
    settings = PaymentsSettings(
        stripe_url=mock,
        stripe_key=KEY,
        database_url="postgresql://unused.invalid/unused",
        kafka_bootstrap="unused.invalid",
        oidc_issuer="https://unused.invalid",
    )
    processor, ledger, outcomes = (
        Processor(settings, now, lambda: "mall"),
        CardProcessor(mock, KEY),
        [],
    )
    marks = Marks([])
    balances, connect = processor.balances, processor.connect
    for adapter in processor, balances, connect, ledger:
        adapter._api = Watched(adapter._api, outcomes)
    hold = Payment("hold", "customer", 1000, "USD", "pm_card_visa", now(), now(), owed_since=now())

    for call in Call:
        processor.make(call, replace(hold, intent_id="pi_1", to_capture=700), Lane.COUNTER)
    refund = Refund("refund", "order", "customer", "pi_1", 300, "USD", "Bruised", now(), tries=2)
    processor.refund(refund, Lane.COUNTER)
    # A read asks for these only after a capture, and stripe-mock keeps no state.
    processor._disputes("pi_1", Lane.COUNTER)
    for after in (None, "evt_1"):
        processor.events(now(), after)
    processor.holds_since(None)
    processor.try_the_key()
    connect.transfers_since(None)
    processor.terms_of_refunds("pi_1")
    processor.record_erasure(ErasureRecord("customer", 2))
    processor.erasures_since(None)
    list(ledger.each_hold(marks, {}.get, bool))
    ledger.transfers(marks, bool)
    list(ledger.transactions("USD", now()))
    ledger.intents_changed(now())
    list(ledger.each_hold(marks, str, bool, ["pi_1"]))
    connect.transfer_for("payout")
    connect.transfer(Transfer("payout", "store", "acct_1", 843, "USD"))
    connect.onboarding_link(connect.open_account("store"), "https://mall.invalid/back")
    connect.standing_of("acct_1", Lane.CUSTOMER)
    balances.own_account()
    balances.funds("USD")
    for after in (None, "txn_1"):
        balances.transactions("USD", now(), after)
    # Only a reversal leads to this, and stripe-mock lists none.
    balances._transfer("tr_1")

    assert [(place, refusal) for place, refusal in outcomes if refusal] == []
    assert sorted({place for place, _ in outcomes}) == sorted(calls_in_the_source())


@pytest.mark.parametrize(
    "fault", [{"amount_too": 1}, {"capture_method": "later"}, {"amount": "much"}], ids=str
)
def test_stripe_mock_refuses_what_the_document_does_not_allow(mock, fault):
    intents = stripe.StripeClient(KEY, base_addresses={"api": mock}).v1.payment_intents

    with pytest.raises(stripe.InvalidRequestError, match="validation"):
        intents.create({"amount": 1000, "currency": "usd"} | fault)


def test_stripe_has_each_type_of_event_that_we_ask_for(mock):
    """The list of events takes any text for a type, but a webhook endpoint does not."""
    endpoints = stripe.StripeClient(KEY, base_addresses={"api": mock}).v1.webhook_endpoints
    endpoint = {"url": "https://mall.invalid/webhook"}

    endpoints.create(endpoint | {"enabled_events": events.TYPES})
    with pytest.raises(stripe.InvalidRequestError, match="validation"):
        endpoints.create(endpoint | {"enabled_events": ["refund.made"]})


@pytest.mark.parametrize(
    ("ours", "path", "only_ours"),
    [
        (PaymentIntent, "payment_intents/pi_1", {"capture_before"}),
        # Stripe has these, but only in a refund that has failed or is pending.
        (SandboxRefund, "refunds/re_1", {"failure_reason", "pending_reason"}),
        (Dispute, "disputes/du_1", set()),
        (Event, "events/evt_1", set()),
        (Account, "accounts/acct_1", set()),
        (Balance, "balance", set()),
        (BalanceTransaction, "balance_transactions/txn_1", set()),
        (Charge, "charges/ch_1", set()),
        (Reversal, "transfers/tr_1/reversals/trr_1", set()),
    ],
)
def test_the_sandbox_answers_with_stripes_fields(mock, ours, path, only_ours):
    theirs = httpx.get(f"{mock}/v1/{path}", auth=(KEY, ""), trust_env=False).raise_for_status()

    assert ours.model_fields.keys() - theirs.json().keys() == only_ours
