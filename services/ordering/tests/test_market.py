from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from mallbots_mall.money import line_amount
from mallbots_mall.pickup import Slot
from mallbots_ordering.lines import Item, Offered, Terms
from tests.support.restoring import recover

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
        item = Item("l", "p", "s", "n", price, grams, line_amount(price, grams, "kg"), terms=terms)
        other = Offered("q", "n", draw.randint(0, 9000), draw.randint(1, 1500), 0, None)

        done = item.pick(draw.randint(0, 1500), draw.choice([None, other]))

        assert 0 <= done.picked_amount <= item.most >= item.amount


def test_substitutes_need_the_yes_of_both_the_customer_and_the_store(market):
    market.hear_of_product("wine", terms={"substitutable": False})
    lines = [("tea", {}), ("jam", {"substitutes": True}), ("wine", {"substitutes": True})]

    order = market.order(items=[{"product_id": id_, "quantity": 1} | wish for id_, wish in lines])

    assert [item["substitutes"] for item in order.json()["items"]] == [False, True, False]


def test_a_product_that_is_off_sale_cannot_be_ordered(market):
    market.hear_of_product("tea", version=2, terms={"on_sale": False})

    assert market.order(("tea", 1)).json()["code"] == "unknown_product"


def test_an_order_may_wait_to_be_picked_until_its_slot_ends(market):
    slot = Slot.at(datetime.now(UTC) + timedelta(days=3), 30)
    order = market.order(("tea", 1), slot_id=slot.id).json()
    market.rig.command("approve-order", order_id=order["id"])

    statuses = []
    for days in 2.9, 0.2:
        market.rig.pass_time(days=days)
        statuses.append(market.customer.get(f"/orders/{order['id']}").json()["status"])

    assert (order["slot"]["id"], statuses) == (slot.id, ["approved", "cancelled"])
    assert market.order(("tea", 1), slot_id="soon").json()["errors"][0]["field"] == "slot_id"


def test_the_counter_finds_an_order_by_its_code_as_it_is_typed(market):
    order = market.order(("tea", 1)).json()
    typed = f" {order['code'][:3]} {order['code'][3:]}".lower()

    found = market.rig.as_("clerk", "counter").get("/orders", params={"code": typed}).json()

    assert found["items"] == [order]


def test_what_was_taken_off_leaves_the_order_and_stays_off_after_a_restore(market, back_up):
    backup = back_up(market.rig)
    line = {"product_id": "cheese", "quantity": 500, "substitutes": True}
    id_ = picked(market, line, picked=300, substitute=BRIE | {"price": 1000, "quantity": 200})["id"]
    gone = [
        {"line_id": "cheese", "product_id": product, "quantity": 100, "amount": amount}
        for product, amount in (("cheese", 249), ("brie", 100))
    ]
    market.rig.event("payments", "invoice.paid", id=id_, taken_off=gone)
    order = market.customer.get(f"/orders/{id_}").json()

    restored = backup.restore()

    assert (order["picked_total"], order["items"][0]["picked"]) == (498 + 100, 200)
    assert recover(restored) == {}
    again = restored.as_("customer").get(f"/orders/{id_}").json()
    del again["items"][0]["taken_off"], order["items"][0]["taken_off"]
    assert again == order
