"""Seeded faults under load. Afterwards, the books must match what the customers were told."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

from mallbots_cli import topology
from mallbots_cli.audit.command import books_of, examine
from mallbots_cli.waiting import wait_until
from tests.chaos import faults
from tests.chaos.visits import PATIENCE, PRICE, Visit

CROWDS, CROWD = 24, 10


@dataclass(frozen=True)
class Result:
    faults: list
    outcomes: Counter
    breaches: list

    @property
    def accepted(self):
        return self.outcomes.total() - self.outcomes["declined"] - self.outcomes["not played"]


def run(stack, mall, cards, *, seed, orders, fault_count, tell=print):
    chance, before = random.Random(seed), books_of(stack)()
    store, customers = mall.open_store(), [mall.customer() for _ in range(20)]
    # Two run out part of the way through, and one is not counted at all.
    stock = {
        mall.product(PRICE, count, store): count
        for count in [orders // 10] * 2 + [orders * 3] * 17 + [None]
    }
    visits = [Visit.planned(chance, customers, list(stock)) for _ in range(orders)]
    struck = []

    # Each fault comes with a new wave of orders, while the last wave is still under way.
    waves = [visits[n :: fault_count + 1] for n in range(fault_count + 1)]
    with ThreadPoolExecutor(CROWDS) as pool:
        crowds = _set_off(pool, waves[0], mall)
        for number, (fault, arguments) in enumerate(faults.plan(chance, fault_count)):
            wait_until(partial(_is_placed, waves[number]), 2 * PATIENCE)
            if any(visit.outcome == "left waiting" for visit in visits):
                break
            crowds += _set_off(pool, waves[number + 1], mall)
            if what := fault(stack, cards, *arguments):
                struck.append(what)
                tell(f"{sum(bool(visit.order) for visit in visits):>6,} orders in: {what}")
    for crowd in crowds:
        crowd.result()
    for name in set(faults.TARGETS):
        stack.wait_ready(name)
    cards.http.delete("/sandbox/faults")

    def disagreements():
        return list(_disagreements(visits, stock, before, books_of(stack)()))

    breaches = [] if wait_until(lambda: not disagreements(), PATIENCE) else disagreements()
    breaches += [fault for visit in visits for fault in visit.faults]
    breaches += [f"{b.subject} {b.detail}" for b in examine(books_of(stack), wait=60).breaches]
    for service in topology.WITH_DATABASE:
        letters = mall.admin.read(f"/ops/{service}/dead-letters")["items"]
        breaches += [f"{service} has a dead letter: {letter['error']}" for letter in letters]
    return Result(struck, _outcomes(visits), breaches)


def _set_off(pool, wave, mall):
    return [pool.submit(_play, wave[n : n + CROWD], mall) for n in range(0, len(wave), CROWD)]


def _play(crowd, mall):
    # A stage at a time, so that few requests have to ask twice.
    for stage in (Visit.place, Visit.pick, Visit.collect):
        for visit in [visit for visit in crowd if visit.outcome is None]:
            try:
                stage(visit, mall.counter)
            except TimeoutError as error:
                visit.outcome = "left waiting"
                visit.faults.append(str(error))
                return


def _is_placed(wave):
    return all(visit.order or visit.outcome for visit in wave)


def _outcomes(visits):
    return Counter(visit.outcome or "not played" for visit in visits)


def _disagreements(visits, stock, before, books):
    """What the audit cannot know, since it does not know what anyone was told."""
    accepted = {visit.order: visit for visit in visits if visit.order}
    for order in books.orders.keys() - before.orders.keys() - accepted.keys():
        yield f"order {order} is a double: nobody was told of it"
    kept, holding = Counter(), set()
    for hold in books.card_holds:
        kept[hold.payment_id] += hold.kept
        holding |= {hold.payment_id} if hold.is_holding else set()
    sold = Counter()
    for order, visit in accepted.items():
        status = books.orders[order].status if order in books.orders else "lost"
        if status != visit.outcome or books.is_in_a_saga(order):
            yield f"order {order} is {status}, or still in a saga, and should be {visit.outcome}"
        picked = visit.picked if visit.outcome == "completed" else {}
        sold.update(picked)
        if not kept[visit.hold] + visit.refunded == visit.charged == PRICE * sum(picked.values()):
            yield f"order {order} was charged {kept[visit.hold]} and invoiced {visit.charged}"
        if order not in books.notices or books.notices[order].pending:
            yield f"order {order} is over, but its emails have not all gone"
        if visit.hold in holding:
            yield f"order {order} is over, but its card is still held"
    for product, count in stock.items():
        if count is not None and (sold[product] > count or books.stock[product].reserved):
            yield f"product {product} sold {sold[product]} of {count}, or is still reserved"
