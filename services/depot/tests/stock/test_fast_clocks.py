"""What a fast clock has dated never outranks a true count."""

import pytest

from services.depot.tests.shop import MINUTE


def test_a_first_count_from_a_fast_clock_makes_no_true_count_stale(shop):
    counted = shop.now()
    shop.add("new", 10, at=counted + 180 * MINUTE)

    shop.count("new", 0, as_of=counted)

    assert shop.for_sale("new") == 0


@pytest.mark.parametrize("is_dated", [False, True])
@pytest.mark.parametrize("what", ["count", "adjustment", "mark", "cancel"])
def test_what_a_fast_clock_has_dated_never_outranks_a_later_true_count(shop, what, is_dated):
    shop.count("tea", 10)
    shop.order(tea=3)
    shop.order("other", tea=1)
    with shop.clock_wrong_by(hours=3):
        match what:
            case "count":
                shop.count("tea", 10)
            case "adjustment":
                shop.adjust("tea", 5)
            case "mark":
                shop.mark("tea", 3)
            case "cancel":
                shop.finish()
                shop.cancel()
    shop.cancel("other") if what != "mark" else None
    counted = shop.now()
    # An older count may be from before the mark, which is then taken off it.
    shop.rig.pass_time(seconds=1 if what == "mark" else 120)

    assert shop.count("tea", 6, as_of=counted if is_dated else None)["updated"] == 1
    assert shop.rig.sql("SELECT shelf FROM stock WHERE id = 'tea'") == [{"shelf": 6}]

    shop.rig.pass_time(hours=4)
    assert shop.count("tea", 5, as_of=counted + 10 * MINUTE)["updated"] == 1
    assert shop.rig.sql("SELECT shelf FROM stock WHERE id = 'tea'") == [{"shelf": 5}]


@pytest.mark.parametrize(("what", "for_sale"), [
    ("pick", 7), ("loss", 4), ("pick and delivery", 7), ("pick and count", 7),
])  # fmt: skip
def test_a_late_count_does_not_bring_back_what_left_under_a_fast_clock(shop, what, for_sale):
    shop.count("tea", 10)
    shop.order(tea=3)
    before = shop.now()
    shop.rig.pass_time(minutes=1)
    with shop.clock_wrong_by(hours=3):
        shop.adjust("tea", -3) if what == "loss" else shop.finish()
        if what == "pick and delivery":
            # The count may have seen the delivery, which is therefore not added to it.
            shop.adjust("tea", 5)
        if what == "pick and count":
            shop.count("tea", 7)

    shop.count("tea", 10, as_of=before)

    assert shop.for_sale("tea") == for_sale


def test_a_count_that_follows_a_pick_under_a_fast_clock_makes_no_true_count_stale(shop):
    shop.order(tea=3)
    with shop.clock_wrong_by(hours=3):
        shop.finish()
        shop.count("tea", 10)
    counted = shop.now()
    shop.rig.pass_time(seconds=30)

    assert shop.count("tea", 0, as_of=counted)["updated"] == 1
    assert shop.for_sale("tea") == 0


def test_a_delivery_that_is_dated_back_past_a_pick_leaves_the_figures_adding_up(shop):
    shop.add("brie", 400)
    shop.order(brie=400)
    with shop.clock_wrong_by(hours=3):
        shop.mark("brie", 500)
        shop.adjust("brie", 1000)

    shop.order("other", brie=100)

    assert shop.for_sale("brie") == 800


def test_an_order_that_sees_a_moment_in_the_future_corrects_it_for_good(shop):
    with shop.clock_wrong_by(hours=3):
        shop.count("tea", 10)
    shop.order(tea=1)
    counted = shop.now()
    shop.rig.pass_time(hours=4)

    shop.count("tea", 0, as_of=counted)

    assert shop.figures("tea") == (0, 1)


@pytest.mark.parametrize("hours_later", [0, 4])
def test_a_true_count_outranks_a_scan_that_a_fast_clock_has_dated(shop, hours_later):
    shop.count("tea", 9)
    shop.order(tea=4)
    with shop.clock_wrong_by(hours=3):
        shop.mark("tea", 1, still_looking=True)
    shop.count("tea", 5)
    shop.rig.pass_time(hours=hours_later)
    shop.tell("assign")

    shop.finish()

    assert shop.for_sale("tea") == 5
