"""A count takes effect at its own moment, among the movements before and after it."""

import pytest

from services.depot.tests.shop import ROUTES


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


def test_a_dry_run_of_a_late_count_gives_its_figures_and_changes_nothing(shop):
    shop.count("tea", 10)
    before = shop.now()
    shop.adjust("tea", 1)
    shop.order(tea=5)

    tried = shop.count("tea", 2, as_of=before, dry_run=True)

    assert (tried["counts"][0]["on_hand"], tried["short_orders"]) == (3, ["order"])
    assert shop.figures("tea") == (11, 5)
    assert tried == shop.count("tea", 2, as_of=before)


def test_an_order_and_its_picking_read_no_movements(shop, watch_sql):
    shop.count("tea", 10)
    sql = watch_sql(shop.rig)

    shop.order(tea=3)
    shop.mark("tea", 2)
    shop.finish()
    shop.collect()

    touching = [text for text in sql.statements if "stock_movements" in text]
    assert len(touching) == 3
    assert all("INSERT INTO stock_movements" in text for text in touching)
