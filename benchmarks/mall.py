"""A real local stack, stocked and peopled, that takes orders and says when they are done."""

import random
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from copy import copy
from http import HTTPStatus
from pathlib import Path
from typing import Any

import psutil
import psycopg

from benchmarks import goods, load
from benchmarks.load import Call
from benchmarks.meter import Meter
from benchmarks.releases import TODAY, Release
from mallbots_cli import topology
from mallbots_cli.client import Client
from mallbots_cli.failure import Failure
from mallbots_cli.stack import Stack
from mallbots_cli.waiting import wait_until

_PATIENCE = 300
_SETUP_CONNECTIONS = 8
# They follow an order, but its saga waits for none of them. The peers have nothing like them.
_FOLLOWERS = ("search", "notifications", "ledger")

_SAGAS_ENDED = "SELECT count(finished_at) FROM sagas WHERE order_id = ANY(%s)"
_SAGAS_COMPLETED = """
    SELECT order_id, finished_at FROM sagas WHERE order_id = ANY(%s) AND status = 'completed'
"""
_APPROVED_AT = "SELECT recorded_at FROM order_events WHERE stream_id = %s AND type = 'approved'"
_FOUND = "SELECT count(*) FROM orders WHERE id = ANY(%s) AND status = 'approved'"
_MAILED = """
    SELECT count(*) FROM threads
    WHERE order_id = ANY(%s) AND channel = 'email' AND notices @> '[{"status": "sent"}]'
"""


class Mall:
    def __init__(
        self, release: Release, stack: Stack, databases: dict[str, psycopg.Connection[Any]]
    ) -> None:
        self.stack, self.url = stack, stack.url
        self.databases = databases
        self.products: list[str] = []
        # Their tokens.
        self.customers: list[str] = []
        self.draw = random.Random(0)
        self._release = release
        self._processes = _named_processes(release.pids(stack.home))
        self._order_urls = [self.url]
        self.meter = Meter(self._processes)

    def with_replicas(self, names: dict[int, str], ordering_url: str) -> "Mall":
        """The same mall, with these processes metered too, and one more way in for orders."""
        both = copy(self)
        both.meter, both._order_urls = Meter(self._processes | names), [self.url, ordering_url]
        return both

    def stock(self, products: int) -> None:
        admin = self.stack.token("benchmark", ["admin"])
        ids: dict[int, str] = {}
        stores = [goods.open_store(n, products, admin, ids) for n in range(goods.STORES)]
        load.converse([self.url], stores, 1)
        self.products = [ids[number] for number in range(products)]
        for service in ("ordering", "depot"):
            self.await_count(service, products, "SELECT count(*) FROM products")

    def register(self, customers: int) -> None:
        self.customers = [self.stack.token(f"customer-{n}") for n in range(customers)]
        people = [{"name": f"Customer {n}", "email": f"{n}@example.com"} for n in range(customers)]
        calls = [
            load.post("/customers", token, person, HTTPStatus.CREATED)
            for token, person in zip(self.customers, people, strict=True)
        ]
        load.send([self.url], calls, _SETUP_CONNECTIONS)
        self.await_count("notifications", customers, "SELECT count(*) FROM contacts")

    def prepare(self, baskets: Sequence[Sequence[str]]) -> list[Call]:
        """Make a card hold for each list of products, and return the orders, yet to be sent."""
        tokens = self.draw.choices(self.customers, k=len(baskets))
        holds = [
            card_hold(token, goods.PRICE * len(basket))
            for token, basket in zip(tokens, baskets, strict=True)
        ]
        load.send([self.url], holds, _SETUP_CONNECTIONS)
        orders = []
        for token, hold, basket in zip(tokens, holds, baskets, strict=True):
            items = [{"product_id": product, "quantity": 1} for product in basket]
            order = {"payment_id": hold.created_id, "items": items}
            orders.append(load.post("/orders", token, order, HTTPStatus.ACCEPTED))
        self.settle()
        return orders

    def send(self, orders: Sequence[Call], connections: int) -> None:
        load.send(self._order_urls, orders, connections)

    def finish(self, orders: Sequence[Call]) -> list[float]:
        """Wait for the sagas, search and the mail. Returns when each saga completed."""
        completed_at = self.await_sagas(orders)
        ids = [order.created_id for order in orders]
        self.await_count("search", len(ids), _FOUND, ids)
        self.await_count("notifications", len(ids), _MAILED, ids)
        return completed_at

    def await_sagas(self, orders: Sequence[Call]) -> list[float]:
        """Returns when each completed."""
        ids = [order.created_id for order in orders]
        self.await_count("cosec", len(ids), _SAGAS_ENDED, ids)
        completed = dict(self.databases["cosec"].execute(_SAGAS_COMPLETED, [ids]).fetchall())
        if rejected := len(ids) - len(completed):
            raise Failure(f"{rejected:,} of {len(ids):,} orders were rejected")
        return [completed[id_].timestamp() for id_ in ids]

    @contextmanager
    def followers_paused(self, orders: Sequence[Call]) -> Iterator[None]:
        """Suspends search, notifications and the ledger. They catch up with `orders` afterwards."""
        with ExitStack() as thawing:
            for service in _FOLLOWERS:
                thawing.enter_context(self.stack.frozen(service))
            yield
        self.finish(orders)
        with Client(self.url, self.stack.token("benchmark", ["admin"])) as api:
            if not wait_until(lambda: api.status("ledger").lag == 0, _PATIENCE):
                raise Failure(f"ledger did not catch up in {_PATIENCE} s")
        self.settle()

    def settle(self) -> None:
        """Give stray work, such as the JVMs' compiling, a few seconds to end."""
        wait_until(lambda: self.meter.over(0.3).cores < 0.5, 5)

    def approved_at(self, order: Call) -> float:
        [[at]] = self.databases["ordering"].execute(_APPROVED_AT, [order.created_id])
        return float(at.timestamp())

    def audit(self) -> bool:
        return self._release.passes_audit(self.stack.home)

    def await_count(self, service: str, wanted: int, query: str, *parameters: object) -> None:
        # No backing off: the wait is inside the measurement, where lateness would add idle CPU.
        deadline = time.monotonic() + _PATIENCE
        while self.databases[service].execute(query, parameters).fetchone() != (wanted,):
            if time.monotonic() > deadline:
                raise Failure(f"{service} did not catch up in {_PATIENCE} s")
            time.sleep(0.05)


def card_hold(token: str, amount: int) -> Call:
    card = {"amount": amount, "payment_method": "pm_card_visa"}
    return load.post("/payments", token, card, HTTPStatus.CREATED)


@contextmanager
def open_mall(
    home: Path, products: int, customers: int, release: Release = TODAY
) -> Iterator[Mall]:
    with ExitStack() as closing:
        stack = Stack(home)
        closing.callback(release.run, home, "down")
        release.run(home, "up")
        databases = {
            service: closing.enter_context(
                # The benchmark's own queries stay out of the count of statements.
                psycopg.connect(url, autocommit=True, options="-c log_statement=none")
            )
            for service, url in stack.databases.items()
        }
        mall = Mall(release, stack, databases)
        mall.stock(products)
        mall.register(customers)
        yield mall


def _named_processes(pids: dict[str, int]) -> dict[int, str]:
    apart = {*topology.SERVICES, "kafka", "connect", "ingress", "mail"}
    names = {pid: name for name, pid in pids.items() if name in apart}
    names |= {pid: "postgres" for name, pid in pids.items() if name.startswith("postgres-")}
    supervisor = psutil.Process(pids["kafka"]).ppid()
    return names | {supervisor: "the rest"}
