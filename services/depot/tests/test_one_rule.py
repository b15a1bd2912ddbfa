"""The shelf is its latest count plus the movements since, by any route, beside any feature."""

from datetime import timedelta

import pytest
import sqlalchemy as sa

ROUTES = "put", "shelf", "unsold"
MINUTE = timedelta(minutes=1)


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


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("still_looking", [False, True])
def test_a_later_count_outranks_not_found(shop, route, still_looking):
    shop.count("tea", 9)
    shop.order(tea=4)
    shop.mark("tea", 0, still_looking=still_looking)
    figure = 4 if (route, still_looking) == ("put", True) else 3

    shop.count("tea", figure, by=route)
    shop.finish()

    assert shop.for_sale("tea") == figure


def test_not_found_is_written_off_at_the_mark_and_an_earlier_count_does_not_undo_it(shop):
    shop.count("tea", 9)
    shop.order(tea=4)
    before = shop.now()
    shop.mark("tea", 1)
    assert shop.figures("tea") == (6, 1)

    shop.count("tea", 8, as_of=before)
    shop.cancel()

    assert shop.for_sale("tea") == 5


@pytest.mark.parametrize("basis", ["shelf", "unsold"])
@pytest.mark.parametrize("is_bagged", [False, True])
def test_a_late_count_does_not_bring_back_what_was_thrown_away(shop, basis, is_bagged):
    shop.add("milk", 10)
    before = shop.now()
    shop.order(milk=3)
    shop.finish() if is_bagged else shop.mark("milk", 3)
    shop.cancel()

    shop.count("milk", 10, by=basis, as_of=before)

    assert shop.for_sale("milk") == 7


@pytest.mark.parametrize(("basis", "figure"), [("shelf", 7), ("unsold", 10)])
@pytest.mark.parametrize("how", ["cancel", "take off"])
def test_a_late_count_does_not_lose_a_bag_that_has_gone_back(shop, basis, figure, how):
    shop.count("tea", 10)
    shop.order(tea=3)
    shop.finish()
    before = shop.now()
    shop.cancel() if how == "cancel" else shop.take_off("tea", 3)

    shop.count("tea", figure, by=basis, as_of=before)

    assert shop.for_sale("tea") == 10


@pytest.mark.parametrize("basis", ["shelf", "unsold"])
def test_a_late_count_does_not_lose_a_return_even_of_perishables(shop, basis):
    shop.add("milk", 10)
    shop.order(milk=3)
    shop.finish()
    shop.collect()
    before = shop.now()
    shop.bring_back("milk", 3)

    shop.count("milk", 7, by=basis, as_of=before)

    assert shop.for_sale("milk") == 10


def test_a_late_count_keeps_the_adjustments_since_but_not_those_before(shop):
    shop.count("tea", 10)
    shop.adjust("tea", -1)
    between = shop.now()
    shop.adjust("tea", 20)

    assert shop.count("tea", 6, as_of=between)["updated"] == 1

    assert shop.history("tea")[1:] == [
        ("by hand", -1),
        ("by hand", 20),
        ("counted on the shelf", -3),
    ]


@pytest.mark.parametrize(("basis", "counted_before", "counted_after"), [
    ("shelf", 1000, 1000 - 600),
    ("unsold", 1000, 1000),
])  # fmt: skip
def test_a_count_on_either_side_of_a_substitute_and_a_light_piece_agrees(
    shop, basis, counted_before, counted_after
):
    shop.add("brie", 2000)
    shop.add("feta", 2000)
    shop.order(brie=1000)
    before = shop.now()
    shop.mark("brie", 600, instead=("feta", 600))
    after = shop.now()
    shop.finish()

    shop.count("brie", counted_before, by=basis, as_of=before)
    shop.count("feta", counted_after, by=basis, as_of=after)

    assert (shop.for_sale("brie"), shop.for_sale("feta")) == (400, 400)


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


def test_a_negative_count_is_read_as_none(shop):
    shop.count("tea", 5)

    assert shop.count("tea", -1, by="unsold")["counts"][0]["on_hand"] == 0


def test_a_dry_run_of_a_late_count_gives_its_figures_and_changes_nothing(shop):
    shop.count("tea", 10)
    before = shop.now()
    shop.adjust("tea", 1)
    shop.order(tea=5)

    tried = shop.count("tea", 2, as_of=before, dry_run=True)

    assert (tried["counts"][0]["on_hand"], tried["short_orders"]) == (3, ["order"])
    assert shop.figures("tea") == (11, 5)
    assert tried == shop.count("tea", 2, as_of=before)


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


def test_an_order_and_its_picking_read_no_movements(shop):
    shop.count("tea", 10)
    statements = []
    engine = shop.rig.service.database.engine
    sa.event.listen(engine, "before_cursor_execute", lambda *call: statements.append(call[2]))

    shop.order(tea=3)
    shop.mark("tea", 2)
    shop.finish()
    shop.collect()

    touching = [text for text in statements if "stock_movements" in text]
    assert len(touching) == 3
    assert all("INSERT INTO stock_movements" in text for text in touching)


def test_goods_by_weight_are_low_by_the_gram(shop):
    for product, count in {"brie-6": 6, "brie-500": 500, "brie-501": 501, "milk": 6}.items():
        shop.add(product, count)

    asked = {"product_id": ["brie-6", "brie-500", "brie-501", "milk"]}
    levels = shop.staff.get("/stock/availability", params=asked).json()["items"]

    assert [each["level"] for each in levels] == ["low", "low", "in_stock", "in_stock"]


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
