"""An answer that lacks a field gives the page that says to try again, and never a guess."""

import pytest

from services.console.tests.answers import FOUND_ORDER, INVOICE, ORDER, ORDER_ITEM

TEA = ORDER_ITEM | {"picked": 2, "picked_amount": 570}


@pytest.fixture
def staff(console, neighbours, sign_in):
    neighbours.roles = ["admin"]
    sign_in()
    return console


def without(field, answer):
    return {name: value for name, value in answer.items() if name != field}


def test_an_order_shows_the_amount_that_ordering_gives(staff, neighbours):
    neighbours.answers["GET /orders/o1"] = 200, ORDER | {"items": [TEA]}

    assert "$5.70" in staff.get("/orders/o1").text


@pytest.mark.parametrize(
    "answer",
    [
        ORDER | {"items": [without("amount", TEA)]},
        ORDER | {"items": [without("picked_amount", TEA)]},
        ORDER | {"total": "plenty"},
        "<html>",
    ],
)
def test_a_page_that_needs_it_says_to_try_again(staff, neighbours, answer):
    neighbours.answers["GET /orders/o1"] = 200, answer

    shown = staff.get("/orders/o1")

    assert shown.status_code == 503
    assert "cannot be read. Nothing is lost; try again" in shown.text


def test_the_counter_does_not_guess_that_goods_were_handed_over(staff, neighbours):
    neighbours.answers = {
        "GET /orders/o1": (200, ORDER),
        "GET /search/orders/o1": (200, FOUND_ORDER),
        "GET /invoices/o1": (200, INVOICE),
    }
    assert "/counter/o1/refund" in staff.get("/counter/o1").text

    neighbours.answers["GET /invoices/o1"] = 200, without("handed_over", INVOICE)
    shown = staff.get("/counter/o1").text

    assert "answer cannot be read" in shown
    assert "/counter/o1/refund" not in shown
