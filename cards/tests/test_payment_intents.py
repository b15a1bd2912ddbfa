import httpx
import pytest
import stripe


def refusal(call, *args, **kwargs):
    with pytest.raises(stripe.InvalidRequestError) as raised:
        call(*args, **kwargs)
    return raised.value


def test_a_confirmed_intent_holds_its_amount(intents, create):
    created = create(currency="GBP", metadata={"payment_id": "a&b=é"})
    assert (created.status, created.amount_capturable) == ("requires_confirmation", 0)

    intents.confirm(created.id)

    held = intents.retrieve(created.id)
    assert (held.status, held.amount_capturable, held.currency) == ("requires_capture", 1000, "gbp")
    assert held.metadata["payment_id"] == "a&b=é"


def test_a_partial_capture_releases_the_rest(intents, hold):
    paid = intents.capture(hold, {"amount_to_capture": 700})
    assert (paid.status, paid.amount_received, paid.amount_capturable) == ("succeeded", 700, 0)


def test_a_capture_without_an_amount_takes_the_whole_hold(intents, hold):
    assert intents.capture(hold).amount_received == 1000


@pytest.mark.parametrize(("amount", "code"), [(1001, "amount_too_large"), (49, "amount_too_small")])
def test_a_capture_out_of_bounds_leaves_the_hold(intents, hold, amount, code):
    assert refusal(intents.capture, hold, {"amount_to_capture": amount}).code == code
    assert intents.retrieve(hold).amount_capturable == 1000


@pytest.mark.parametrize("second", ["confirm", "capture", "cancel"])
@pytest.mark.parametrize(("first", "status"), [("capture", "succeeded"), ("cancel", "canceled")])
def test_a_captured_or_cancelled_intent_is_final(intents, hold, first, status, second):
    getattr(intents, first)(hold)

    error = refusal(getattr(intents, second), hold)

    assert error.code == "payment_intent_unexpected_state"
    assert error.error.payment_intent["status"] == status


def test_an_unconfirmed_intent_cannot_be_captured(intents, create):
    assert refusal(intents.capture, create().id).code == "payment_intent_unexpected_state"


def test_a_declined_intent_asks_for_another_card(intents, create):
    intent = create(payment_method="pm_card_visa_chargeDeclined")

    with pytest.raises(stripe.CardError) as raised:
        intents.confirm(intent.id)

    assert (raised.value.http_status, raised.value.code) == (402, "card_declined")
    declined = intents.retrieve(intent.id)
    assert declined.status == "requires_payment_method"
    assert declined.last_payment_error.code == "card_declined"
    assert refusal(intents.confirm, intent.id).code == "payment_intent_unexpected_state"
    retried = intents.confirm(intent.id, {"payment_method": "pm_card_visa"})
    assert (retried.status, retried.last_payment_error) == ("requires_capture", None)


@pytest.mark.parametrize(
    ("passed", "status"), [(True, "requires_capture"), (False, "requires_payment_method")]
)
def test_three_d_secure_waits_for_the_cardholder(intents, create, controls, passed, status):
    intent = intents.confirm(create(payment_method="pm_card_threeDSecure2Required").id)
    assert intent.status == "requires_action"
    assert intent.client_secret.startswith(f"{intent.id}_secret_")

    controls.post(f"/payment_intents/{intent.id}/authenticate", json={"passed": passed})

    assert intents.retrieve(intent.id).status == status


def test_a_hold_lapses_after_seven_days(intents, hold, clock):
    clock.advance(days=7, seconds=-1)
    assert intents.retrieve(hold).status == "requires_capture"

    clock.advance(seconds=1)

    assert intents.retrieve(hold).cancellation_reason == "automatic"
    assert [intent.status for intent in intents.list()] == ["canceled"]
    assert refusal(intents.capture, hold).code == "payment_intent_unexpected_state"


def test_a_hold_can_be_made_to_lapse_now(intents, hold, controls):
    controls.post(f"/payment_intents/{hold}/lapse")
    assert intents.retrieve(hold).status == "canceled"


@pytest.mark.parametrize(
    ("changes", "param", "code"),
    [
        ({"payment_method_types": ["card"]}, "payment_method_types", "parameter_unknown"),
        ({"colour": "red"}, "colour", "parameter_unknown"),
        ({"amount": None}, "amount", "parameter_missing"),
        ({"amount": "10.5"}, "amount", "parameter_invalid_integer"),
        ({"amount": 49}, "amount", "amount_too_small"),
        ({"amount": 29, "currency": "gbp"}, "amount", "amount_too_small"),
        ({"amount": 100_000_000}, "amount", "amount_too_large"),
        ({"payment_method": "pm_unheard_of"}, "payment_method", "resource_missing"),
        ({"metadata": {"note": "x" * 501}}, "metadata", None),
    ],
)
def test_a_bad_parameter_is_named_and_creates_nothing(intents, create, changes, param, code):
    error = refusal(create, **changes)
    assert (error.http_status, error.param, error.code) == (400, param, code)
    assert not intents.list().data


def test_an_unknown_intent_is_missing(intents):
    error = refusal(intents.retrieve, "pi_unheard_of")
    assert (error.http_status, error.code) == (404, "resource_missing")


def test_paging_gives_every_intent_newest_first(intents, create):
    created = [create().id for _ in range(5)]
    assert [intent.id for intent in intents.list({"limit": 2}).auto_paging_iter()] == created[::-1]


def test_only_the_probes_answer_without_the_key(server, connect, url):
    with pytest.raises(stripe.AuthenticationError):
        connect("sk_test_other").payment_intents.list()
    paths = ["/sandbox/faults", "/healthz", "/readyz"]
    assert [httpx.get(url + path, trust_env=False).status_code for path in paths] == [401, 200, 200]
