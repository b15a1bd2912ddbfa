"""A SKU that is removed and added again is the same goods on the same shelf."""

from datetime import timedelta
from itertools import permutations

import pytest

from services.depot.tests.shop import Shop, audit
from tests.support.restoring import recover


@pytest.mark.parametrize("route", ["first count", "no count", "put", "shelf", "unsold"])
def test_what_was_ordered_of_the_removed_product_is_not_sold_again(shop, route):
    shop.add("old", 3)
    shop.order(old=3)

    shop.add("new", 3 if route == "first count" else None, continues="old")
    if "count" not in route:
        shop.count("new", 3, by=route)

    assert (shop.for_sale("new"), shop.order("second", new=1)) == (0, False)


@pytest.mark.parametrize(("ending", "left"), [("cancel", 5), ("finish", 2), ("bring back", 4)])
def test_the_removed_products_order_ends_on_the_new_products_shelf(shop, ending, left):
    shop.add("old", 3)
    shop.order(old=3)
    shop.mark("old", 1, still_looking=True)
    shop.add("new", 5, continues="old")

    shop.mark("old", 3)
    shop.cancel() if ending == "cancel" else shop.finish()
    if ending == "bring back":
        shop.collect()
        shop.bring_back("old", 2)

    assert shop.figures("new") == shop.figures("old") == (left, 0)
    shop.rig.sent()
    shop.adjust("old", 1)
    assert [sent.key for sent in shop.rig.sent()] == ["new"]


def test_an_order_of_both_products_is_checked_against_the_one_shelf(shop):
    shop.add("old", 3)
    shop.add("new", continues="old")

    assert [shop.order("greedy", old=2, new=2), shop.order(old=2, new=1)] == [False, True]


def test_a_count_that_overtakes_the_new_products_event_joins_the_old_orders(shop):
    shop.add("old", 9)
    shop.order(old=3)
    shop.mark("old", 3)
    shop.count("new", 2, by="unsold")
    shop.count("new", 4, by="unsold")

    shop.add("new", 7, continues="old")

    assert shop.figures("new") == (4, 3)
    assert sum(delta for _, delta in shop.history("new")) == 4


def test_a_count_from_before_the_product_was_added_does_not_hide_its_first_count(shop):
    added_at = shop.now() - timedelta(minutes=10)
    shop.add("old", 9, at=added_at - timedelta(hours=1))
    shop.count("new", 2, by="shelf", as_of=added_at - timedelta(minutes=5))

    shop.add("new", 7, continues="old", at=added_at)

    assert shop.for_sale("new") == 7


def test_a_slow_clock_at_stores_does_not_add_an_old_delivery_to_the_new_count(shop):
    shop.add("old", 3)
    shop.adjust("old", 20)

    shop.add("new", 21, continues="old", at=shop.now() - timedelta(hours=3))

    assert shop.for_sale("new") == 21


def test_a_short_count_names_the_removed_products_order(shop):
    shop.add("old", 3)
    shop.order(old=3)
    shop.add("new", continues="old")

    assert shop.count("new", 1)["short_orders"] == ["order"]


@pytest.mark.parametrize(
    ("counts", "left"), [((9, 8, 7), 7), ((9, 8, None), 8), ((9, None, None), 9)]
)
def test_a_sku_that_is_added_three_times_has_its_last_count_in_any_order_of_events(
    shop, counts, left
):
    start = shop.now() - timedelta(minutes=1)
    for round_, order in enumerate(permutations(range(3))):
        ids = [f"p{round_}-{generation}" for generation in range(3)]
        for generation in (*order, *order):
            earlier = ids[generation - 1] if generation else None
            at = start + timedelta(seconds=generation)
            shop.add(ids[generation], counts[generation], continues=earlier, at=at)
        shop.order(f"order-{round_}", **{ids[0]: 2})

        assert shop.figures(ids[2]) == (left, 2), order


def test_an_order_waits_until_the_whole_line_of_products_is_known(shop):
    shop.add("first", 3)
    shop.order(first=3)
    shop.add("third", 3, continues="second")
    item = {"product_id": "third", "store_id": "grocer", "name": "Tea", "quantity": 3}
    command = {"order_id": "early", "items": [item], "stores": []}
    topic, type_ = "mallbots.depot.commands", "mallbots.depot.create-shopping-list.v1"
    shop.rig.receive(shop.rig.envelope(topic, type_, command))

    shop.add("second", continues="first")
    shop.rig.pass_time(seconds=2)

    replies = shop.rig.sql("SELECT type FROM outbox ORDER BY position DESC LIMIT 1")
    assert replies == [{"type": "mallbots.reply.refused.v1"}]


@pytest.mark.parametrize(("first_count", "left"), [(None, 23), (5, 5)])
def test_a_restore_joins_the_shelves_again(shop, back_up, first_count, left):
    shop.add("old", 3)
    backup = back_up(shop.rig)
    shop.order(old=3)
    shop.adjust("old", 20)
    shop.add("new", first_count, continues="old")

    restored = backup.restore()

    assert recover(restored) == {}
    assert Shop(restored).figures("new") == shop.figures("new") == (left, 3)
    assert audit(restored) == set()


@pytest.mark.parametrize(("ending", "left"), [("finish", 7), ("cancel", 10)])
def test_a_restore_puts_what_moved_before_the_new_products_count_before_it(
    shop, back_up, ending, left
):
    shop.add("old", 10)
    shop.order(old=3)
    if ending == "cancel":
        shop.finish()
    backup = back_up(shop.rig)
    shop.cancel() if ending == "cancel" else shop.finish()
    shop.add("new", left, continues="old")

    restored = backup.restore()

    assert recover(restored) == {}
    assert (Shop(restored).figures("new"), audit(restored)) == ((left, 0), set())
