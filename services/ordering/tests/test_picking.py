"""What a line costs once it is weighed, or has a substitute."""

from random import Random

import pytest

from mallbots_chassis.ids import id_of
from mallbots_mall.lines import Terms
from mallbots_mall.money import line_amount
from mallbots_ordering.lines import OrderLine, PickedSubstitute

TEA = {"product_id": "tea", "store_id": "grocer", "name": "Tea", "unit_price": 300}
BRIE = {"product_id": "brie", "name": "Brie", "tax_rate": 500, "min_age": None}


@pytest.fixture
def market(mall):
    mall.hear_of_product("cheese", price=2490, terms={"unit": "kg", "tax_rate": 500})
    return mall


def picked(mall, line, **pick):
    """The order's line, once it is ready."""
    order = mall.order(items=[line]).json()["id"]
    mall.rig.command("approve-order", order_id=order)
    item = {"product_id": line["product_id"]} | pick
    mall.rig.event("depot", "shopping-list.completed", id=order, items=[item], shelf="B2")
    return mall.customer.get(f"/orders/{order}").json()


def test_the_hold_covers_the_tolerance(market):
    order = market.order(("cheese", 500)).json()

    assert (order["total"], order["hold_amount"]) == (1245, 1370)
    assert (order["items"][0]["unit"], order["items"][0]["tax_rate"]) == ("kg", 500)


@pytest.mark.parametrize(("grams", "cost"), [(480, 1195), (540, 1345), (550, 1370), (600, 1370)])
def test_the_customer_pays_for_the_real_weight_up_to_the_tolerance(market, grams, cost):
    assert (
        picked(market, {"product_id": "cheese", "quantity": 500}, picked=grams)["picked_total"]
        == cost
    )


@pytest.mark.parametrize(("price", "paid"), [(250, 250), (400, 300)])
def test_a_substitute_costs_the_lower_price_at_its_own_tax_rate(market, price, paid):
    line = {"product_id": "tea", "quantity": 3, "substitutes": True, "note": " Green "}

    order = picked(market, line, picked=0, substitute=BRIE | {"price": price, "quantity": 2})

    [item] = order["items"]
    assert (order["status"], order["picked_total"], item["note"]) == ("ready", 2 * paid, "Green")
    assert item["substitute"] == BRIE | {"unit_price": paid, "quantity": 2, "amount": 2 * paid}


def test_no_pick_costs_more_than_the_hold():
    draw = Random(1)
    for _ in range(5000):
        price, grams, terms = (
            draw.randint(0, 9000),
            draw.randint(1, 900),
            Terms("kg", draw.randint(0, 3000)),
        )
        item = OrderLine(
            "l", "p", "s", "n", price, grams, line_amount(price, grams, "kg"), terms=terms
        )
        other = PickedSubstitute("q", "n", draw.randint(0, 9000), draw.randint(1, 1500), 0, None)

        done = item.pick(draw.randint(0, 1500), draw.choice([None, other]))

        assert 0 <= done.picked_amount <= item.max_amount >= item.amount


def figures(order):
    return [(i["line_id"], i["amount"], i["picked_amount"]) for i in order["items"]]


def test_lines_of_one_product_keep_their_own_amounts_and_picks(ordering):
    items = [
        TEA | {"line_id": "a", "quantity": 2, "amount": 550},
        TEA | {"line_id": "b", "quantity": 1, "amount": 300},
    ]
    stores = [{"id": "grocer", "name": "Grocer", "location": "A1", "version": 1}]
    basket = {"customer_id": id_of("customer"), "payment_id": "hold", "currency": "USD"}
    ordering.event("baskets", "basket.checked-out", id="o", items=items, stores=stores, **basket)
    ordering.command("approve-order", order_id="o")
    picks = [TEA | {"line_id": "a", "picked": 1}, TEA | {"line_id": "b", "picked": 0}]
    ordering.event("depot", "shopping-list.completed", id="o", items=picks)

    ready = ordering.sent()[-1].data
    assert figures(ready) == [("a", 550, 300), ("b", 300, 0)]
    assert (ready["total"], ready["hold_amount"], ready["picked_total"]) == (850, 850, 300)
