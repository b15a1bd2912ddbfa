"""One run: a day's trading under faults, then calm until everything has ended, then the verdict."""

from collections import Counter
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial

from tests.simulation import seams
from tests.simulation.coverage import saga_transitions
from tests.simulation.judge.verdict import audit, judge
from tests.simulation.month import DAYS, judge_month, trade_for_a_month
from tests.simulation.people import merchants, operators, shoppers
from tests.simulation.scheduler import DAY, HOUR
from tests.simulation.story import Breach, carrying_on, require
from tests.simulation.world import SWEEP, World

VISITS = 25
_MOST_STEPS_A_VISIT = 10_000
# These timers never end, but for an erasure's, which announces it again a week later.
_ENDLESS = {"sweeps", "balance_sweeps", "calendars", "invoicings", "customers"}


@dataclass(frozen=True)
class Result:
    seed: int
    rule: str | None
    breach: str | None
    # With `every_rule`, the first breach of each rule that was broken.
    breaches: list
    orders: int
    at_the_counter: int
    endings: Counter
    faults: Counter
    reached: dict
    took_part: list
    story: list
    digest: str


def run(databases, seed, visits=VISITS, only=None, rush=False, every_rule=False, month=False):
    databases.reset()
    world, breaches = World(seed, only, rush, month), {}

    def note(breach):
        breaches.setdefault(breach.rule, breach)
        world.story.tell(f"BREACH, {breach}")

    with seams.in_place(world), carrying_on(note) if every_rule else nullcontext():
        try:
            world.build(databases.urls)
            day = world.scheduler.spawn(
                "day", partial(_month if month else _day, world, visits, databases.urls)
            )
            world.scheduler.run(
                until=day, most_steps=visits * (DAYS if month else 1) * _MOST_STEPS_A_VISIT
            )
        except Breach as found:
            breaches.setdefault(found.rule, found)
        except Exception as error:
            # In a service this would have ended a loop, and failed the liveness probe.
            error.add_note(f"In seed {seed}.")
            raise
        finally:
            world.close()
    chance, story = world.chance, world.story
    breach, orders = next(iter(breaches.values()), None), world.model.orders.values()
    return Result(
        seed=seed,
        rule=breach and breach.rule,
        breach=breach and story.in_words(str(breach)),
        breaches=[story.in_words(str(each)) for each in breaches.values()],
        orders=len(orders),
        at_the_counter=sum("ready" in order.history for order in orders),
        endings=Counter(order.status for order in orders),
        faults=+chance.struck,
        reached={**world.reached, "faults": set(+chance.struck), "actions": set(+chance.done)},
        took_part=chance.took_part,
        story=story.lines,
        digest=story.digest,
    )


def _day(world, visits, database_urls):
    scheduler, chance = world.scheduler, world.chance
    with chance.calm():
        operators.set_up_stripe(world, top_up=10**6)
        merchants.open_stores(world, visits)
        operators.set_schedule(world)
    for host in world.hosts.values():
        host.boot()
    pace = chance.stream("pace").choice([0.003, 0.03] if world.rush else [0.3, 3, 60])
    for number in range(1, visits + 1):
        world.send_in(f"visit {number}", shoppers.visit, f"customer{number}")
        if not world.rush or number % 10 == 0:
            world.send_in(f"merchant {number}", merchants.keep_shop)
            scheduler.spawn(f"trouble {number}", partial(operators.trouble, world))
        scheduler.sleep(chance.between(pace / 20, pace * 2, f"pace {number}"))
    scheduler.sleep(HOUR)
    with chance.calm():
        world.story.tell("the faults stop")
        _let_everything_end(world)
        judge(world, database_urls)
        world.reached["saga transitions"] = saga_transitions(database_urls["cosec"])
        if not world.rush:
            world.story.tell("a year later, all that is old is pruned")
            for host in world.hosts.values():
                host.prune(365 * DAY)
            audit(database_urls)


def _month(world, visits, database_urls):
    trade_for_a_month(world, visits)
    with world.chance.calm():
        _let_everything_end(world)
        judge(world, database_urls)
        judge_month(world)


def _let_everything_end(world):
    scheduler, quiet = world.scheduler, 0
    deadline = scheduler.now + 3 * DAY
    while quiet < 2:
        scheduler.sleep(SWEEP + 60)
        timers = {table for host in world.hosts.values() for table in host.due} - _ENDLESS
        busy = [task.name for task in scheduler.tasks if task is not scheduler.task]
        quiet = 0 if timers or busy else quiet + 1
        require(scheduler.now < deadline, "everything ends", f"{sorted(timers)} {busy[:3]}")
