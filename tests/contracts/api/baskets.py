from types import SimpleNamespace

from mallbots_mall.api import baskets
from tests.contracts import market
from tests.contracts.api.rows import (
    ABSENT,
    RUNNING,
    does,
    refused,
    row,
)
from tests.contracts.consumer import exactly

FILLED, CHECKED_OUT = "a basket is filled", "a basket is checked out"
TEA = {"product_id": "product-1", "store_id": "store-1", "name": "Tea", "unit": "each"}
TEA |= {"quantity": 2, "available": True, "unit_price": 300, "amount": 600, "too_little": False}
TEA |= {"substitutes": False, "substitutable": True, "note": None, "min_age": None}
TEA |= {"price_when_added": 300}
CHEESE = TEA | market.WISHES | {"unit": "kg", "min_age": 18}


def basket(status, *items):
    usual = {"id": "basket-1", "status": exactly(status), "items": list(items), "version": 2}
    return usual | {
        "total": 600,
        "currency": "USD",
        "hold_amount": 600,
        "least_order": 50,
        "lacking": 0,
    }


def checking_out(total=600, version=2, **expected):
    seen = SimpleNamespace(id="basket-1", total=total, version=version)
    body = {"payment_id": "payment-1", "expected_total": total, "expected_version": version}
    body |= {"release_on_rejection": True}
    call, request = does(baskets.check_out, seen, "payment-1"), "POST /baskets/basket-1/checkout"
    return row(call, FILLED, request, body=body, **expected)


# fmt: off
ROWS = [
    row(does(baskets.start_basket), RUNNING, "POST /baskets", basket("open"), status=201),
    row(does(baskets.open_basket), RUNNING, "POST /baskets/current", basket("open"), status=201),
    row(does(baskets.current_basket), FILLED, "GET /baskets/current", basket("open", TEA)),
    row(does(baskets.current_basket), RUNNING, "GET /baskets/current", **ABSENT),
    row(does(baskets.basket, "basket-1"), CHECKED_OUT, "GET /baskets/basket-1",
        basket("checked_out", TEA)),
    row(does(baskets.basket, "basket-1"), "a basket holds cheese", "GET /baskets/basket-1",
        basket("open", CHEESE)),
    row(does(baskets.basket, "basket-1"), RUNNING, "GET /baskets/basket-1", **ABSENT),
    row(does(baskets.put_item, "basket-1", "product-1", 2, **market.WISHES), "a basket is empty",
        "PUT /baskets/basket-1/items/product-1", basket("open", TEA | market.WISHES),
        body={"quantity": 2} | market.WISHES),
    row(does(baskets.set_preferences, "basket-1", "product-1", **market.WISHES), FILLED,
        "PATCH /baskets/basket-1/items/product-1", basket("open", TEA | market.WISHES),
        body=market.WISHES),
    row(does(baskets.set_preferences, "basket-1", "product-1", **market.WISHES),
        "a basket is empty", "PATCH /baskets/basket-1/items/product-1", body=market.WISHES,
        **ABSENT),
    row(does(baskets.remove_item, "basket-1", "product-1"), FILLED,
        "DELETE /baskets/basket-1/items/product-1", basket("open")),
    checking_out(answer={"order_id": "basket-1"}, status=202),
    checking_out(total=500, case="an old total", **refused(409, "price_changed")),
    checking_out(version=1, case="an old version", **refused(409, "basket_changed")),
    row(does(baskets.put_back, "basket-1"), CHECKED_OUT, "POST /baskets/basket-1/put-back",
        status=201),
]
# fmt: on
