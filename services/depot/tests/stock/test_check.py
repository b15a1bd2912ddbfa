"""Before paying, anyone may ask whether there is enough."""

import pytest

from tests.support.rig import key


def check(shop, *wanted, headers=None):
    items = [{"product_id": id_, "quantity": quantity} for id_, quantity in wanted]
    return shop.rig.as_(None).post("/stock/check", json={"items": items}, headers=headers)


def short(answer):
    return [(each["product_id"], each["available"]) for each in answer.json()["short"]]


def test_it_says_what_is_not_reserved_of_just_those_that_are_short(shop):
    for product, count in {"honey": 5, "brie": 400, "milk": 0, "rye": 2, "uncounted": None}.items():
        shop.add(product, count)
    shop.order(honey=3)
    wanted = {"honey": 3, "brie": 500, "milk": 1, "rye": 2, "uncounted": 9, "unknown": 9}

    assert short(check(shop, *wanted.items())) == [("honey", 2), ("brie", 400), ("milk", 0)]
    assert shop.order("second", honey=2, brie=400, rye=2, uncounted=9)


def test_items_from_one_shelf_add_up(shop):
    shop.add("old", 3)
    shop.add("new", continues="old")

    assert short(check(shop, ("new", 2), ("new", 2))) == [("new", 3)]
    assert short(check(shop, ("old", 2), ("new", 2))) == [("old", 3), ("new", 3)]


def test_a_key_keeps_no_answer(shop):
    shop.add("honey", 1)
    same_key = key()
    assert short(check(shop, ("honey", 2), headers=same_key)) == [("honey", 1)]
    assert shop.rig.sql("SELECT id FROM idempotency_keys") == []

    shop.adjust("honey", 1)

    assert short(check(shop, ("honey", 2), headers=same_key)) == []


@pytest.mark.parametrize(
    ("items", "quantity", "status"),
    [(0, 1, 200), (2000, 1_000_000, 200), (2001, 1, 422), (1, 1_000_001, 422), (1, 0, 422)],
)
def test_it_takes_as_much_as_an_order_does(shop, items, quantity, status):
    wanted = [(f"product-{number}", quantity) for number in range(items)]

    assert check(shop, *wanted).status_code == status
