"""The same goods cost the same, and are refused alike, in a basket and in a direct order."""

import pytest

from tests.support.rig import key
from tests.support.shopping import basket_of, check_out, hear_of, hear_of_store

HAM = {"unit": "kg", "tax_rate": 700, "barcode": "40063813", "min_age": 16, "perishable": True}


class Shop:
    """Baskets and ordering, with the same catalogue and settings."""

    def __init__(self, start_service):
        settings = {"weight_tolerance": 1500, "least_order": 100}
        self.baskets = start_service("baskets", **settings)
        self.ordering = start_service("ordering", **settings)
        self.hear(hear_of_store)
        self.hear(hear_of, "tea")
        self.hear(hear_of, "gum", price=30)
        self.hear(hear_of, "ham", price=399, terms=HAM)
        self.hear(hear_of, "wine", terms={"substitutable": False})

    def hear(self, hear, *arguments, **changes):
        for rig in self.baskets, self.ordering:
            hear(rig, *arguments, **changes)

    def fill(self, wanted):
        me = self.baskets.as_("me")
        basket = basket_of(me)
        for id_, line in wanted.items():
            me.put(f"{basket}/items/{id_}", json=line).raise_for_status()
        return basket

    def order(self, wanted, path="/orders", **body):
        items = [{"product_id": id_} | line for id_, line in wanted.items()]
        return self.ordering.as_("me").post(path, json={"items": items} | body, headers=key())


@pytest.fixture
def shop(start_service):
    return Shop(start_service)


def test_a_basket_a_quote_and_both_orders_have_the_same_lines_and_figures(shop):
    wanted = {
        "tea": {"quantity": 3, "note": " "},
        "ham": {"quantity": 333, "substitutes": True, "note": "Thin"},
        "wine": {"quantity": 1, "substitutes": True},
    }
    basket, me = shop.fill(wanted), shop.baskets.as_("me")
    shown, quote = me.get(basket).json(), shop.order(wanted, "/orders/quote").json()

    shop.order(wanted, payment_id="hold")
    check_out(me, basket)
    shop.ordering.event("baskets", "basket.checked-out", **shop.baskets.sent()[0].data)

    direct, from_basket = (event.data for event in shop.ordering.sent())
    for each in shown, quote, direct, from_basket:
        assert (each["total"], each["hold_amount"]) == (1333, 1353)
    for in_basket, quoted in zip(shown["items"], quote["items"], strict=True):
        assert all(in_basket[name] == quoted[name] for name in in_basket.keys() & quoted.keys())
    assert (from_basket["items"], from_basket["stores"]) == (direct["items"], direct["stores"])


@pytest.mark.parametrize(
    ("quantities", "news", "body", "code"),
    [
        ({"tea": 1}, {"removed": True}, {}, "unknown_product"),
        ({"tea": 1}, {"currency": "EUR"}, {}, "unknown_product"),
        ({"tea": 1}, {"store_id": "closed"}, {}, "store_not_participating"),
        ({"tea": 1}, {"price": 301}, {"expected_total": 300}, "price_changed"),
        ({"gum": 3}, {}, {}, "order_too_small"),
        ({"tea": 1, "ham": 1}, {}, {}, "order_too_small"),
        ({"tea": 1_000_000}, {}, {}, "invalid_request"),
        ({"tea": 1}, {}, {"payment_id": None}, "invalid_request"),
    ],
)
def test_a_checkout_and_an_order_are_refused_in_the_same_words(shop, quantities, news, body, code):
    wanted = {id_: {"quantity": quantity} for id_, quantity in quantities.items()}
    basket, body = shop.fill(wanted), {"payment_id": "hold"} | body
    shop.hear(hear_of_store, id="closed", participating=False)
    shop.hear(hear_of, "tea", version=2, **news)

    refusal = check_out(shop.baskets.as_("me"), basket, **body).json()

    assert refusal["code"] == code
    assert shop.order(wanted, **body).json() == refusal
