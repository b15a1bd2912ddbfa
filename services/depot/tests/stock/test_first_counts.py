"""A product's first count allows for the orders, trolleys and bags that came before it."""

from datetime import timedelta

import pytest

from services.depot.tests.shop import MINUTE, ROUTES


@pytest.mark.parametrize("route", ROUTES)
def test_an_order_from_before_the_first_count_is_taken_off_it(shop, route):
    shop.order(tea=3, jam=3)
    shop.count("tea", 3, by=route)
    shop.count("jam", 10, by=route)

    assert (shop.for_sale("tea"), shop.order("second", tea=1)) == (0, False)
    shop.cancel()
    assert (shop.for_sale("tea"), shop.for_sale("jam")) == (3, 10)


@pytest.mark.parametrize("route", ROUTES)
def test_a_first_count_is_taken_even_below_what_is_ordered(shop, route):
    shop.order(tea=3)
    shop.count("tea", 1, by=route)

    assert (shop.figures("tea"), shop.stock("tea")["short"]) == ((1, 3), 2)


@pytest.mark.parametrize(("route", "figure"), [("shelf", 5), ("put", 7), ("unsold", 10)])
def test_a_first_count_allows_for_the_trolleys_and_bags_of_an_uncounted_product(
    shop, route, figure
):
    shop.order("bag", tea=3)
    shop.finish("bag")
    shop.order("trolley", tea=2)
    shop.mark("tea", 2, "trolley")

    shop.count("tea", figure, by=route)

    assert shop.for_sale("tea") == 5
    shop.cancel("bag")
    shop.cancel("trolley")
    assert shop.for_sale("tea") == 10


def test_a_first_count_that_arrives_late_is_placed_at_its_events_moment(shop):
    added = shop.now()
    shop.add("new", 10, at=added)
    assert shop.count("new", 99, as_of=added - MINUTE)["counts"][0]["outcome"] == "stale"

    shop.add("late", 10, at=added)
    assert shop.count("late", 4, as_of=added + timedelta(microseconds=1))["updated"] == 1


@pytest.mark.parametrize("stores_clock", [-180 * MINUTE, 180 * MINUTE])
def test_a_first_count_never_outranks_a_count_that_overtook_its_event(shop, stores_clock):
    shop.count("new", 4)

    shop.add("new", 10, at=shop.now() + stores_clock)
    shop.add("new", 10, version=2)

    assert shop.for_sale("new") == 4
