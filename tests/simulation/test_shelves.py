"""The judge of stock demands one figure where the reports allow only one, and no more than that."""

from types import SimpleNamespace

import pytest

from tests.simulation.judge.shelves import believable_shelf
from tests.simulation.physical.moments import Clocks
from tests.simulation.physical.units import BAG, SHELF, SUPPLIER, THIEF, Count, Place, Units
from tests.simulation.scheduler import HOUR, MINUTE, Scheduler
from tests.simulation.story import Story

A_BAG = Place(BAG, "an order", "tea")


class Shop:
    """Ten of tea on a shelf. A minute passes after each thing that happens."""

    def __init__(self):
        self.scheduler = Scheduler()
        self.story, self.clocks = Story(self.scheduler), Clocks(self)
        self.depot = SimpleNamespace(name="depot", skew=0)
        self.depot.set_skew = lambda seconds: setattr(self.depot, "skew", seconds)
        self.hosts = {"depot": self.depot}
        self.tea = Units(self, "tea", piece_size=1)
        self.move(SUPPLIER, SHELF, 10, told=0)

    def move(self, source, target, amount, *, told):
        self.tea.move(source, target, amount, told=told)
        self.scheduler.leap(MINUTE)

    def count(self, basis, figure, made_at=None):
        moment = self.clocks.stated(made_at) if made_at else self.clocks.moment()
        self.tea.counts.append(Count(basis, figure, moment))
        self.scheduler.leap(MINUTE)

    @property
    def believable(self):
        return believable_shelf(self.tea, self.clocks)


@pytest.fixture
def shop():
    return Shop()


def test_a_shelf_that_was_never_counted_has_no_figure(shop):
    assert shop.believable is None


def test_a_theft_is_unknown_until_the_next_count(shop):
    shop.count("shelf", 10)
    shop.move(SHELF, THIEF, 4, told=0)
    before = shop.believable

    shop.count("shelf", 6)

    assert (before, shop.believable) == ((10, 10), (6, 6))


def test_a_late_count_is_placed_at_its_own_moment(shop):
    shop.move(SHELF, A_BAG, 3, told=3)
    seen_at = shop.clocks.now()
    shop.move(A_BAG, SHELF, 3, told=3)

    shop.count("shelf", 7, made_at=seen_at)

    assert shop.believable == (10, 10)


def test_a_mistyped_amount_in_a_bag_comes_off_a_tills_count(shop):
    shop.move(SHELF, A_BAG, 1, told=4)

    shop.count("unsold", 10)

    assert shop.believable == (6, 6)


def test_a_wrong_clock_leaves_the_order_of_a_move_and_a_dated_count_open(shop):
    shop.clocks.set_wrong(shop.depot, -HOUR)
    seen_at = shop.clocks.now()
    shop.move(SHELF, A_BAG, 3, told=3)

    shop.count("shelf", 10, made_at=seen_at)

    assert shop.believable == (7, 10)


def test_a_count_that_is_dated_in_the_future_does_not_outrank_a_later_one(shop):
    shop.clocks.set_wrong(shop.depot, 3 * HOUR)
    shop.count("shelf", 10)
    shop.clocks.set_wrong(shop.depot, 0)
    shop.move(SHELF, THIEF, 10, told=0)

    shop.count("shelf", 0, made_at=shop.clocks.now())

    assert shop.believable == (0, 0)
