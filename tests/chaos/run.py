"""Seeded faults under load. Afterwards, the books must match what the customers were told."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

from mallbots_cli import topology
from mallbots_cli.waiting import wait_until
from tests.chaos import faults, judge
from tests.chaos.dashboard import PATIENCE
from tests.chaos.links import relayed
from tests.chaos.visits import PRICE, Visit
from tests.drills.evidence import Evidence
from tests.support.auditing import audit_of, books_of

CROWDS, CROWD = 24, 10
# Few enough that nobody meets a limit on orders or on declined cards.
ORDERS_A_CUSTOMER = 20


@dataclass(frozen=True)
class Result:
    faults: list
    outcomes: Counter
    dashboard_acts: Counter
    breaches: list

    @property
    def accepted(self):
        return self.outcomes.total() - self.outcomes["declined"] - self.outcomes["not played"]


def run(stack, mall, cards, *, seed, orders, fault_count, meddling=0.08, tell=print):
    """`meddling` is the share of the orders whose payment is changed in the dashboard."""
    chance, before = random.Random(seed), books_of(stack)
    logs = {service: Evidence(stack).log_from_now(service) for service in topology.WITH_DATABASE}
    store, terms = mall.open_store(), {"commission_rate": 1250, "payout_account": "acct_chaos"}
    mall.admin.send("PATCH", f"/stores/{store}", terms).raise_for_status()
    # No sale settles during a run, so refunds and payouts need money of the mall's own.
    funds = {"amount": orders * PRICE * 20, "currency": "usd"}
    cards.http.post("/sandbox/balance", json=funds).raise_for_status()
    customers = [mall.customer() for _ in range(max(20, orders // ORDERS_A_CUSTOMER))]
    # Two run out part of the way through, and one is not counted at all.
    stock = {
        mall.product(PRICE, count, store): count
        for count in [orders // 10] * 2 + [orders * 3] * 17 + [None]
    }
    visits = [Visit.planned(chance, customers, list(stock), meddling) for _ in range(orders)]
    planned = faults.plan(chance, fault_count)
    stand_ins = chance.choices(faults.TARGETS, k=fault_count)

    def disagreements():
        books = books_of(stack)
        return [
            *judge.disagreements(visits, stock, before, books),
            *judge.unlisted(visits, mall),
            *judge.unpaid(store, books),
        ]

    # The judging is inside too: going direct again restarts services, which could hide a hang.
    with relayed(stack, faults.links_of(planned)) as links:
        scene = faults.Scene(stack, cards, links)
        struck = _play_through(
            scene, mall, store, visits, zip(planned, stand_ins, strict=True), tell
        )
        for name in set(faults.TARGETS):
            stack.wait_ready(name)
        cards.http.delete("/sandbox/faults")
        breaches = [] if wait_until(lambda: not disagreements(), PATIENCE) else disagreements()
        breaches += [f"{b.subject} {b.detail}" for b in audit_of(stack).breaches]
    breaches += [fault for visit in visits for fault in visit.faults]
    for service in topology.WITH_DATABASE:
        letters = mall.admin.read(f"/ops/{service}/dead-letters")["items"]
        breaches += [f"{service} has a dead letter: {letter['error']}" for letter in letters]
        # A later kill would have hidden it.
        if "loop died" in logs[service]():
            breaches.append(f"{service} failed its liveness probe")
    acts = Counter(visit.act for visit in visits if visit.has_acted)
    return Result(struck, _outcomes(visits), acts, breaches)


def _play_through(scene, mall, store, visits, planned, tell):
    """Each fault comes with a new wave of orders, while the last wave is still under way."""
    planned, struck = list(planned), []
    waves = [visits[n :: len(planned) + 1] for n in range(len(planned) + 1)]
    with ThreadPoolExecutor(CROWDS) as pool:

        def set_off(wave):
            crowds = [wave[n : n + CROWD] for n in range(0, len(wave), CROWD)]
            return [pool.submit(_play, crowd, mall, store, scene.cards) for crowd in crowds]

        playing = set_off(waves[0])
        for number, ((fault, arguments), stand_in) in enumerate(planned):
            wait_until(partial(_is_placed, waves[number]), 2 * PATIENCE)
            if any(visit.outcome == "left waiting" for visit in visits):
                break
            playing += set_off(waves[number + 1])
            # A fault that found no victim is made up for with a kill.
            struck.append(fault(scene, *arguments) or faults.kill(scene, stand_in))
            tell(f"{sum(bool(visit.order) for visit in visits):>6,} orders in: {struck[-1]}")
    for crowd in playing:
        crowd.result()
    return struck


def _play(crowd, mall, store, cards):
    try:
        # A stage at a time, so that few requests have to ask twice.
        for stage in (Visit.place, Visit.pick, Visit.collect):
            for visit in [visit for visit in crowd if visit.outcome is None]:
                stage(visit, mall.counter, cards)
        for visit in crowd:
            visit.close_early_dispute()
        visit.pay_the_store(mall.admin, store)
    except TimeoutError as error:
        visit.outcome = "left waiting"
        visit.faults.append(str(error))


def _is_placed(wave):
    return all(visit.order or visit.outcome for visit in wave)


def _outcomes(visits):
    return Counter(visit.outcome or "not played" for visit in visits)
