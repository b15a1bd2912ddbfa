"""Random people move real units about, and depot's figures must match what is there."""

from dataclasses import dataclass
from itertools import count
from random import Random

import pytest


@dataclass
class Order:
    id: str
    wanted: int
    stage: str = "open"
    # In its trolley, in its bag, or at home.
    has: int = 0
    is_marked: bool = False
    taken_off: int = 0
    returned: int = 0


class World:
    """One product. It knows nothing of movements: it only keeps each unit somewhere."""

    def __init__(self, shop, product, chance):
        self.shop, self.product, self.chance = shop, product, chance
        self.shelf, self.orders, self.unsent_counts = 12, [], []
        self.counted_at, self.stolen_at = None, shop.now()
        self.numbers = count()
        shop.add(product)

    def held(self, *stages):
        return sum(order.has for order in self.orders if order.stage in stages)

    @property
    def needed(self):
        waiting = [order for order in self.orders if order.stage == "open" and not order.is_marked]
        return sum(order.wanted for order in waiting)

    @property
    def is_known(self):
        """Whether depot has had a count from after the last theft."""
        return self.counted_at is not None and self.counted_at > self.stolen_at

    def some(self, stage):
        orders = [order for order in self.orders if order.stage == stage]
        return self.chance.choice(orders) if orders else None

    def order(self):
        order = Order(f"{self.product}-{next(self.numbers)}", self.chance.randint(1, 4))
        is_accepted = self.shop.order(order.id, **{self.product: order.wanted})
        if self.is_known:
            assert is_accepted == (order.wanted <= self.shelf - self.needed)
        if is_accepted:
            self.orders.append(order)

    def pick(self):
        if (order := self.some("open")) and not order.is_marked:
            order.has, order.is_marked = min(order.wanted, self.shelf), True
            self.shelf -= order.has
            self.shop.mark(self.product, order.has, order.id)
        elif order:
            order.stage = "bagged"
            self.shop.finish(order.id)

    def collect(self):
        if order := self.some("bagged"):
            order.stage = "collected"
            self.shop.collect(order.id)

    def cancel(self):
        if order := self.some(self.chance.choice(["open", "bagged"])):
            self.put_back(order, order.has)
            order.stage = "cancelled"
            self.shop.cancel(order.id)

    def take_off(self):
        if (order := self.some("bagged")) and order.has:
            self.put_back(order, 1)
            order.taken_off += 1
            self.shop.take_off(self.product, order.taken_off, order.id)

    def bring_back(self):
        if (order := self.some("collected")) and order.has:
            order.has, order.returned, self.shelf = (
                order.has - 1,
                order.returned + 1,
                self.shelf + 1,
            )
            self.shop.bring_back(self.product, order.returned, order.id)

    def put_back(self, order, units):
        order.has -= units
        self.shelf += 0 if self.product.startswith("milk") else units

    def deliver(self):
        if self.counted_at:
            self.shelf += 5
            self.shop.adjust(self.product, 5)

    def steal(self):
        if self.shelf and self.chance.random() < 0.3:
            self.shelf, self.stolen_at = self.shelf - 1, self.shop.now()

    def count(self):
        figures = {"shelf": self.shelf, "unsold": self.shelf + self.held("open", "bagged")}
        basis = self.chance.choice(list(figures))
        self.unsent_counts.append((figures[basis], basis, self.shop.now()))

    def send_a_count(self):
        if self.unsent_counts:
            figure, basis, at = self.chance.choice(self.unsent_counts)
            self.shop.count(self.product, figure, by=basis, as_of=at)
            self.counted_at = max(at, self.counted_at or at)


@pytest.mark.parametrize(("seed", "product"), [(1, "rice"), (2, "rice"), (3, "milk"), (4, "milk")])
def test_the_figures_are_true_whenever_depot_has_been_told_enough(shop, seed, product):
    chance = Random(seed)
    world, compared = World(shop, product, chance), 0
    steps = [world.order, world.pick, world.send_a_count] * 2 + [world.pick, world.collect]
    steps += [world.cancel, world.take_off, world.bring_back, world.deliver, world.steal]
    world.order()
    world.pick()
    world.count()
    for _ in range(120):
        chance.choice([*steps, world.count])()
        if world.is_known:
            in_trolleys = world.held("open")
            assert shop.figures(product) == (world.shelf + in_trolleys, world.needed + in_trolleys)
            compared += 1

    assert compared > 20
