"""The whole mall in one process."""

from collections import defaultdict
from contextlib import contextmanager

from tests.simulation import processor
from tests.simulation.broker import Broker
from tests.simulation.chance import Chance
from tests.simulation.host import Crash, Host
from tests.simulation.model import Model
from tests.simulation.network import Network
from tests.simulation.physical.moments import Clocks
from tests.simulation.scheduler import HOUR, MINUTE, Scheduler
from tests.simulation.story import Story

SWEEP = HOUR


class World:
    def __init__(self, seed, only, rush, month=False):
        # In a rush all the customers come within seconds, and consumers take whole batches.
        self.rush = rush
        self.scheduler = Scheduler()
        self.chance = Chance(seed, only, rush, month)
        self.story = Story(self.scheduler)
        self.clocks = Clocks(self)
        self.model = Model(self)
        self.reached = defaultdict(set)
        self.last_fault_at = -1
        self.hosts = {}
        self._watchers = defaultdict(list)

    def build(self, database_urls):
        draw = self.chance.stream("settings")
        settings = {
            "kafka_bootstrap": "unused",
            "oidc_issuer": "http://unused",
            "smtp_url": "smtp://unused",
            "stores_url": "http://stores",
            "stripe_url": "http://cards",
            "stripe_key": processor.KEY,
            "stripe_webhook_secret": processor.WEBHOOK_SECRET,
            "stripe_background_rate": 1e12,
            "stripe_sweep_interval": SWEEP,
            # Short, so that they run out while other things are still happening.
            "step_timeout": draw.choice([2, 30]),
            "saga_deadline": draw.choice([3, 20, *[HOUR] * 4]),
            "bot_lease": draw.choice([20, *[10 * MINUTE] * 2]),
            "picking_deadline": draw.choice([MINUTE, *[2 * HOUR] * 7]),
            "pickup_window": draw.choice([MINUTE, *[3 * HOUR] * 3]),
            "basket_ttl": HOUR,
            "public_url": "https://mall.example",
            "mall_legal_name": "Market Hall Ltd",
            "mall_address": "1 High Street",
            "mall_tax_number": "GB123",
            "mall_tax_rate": 2000,
        }
        if self.chance.is_a_good_day:
            settings |= {
                "saga_deadline": HOUR,
                "picking_deadline": 2 * HOUR,
                "pickup_window": 3 * HOUR,
            }
        for name, url in database_urls.items():
            self.hosts[name] = Host(self, name, settings | {"database_url": url})
        self.broker = Broker(self)
        self.network = Network(self)
        sends_webhooks = draw.random() < 0.6 or self.chance.is_a_day_of_races
        self.processor = processor.Processor(self, sends_webhooks=sends_webhooks)

    def close(self):
        self.scheduler.close()
        for host in self.hosts.values():
            host.service.database.engine.dispose()

    def fault(self, kind, where, what):
        if struck := self.chance.strikes(kind, where):
            self.last_fault_at = self.scheduler.now
            self.story.tell(f"FAULT, {kind}: {what}")
        return struck

    def pause(self, seconds):
        with self.outside():
            self.scheduler.sleep(seconds)

    @contextmanager
    def outside(self):
        """A service waits for the outside. Others run meanwhile, and its process may die."""
        lives = [(host, host.life) for host in self.scheduler.task.hosts]
        for host, _ in lives:
            if host.service.database.engine.pool.checkedout():
                raise AssertionError(f"{host.name} calls the outside with a transaction open")
        yield
        for host, life in lives:
            if host.life != life:
                raise Crash(host)

    def committing(self, connection):
        self.scheduler.task.hosts[-1].commit(connection)

    def observe(self, kind, data):
        """Each new message, at the moment that its sender commits."""
        if kind.startswith("reply."):
            self.reached["refusals"].add(data.get("reason"))
            return
        self.reached["statuses and other messages"].add(kind)
        self.model.see_message(kind, data)
        if id_ := data.get("id"):
            self.wake_watchers_of(id_)

    def wait_until(self, condition, *, about, seconds):
        """For a person who keeps an eye on an order or a hold. Returns whether it came true."""
        deadline = self.scheduler.now + seconds
        while not condition() and self.scheduler.now < deadline:
            self.scheduler.wait(self._watchers[about], deadline - self.scheduler.now + 0.001)
        return condition()

    def wake_watchers_of(self, id_):
        self.scheduler.wake(self._watchers[id_])

    def linger(self, shortest, longest):
        name = self.scheduler.task.next_name("pause")
        self.scheduler.sleep(self.chance.between(shortest, longest, name))

    def does(self, action):
        return self.chance.does(action, self.scheduler.task.next_name(action))

    def send_in(self, name, work, *arguments):
        """Someone else sets to work, side by side with the caller."""
        if self.chance.admits(name):
            self.scheduler.spawn(name, lambda: work(self, *arguments))

    def draw(self):
        return self.chance.stream(self.scheduler.task.next_name("draw"))
