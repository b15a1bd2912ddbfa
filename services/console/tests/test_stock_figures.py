"""A count of goods by weight says its unit, so that 12 kg never becomes 12 g."""

import pytest

from services.console.tests.answers import OWN_STORE, PRODUCT, page
from services.console.tests.pages import submit

COUNT, ADD = "/merchant/stores/s1/counts/p1", "/merchant/stores/s1/products"
CHEESE = {"sku": "brie", "name": "Brie", "price": "24.90", "unit": "kg"}


@pytest.fixture
def trader(console, neighbours, sign_in):
    cheese = PRODUCT | {"unit": "kg"}
    neighbours.answers |= {
        "GET /products/p1": (200, cheese),
        "GET /products": page(cheese),
        "GET /stores/s1/settings": (200, OWN_STORE),
        "POST /stores/s1/products": (201, cheese),
        "POST /stock/counts": (200, {"short_orders": [], "counts": []}),
    }
    sign_in()
    return console


@pytest.mark.parametrize(
    ("typed", "unit", "grams"),
    [("12", "kg", 12_000), ("12.5", "kg", 12_500), ("0.001", "kg", 1), ("12", "g", 12)],
)
def test_a_weight_is_taken_in_the_unit_that_is_chosen(trader, neighbours, typed, unit, grams):
    said = submit(trader, COUNT, quantity=typed, counted_in=unit, back="/").json()["notice"]
    submit(trader, ADD, stock=typed, counted_in=unit, **CHEESE)

    count, product = neighbours.sent
    assert (count["counts"][0]["quantity"], product["stock"]) == (grams, grams)
    assert f"{grams:,} g on the shelf" in said


@pytest.mark.parametrize(
    ("typed", "unit"),
    [
        ("12", ""),
        ("12.5", ""),
        ("12.5", "g"),
        ("12.000", "g"),
        ("1.0005", "kg"),
        ("-1", "kg"),
        ("1e99", "kg"),
    ],
)
def test_a_weight_whose_unit_is_in_doubt_is_refused(trader, neighbours, typed, unit):
    count = submit(trader, COUNT, quantity=typed, counted_in=unit)
    product = submit(trader, ADD, stock=typed, counted_in=unit, **CHEESE)

    assert (count.status_code, product.status_code, neighbours.sent) == (422, 422, [])


def test_pieces_are_not_counted_in_kilograms(trader, neighbours):
    refusal = submit(trader, ADD, stock="12", counted_in="kg", **CHEESE | {"unit": "each"})

    assert (refusal.status_code, neighbours.sent) == (422, [])


def test_each_stock_figure_is_shown_with_its_unit(trader, neighbours):
    move = {"made_at": "2026-01-31T12:00:00Z", "delta": 12, "reason": "counted", "order_id": None}
    neighbours.answers["GET /stock/p1/movements"] = page(move)
    stock = {"product_id": "p1", "on_hand": 12, "reserved": 5, "available": 7}
    neighbours.answers["GET /stock"] = page(stock)

    assert "+12 g" in trader.get("/merchant/products/p1/details").text
    assert "12 g on hand · 5 g reserved" in trader.get("/merchant/stores/s1").text
