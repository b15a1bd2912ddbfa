"""3-D Secure and refunds, checked against the card processor's own ledger."""

from tests.support.mall import answer, at_once


def collect(mall, customer, hold, price):
    order = customer.order({mall.product(price): 1}, hold)
    mall.picker().pick(order)
    mall.counter.hand_over(order)
    mall.until_order(order, "completed")
    return order


def test_a_customer_passes_three_d_secure_and_is_charged(mall, cards):
    customer = mall.customer()
    body = {"amount": 700, "payment_method": "pm_card_threeDSecure2Required"}
    hold = answer(customer.post("/payments", body), 201)
    [intent] = cards.intents(hold["id"])
    assert (hold["status"], hold["client_secret"]) == ("requires_action", intent["client_secret"])
    assert mall.payment(hold["id"])["client_secret"] is None

    answer(cards.http.post(f"/sandbox/payment_intents/{intent['id']}/authenticate"))

    assert customer.read(f"/payments/{hold['id']}")["status"] == "authorized"
    collect(mall, customer, hold["id"], 700)
    assert cards.charged(hold["id"]) == 700


def test_two_simultaneous_refunds_of_60_on_100_refund_60(mall, cards):
    customer = mall.customer()
    hold = customer.hold(100)
    order = collect(mall, customer, hold, 100)
    path, body = f"/invoices/{order}/refunds", {"amount": 60, "reason": "Bruised"}

    answers = at_once(lambda _: mall.counter.post(path, body), range(2))

    assert sorted(each.status_code for each in answers) == [201, 409]
    assert customer.read(f"/invoices/{order}")["refunded"] == 60
    [intent] = cards.intents(hold)
    made = answer(cards.http.get("/v1/refunds", params={"payment_intent": intent["id"]}))
    assert [refund["amount"] for refund in made["data"]] == [60]


def test_the_webhook_is_reached_without_a_token_and_refuses_an_unsigned_event(mall):
    refusal = answer(mall.anonymous.post("/payments/webhook", {"object": "event"}), 400)
    assert refusal["code"] == "bad_signature"
