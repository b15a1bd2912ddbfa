"""A bag leaves the stock when it is collected, however late depot hears of that."""

import pytest

from services.depot.tests.shop import MINUTE


def test_a_till_that_has_booked_a_sale_before_depot_hears_of_it_is_right_in_the_end(shop):
    shop.count("tea", 10)
    shop.order(tea=3)
    shop.finish()
    handed_over = shop.now()
    shop.count("tea", 7, by="unsold")

    shop.collect(at=handed_over)

    assert shop.for_sale("tea") == 7


def test_a_collection_that_a_slow_clock_dates_before_the_bag_does_not_free_the_bag(shop):
    shop.count("tea", 10)
    shop.order(tea=3)
    shop.finish()
    shop.count("tea", 10, by="unsold")

    shop.collect(at=shop.now() - 180 * MINUTE)

    assert shop.for_sale("tea") == 7


@pytest.mark.parametrize(("status", "for_sale"), [("completed", 7), ("ready", 4)])
def test_a_collection_is_learnt_from_the_erasure_that_compaction_has_left_of_it(
    shop, status, for_sale
):
    shop.count("tea", 10)
    shop.order(tea=3)
    shop.finish()

    shop.event("ordering", "order.notes-erased", {"id": "order", "status": status})
    shop.count("tea", 7, by="unsold")

    assert shop.for_sale("tea") == for_sale


def test_goods_that_are_taken_off_come_back_though_the_collection_is_heard_of_first(shop):
    shop.count("tea", 10)
    shop.order(tea=3)
    shop.finish()
    shop.collect()
    shop.take_off("tea", 1)

    shop.count("tea", 8, by="unsold")

    assert shop.for_sale("tea") == 8
