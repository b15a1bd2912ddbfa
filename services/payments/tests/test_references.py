"""One hold for one reference, and the sandbox's 3-D Secure."""

import pytest

from tests.support.mall import at_once
from tests.support.rig import key

CHALLENGED = "pm_card_threeDSecure2Required"


def hold(payments, who="me", **changes):
    body = {"amount": 600, "payment_method": "pm_card_visa", "reference": "basket"} | changes
    return payments.as_(who).post("/payments", json=body, headers=key()).json()


def test_asking_again_under_other_keys_gives_the_same_hold(payments):
    [same] = {each["id"] for each in at_once(lambda _: hold(payments), range(4))}

    assert hold(payments)["status"] == "authorized"
    assert same not in (hold(payments, "another")["id"], hold(payments, reference="other")["id"])


@pytest.mark.parametrize("change", [{"amount": 700}, {"payment_method": "pm_card_pendingRefund"}])
def test_another_amount_or_card_releases_the_earlier_hold(payments, change):
    earlier, later = hold(payments), hold(payments, **change)

    assert payments.as_("me").get(f"/payments/{earlier['id']}").json()["status"] == "released"
    assert later["status"] == "authorized"


@pytest.mark.parametrize("amount", [600, 500])
def test_an_entered_card_keeps_its_hold_when_it_is_asked_again(payments, cards, amount):
    card = cards.enter()
    earlier = hold(payments, payment_method=card)
    payments.pass_time(minutes=29)

    again = hold(payments, payment_method=card, amount=amount)
    payments.pass_time(minutes=29)

    assert (again["id"], cards.statuses(again["id"])) == (earlier["id"], ["requires_capture"])
    payments.pass_time(minutes=2)
    assert cards.statuses(again["id"]) == ["canceled"]


def test_an_entered_card_cannot_hold_more_and_keeps_what_it_has(payments, cards):
    card = cards.enter()
    earlier = hold(payments, payment_method=card)

    assert hold(payments, payment_method=card, amount=601)["code"] == "card_used"

    payments.pass_time()
    assert cards.statuses(earlier["id"]) == ["requires_capture"]
    assert hold(payments, payment_method=cards.enter(), amount=601)["status"] == "authorized"


def test_a_hold_that_an_order_has_taken_is_never_released(payments):
    taken = hold(payments)
    charge = {"customer_id": taken["customer_id"], "currency": "USD", "total": 600}
    payments.command("confirm-payment", order_id="order", payment_id=taken["id"], **charge)

    assert hold(payments)["id"] == taken["id"] != hold(payments, amount=700)["id"]
    assert payments.as_("me").get(f"/payments/{taken['id']}").json()["status"] == "confirmed"


@pytest.mark.parametrize(("passed", "status"), [(True, "authorized"), (False, "declined")])
def test_its_owner_answers_the_sandboxs_challenge(payments, passed, status):
    path = f"/payments/{hold(payments, payment_method=CHALLENGED)['id']}/sandbox-challenge"

    assert payments.as_("another").post(path, json={"passed": True}).status_code == 404
    assert payments.as_("me").post(path, json={"passed": passed}).json()["status"] == status


def test_there_is_no_such_challenge_with_a_live_key(start_service):
    payments = start_service("payments", stripe_key="sk_live_made_up")
    path = f"/payments/{hold(payments)['id']}/sandbox-challenge"

    assert payments.as_("me").post(path, json={"passed": True}).status_code == 404
