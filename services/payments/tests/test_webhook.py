import pytest

from tests.support.rig import key

HELD = "payment_intent.amount_capturable_updated"


@pytest.fixture
def hold(customer):
    return customer.hold(card="pm_card_threeDSecure2Required")


@pytest.fixture
def status(payments, hold):
    """As stored. The owner's own GET would read the processor."""
    return lambda: payments.as_("admin", "admin").get(f"/payments/{hold}").json()["status"]


def test_only_the_processor_is_believed_whatever_events_come(cards, webhook, hold, status):
    ours = {"payment_id": hold}
    assert (webhook(HELD, ours).status_code, status()) == (204, "requires_action")
    cards.do("authenticate", hold)
    for type_ in HELD, HELD, "payment_intent.requires_action", "payment_intent.canceled":
        assert (webhook(type_, ours, headers=key()).status_code, status()) == (204, "authorized")


def test_a_hold_that_was_cancelled_at_the_processor_backs_no_order(customer, cards, webhook):
    hold = customer.hold()
    cards.do("lapse", hold)
    webhook("payment_intent.canceled", {"payment_id": hold})
    assert (customer.status_of(hold), customer.confirm(hold)) == ("released", "payment_refused")


def test_a_bad_signature_changes_nothing(cards, webhook, hold, status):
    cards.do("authenticate", hold)
    malformed = [{"headers": {"Stripe-Signature": text}} for text in (b"", b"t", b"t=1,v1=\xe9")]
    for flaw in {"secret": "whsec_other"}, {"signed_at": 1}, *malformed:
        answer = webhook(HELD, {"payment_id": hold}, **flaw)
        assert (answer.status_code, answer.json()["code"]) == (400, "bad_signature")
    assert status() == "requires_action"


def test_events_about_other_things_are_acknowledged(webhook):
    for metadata in None, {}, {"payment_id": "theirs", "refund_id": "theirs"}:
        assert webhook("payout.paid", metadata).status_code == 204


def test_an_event_is_asked_for_again_if_the_processor_cannot_be_read(cards, webhook, hold):
    cards.fail("retrieve", "fail")
    assert [webhook(HELD, {"payment_id": hold}).status_code for _ in range(2)] == [503, 204]


def test_without_a_secret_the_refusal_names_the_setting(start_service):
    answer = start_service("payments").as_(None).post("/payments/webhook", json={})
    assert answer.status_code == 400
    assert "MALLBOTS_STRIPE_WEBHOOK_SECRET" in answer.json()["detail"]
