from unittest.mock import ANY

import pytest

from tests.support.rig import key


def test_a_hold_is_authorized_and_is_its_customers_alone(customer, stranger, cards):
    answer = customer.ask_for_hold()
    hold = answer.json()["id"]
    assert (answer.status_code, answer.json()["status"]) == (201, "authorized")
    assert stranger.http.get(f"/payments/{hold}").status_code == 404
    assert stranger.http.post(f"/payments/{hold}/release").status_code == 404
    assert cards.statuses(hold) == ["requires_capture"]


def test_a_bad_card_or_request_holds_nothing(customer):
    for card, code in (
        ("pm_card_visa_chargeDeclined", "card_declined"),
        ("pm_unheard_of", "processor_refused"),
    ):
        answer = customer.ask_for_hold(card=card)
        assert (answer.status_code, answer.json()["code"]) == (402, code)
        assert customer.status_of(answer.json()["payment_id"]) == "declined"
    assert {customer.ask_for_hold(amount).status_code for amount in (0, 10**8, 10.0)} == {422}
    body = {"amount": 1000, "payment_method": "pm_card_visa"}
    assert customer.http.post("/payments", json=body).status_code == 400


@pytest.mark.parametrize("effect", ["fail", "fail_after", "drop"])
@pytest.mark.parametrize("operation", ["create", "confirm"])
def test_an_unknown_outcome_settles_as_one_hold(payments, customer, cards, operation, effect):
    cards.fail(operation, effect)
    same = key()
    first, repeat = (customer.ask_for_hold(headers=same) for _ in range(2))
    assert (first.status_code, first.json()["status"]) == (202, "processing")
    assert (repeat.status_code, repeat.json()) == (202, first.json())

    payments.pass_time(minutes=1)
    settled = customer.ask_for_hold(headers=same)
    assert settled.status_code == 201
    assert settled.json() == first.json() | {
        "status": "authorized",
        "owed": None,
        "capture_before": ANY,
    }
    assert cards.statuses(first.json()["id"]).count("requires_capture") == 1


def test_a_decline_that_was_not_heard_is_found_later(payments, customer, cards):
    cards.fail("confirm", "drop")
    request = {"card": "pm_card_visa_chargeDeclined", "headers": key()}
    assert customer.ask_for_hold(**request).status_code == 202
    payments.pass_time(minutes=1)
    assert customer.ask_for_hold(**request).status_code == 402


def test_a_hold_that_no_order_takes_expires_whatever_its_state(payments, customer, cards):
    unused, taken = customer.hold(), customer.hold()
    customer.confirm(taken)
    challenged = customer.hold(card="pm_card_threeDSecure2Required")
    payments.pass_time(minutes=25)
    cards.fail("confirm", "drop")
    unheard = customer.hold()
    holds = [unused, challenged, unheard]
    assert [*map(customer.status_of, holds)] == ["authorized", "requires_action", "processing"]

    payments.pass_time(minutes=30)
    assert [*map(customer.status_of, holds)] == ["released"] * 3
    assert [*map(cards.statuses, holds)] == [["canceled"]] * 3
    assert (customer.status_of(taken), cards.statuses(taken)) == ("confirmed", ["requires_capture"])


def test_a_hold_is_released_at_once_and_voided_when_the_processor_answers(
    payments, customer, cards
):
    hold = customer.hold()
    cards.fail("cancel", "fail")
    assert [customer.http.post(f"/payments/{hold}/release").status_code for _ in range(2)] == [
        200
    ] * 2
    payments.pass_time()
    assert cards.statuses(hold) == ["requires_capture"]
    assert customer.confirm(hold) == "payment_refused"

    payments.pass_time(minutes=1)
    assert cards.statuses(hold) == ["canceled"]


def test_an_order_takes_only_its_customers_hold_if_large_enough_and_unused(customer, stranger):
    hold = customer.hold(1000)
    assert stranger.confirm(hold, "foreign") == "payment_refused"
    assert customer.confirm(hold, "dear", total=1001) == "payment_refused"
    assert customer.confirm(hold, "euros", currency="EUR") == "payment_refused"
    assert customer.confirm("absent", "unbacked") == "payment_refused"
    assert [customer.confirm(hold), customer.confirm(hold)] == [None, None]
    assert customer.confirm(hold, "second") == "payment_refused"
    assert customer.http.post(f"/payments/{hold}/release").json()["code"] == "hold_taken"


def test_a_refusal_is_remembered_when_the_hold_comes_good(payments, customer, cards):
    cards.fail("confirm", "drop")
    hold = customer.hold()
    assert customer.confirm(hold) == "payment_refused"
    payments.pass_time(minutes=1)
    assert customer.confirm(hold) == "payment_refused"
    assert customer.confirm(hold, "another try") is None


def test_an_order_releases_only_the_hold_that_it_took(payments, customer, cards):
    hold = customer.hold()
    customer.confirm(hold)
    customer.confirm(hold, "second")
    payments.command("release-payment", order_id="second")
    assert customer.status_of(hold) == "confirmed"

    payments.command("release-payment", order_id="order")
    assert customer.confirm(hold) is None, "a late repeat gets the first answer"
    payments.pass_time()
    assert (customer.status_of(hold), cards.statuses(hold)) == ("released", ["canceled"])


def test_a_release_that_overtakes_its_confirmation_leaves_a_tombstone(payments, customer):
    hold = customer.hold()
    reply = payments.command("release-payment", order_id="order")
    assert reply.type == "mallbots.reply.succeeded.v1"
    assert customer.confirm(hold) == "payment_refused"
    assert customer.status_of(hold) == "authorized"


def test_a_hold_that_is_handed_back_serves_the_next_order_and_no_late_command_takes_it(
    payments, customer, cards
):
    hold = customer.hold()
    customer.confirm(hold, "first")
    payments.command("hand-back-payment", order_id="first")
    assert customer.status_of(hold) == "authorized"
    assert customer.confirm(hold, "first") == "payment_refused"

    assert customer.confirm(hold, "second") is None
    for late in "hand-back-payment", "release-payment":
        payments.command(late, order_id="first")
    payments.pass_time(hours=1)
    assert (customer.status_of(hold), cards.statuses(hold)) == ("confirmed", ["requires_capture"])


def test_a_hand_back_that_overtakes_its_confirmation_refuses_it(payments, customer):
    hold = customer.hold()
    payments.command("hand-back-payment", order_id="order")
    assert customer.confirm(hold) == "payment_refused"
    assert customer.status_of(hold) == "authorized"


def test_a_hold_that_is_handed_back_and_never_used_expires(payments, customer, cards):
    hold = customer.hold()
    customer.confirm(hold)
    payments.command("hand-back-payment", order_id="order")
    payments.pass_time(hours=1)
    assert cards.statuses(hold) == ["canceled"]
