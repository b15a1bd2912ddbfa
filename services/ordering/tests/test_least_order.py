"""Goods that have a price are never given away."""

import pytest

WEIGHED = {"unit": "kg"}


@pytest.fixture
def open_grocer(open_mall):
    def open_(currency="USD", **settings):
        mall = open_mall(currency=currency, **settings)
        mall.hear_of_product("sweet", price=1, currency=currency)
        mall.hear_of_product("leaflet", price=0, currency=currency)
        mall.hear_of_product("flour", price=399, currency=currency, terms=WEIGHED)
        return mall

    return open_


def refusal_of(mall, *lines):
    """The quote and the order must agree."""
    items = [{"product_id": id_, "quantity": quantity} for id_, quantity in lines]
    quote = mall.customer.post("/orders/quote", json={"items": items})
    order = mall.order(*lines, payment_id=None)
    assert (order.status_code, order.json()["code"]) == (422, "order_too_small")
    assert quote.json() == order.json()
    return order.json()


@pytest.mark.parametrize(
    ("settings", "least"),
    [
        ({}, 50),
        ({"currency": "GBP"}, 30),
        ({"minimum_charge": 80}, 80),
        ({"minimum_charge": 80, "least_order": 500}, 500),
    ],
)
def test_an_order_must_come_to_the_least_order(open_grocer, settings, least):
    mall = open_grocer(**settings)

    refusal = refusal_of(mall, ("sweet", least - 1), ("leaflet", 1))

    assert (refusal["least_order"], refusal["lacking"]) == (least, 1)
    assert mall.rig.sent() == []
    assert mall.order(("sweet", least)).status_code == 202


def test_goods_whose_price_rounds_to_nothing_count_as_priced(open_grocer):
    assert refusal_of(open_grocer(), ("flour", 1))["lacking"] == 50


def test_a_weight_that_would_cost_nothing_cannot_ride_along_with_other_goods(open_grocer):
    mall = open_grocer()

    assert refusal_of(mall, ("tea", 1), ("flour", 1))["product_id"] == "flour"
    assert mall.order(("tea", 1), ("flour", 2)).json()["total"] == 301


def test_a_least_order_that_no_card_could_pay_is_refused_at_start(open_grocer):
    with pytest.raises(ValueError, match=r"MALLBOTS_LEAST_ORDER is 49, .* minimum charge of 50"):
        open_grocer(least_order=49)


def test_a_customer_books_only_a_few_slots_a_day_with_no_card(open_grocer):
    mall, slot = open_grocer(), {"slot_id": "20260131T0900Z-30"}

    free = [
        mall.order(("leaflet", 1), payment_id=hold, **slot)
        for hold in (None, None, None, "made-up")
    ]

    assert [answer.status_code for answer in free] == [202, 202, 202, 429]
    assert mall.order(("leaflet", 1), ("tea", 1), **slot).status_code == 202
    assert mall.order(("leaflet", 1), payment_id=None).status_code == 202
    mall.rig.pass_time(days=1)
    assert mall.order(("leaflet", 1), payment_id=None, **slot).status_code == 202
