"""A picker who looks again, or corrects a mark, neither loses goods nor makes any up."""

import pytest


def test_goods_that_are_found_after_all_are_not_lost_or_made_up(shop):
    shop.count("tea", 9)
    shop.count("jam", 9)
    shop.order(tea=4, jam=4)
    shop.count("jam", 2)
    shop.mark("tea", 0)
    shop.mark("jam", 0)

    shop.mark("tea", 4)
    shop.mark("jam", 2)
    shop.cancel()

    assert (shop.for_sale("tea"), shop.for_sale("jam")) == (9, 2)


def test_a_count_between_two_marks_of_a_released_list_sees_only_the_first(shop):
    shop.count("tea", 10)
    shop.order(tea=3)
    shop.mark("tea", 1)
    shop.tell("release")
    shop.count("tea", 9)
    shop.tell("assign")

    shop.mark("tea", 3)
    shop.finish()

    assert shop.for_sale("tea") == 7


def test_a_second_look_cannot_take_what_has_been_sold_since_the_first(shop):
    shop.count("tea", 4)
    shop.order(tea=4)
    shop.mark("tea", 0)
    shop.count("tea", 3)
    shop.order("other", tea=2)

    assert shop.try_to_mark("tea", 4).json()["available"] == 1
    assert shop.try_to_mark("tea", 1, still_looking=True).json()["code"] == "out_of_stock"
    assert shop.figures("tea") == (3, 2)


def test_what_a_picker_still_looks_for_stays_reserved_and_is_not_lost_at_a_cancel(shop):
    shop.count("tea", 3)
    shop.order(tea=3)
    shop.mark("tea", 1, still_looking=True)
    shop.count("tea", 2)

    assert shop.figures("tea") == (3, 3)
    shop.cancel()
    assert shop.for_sale("tea") == 3


def test_what_a_picker_looked_for_in_vain_is_written_off_at_the_finish(shop):
    shop.count("tea", 5)
    shop.order(tea=3)
    shop.mark("tea", 1, still_looking=True)
    shop.finish()

    assert shop.for_sale("tea") == 2


def test_correcting_a_weight_that_was_more_than_the_shelf_makes_nothing_up(shop):
    shop.add("brie", 1000)
    shop.order(brie=500)
    shop.mark("brie", 4800, confirmed=True)
    shop.mark("brie", 480)

    assert shop.for_sale("brie") == 520


@pytest.mark.parametrize("corrections", [[480], [4700, 480], [4900, 480]])
@pytest.mark.parametrize("meanwhile", ["shelf", "unsold", "delivery"])
def test_correcting_a_weight_adds_nothing_to_what_came_meanwhile(shop, meanwhile, corrections):
    shop.add("brie", 900)
    shop.order(brie=500)
    shop.mark("brie", 4800, confirmed=True)
    if meanwhile == "delivery":
        shop.adjust("brie", 10_000)
    else:
        shop.count("brie", 10_420 if meanwhile == "shelf" else 10_900, by=meanwhile)

    for grams in corrections:
        shop.mark("brie", grams, confirmed=True)

    assert shop.figures("brie") == (10_900, 480)


def test_correcting_a_weight_that_was_mistyped_after_a_count_undoes_only_that(shop):
    shop.add("brie", 9000)
    shop.order(brie=500)
    shop.mark("brie", 300)
    shop.count("brie", 8000)
    shop.mark("brie", 4800, confirmed=True)

    shop.finish(missing=[{"product_id": "brie", "quantity": 20}])

    assert shop.for_sale("brie") == 8000 - 180


@pytest.mark.parametrize("instead", [None, ("jam", 1)])
def test_taking_back_a_substitute_adds_nothing_to_a_count_since(shop, instead):
    shop.count("jam", 10)
    shop.order(tea=3)
    shop.mark("tea", 0, instead=("jam", 3))
    shop.count("jam", 9)

    shop.mark("tea", 0, instead=instead)

    assert shop.for_sale("jam") == 9
