"""A real local stack, stocked and peopled, that takes orders and says when they are done."""

import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from copy import copy
from http import HTTPStatus
from pathlib import Path
from typing import Any

import psutil
import psycopg

from benchmarks import load
from benchmarks.load import Call
from benchmarks.meter import Meter
from mallbots_cli import topology
from mallbots_cli.client import Client
from mallbots_cli.failure import Failure
from mallbots_cli.stack import Stack
from mallbots_cli.waiting import wait_until

_STORES = 20
PRICE = 500
_PATIENCE = 300
_SETUP_CONNECTIONS = 8

# What PUT /stock does, which would take a minute for 10,000 products. The audit checks the result.
_COUNT_STOCK = """
    WITH counted AS (
        UPDATE stock SET shelf = 1000000, total_counted = 1000000, version = 1,
                         counted_at = now(), counted_since = now(), moved_at = now()
        RETURNING id, shelf
    )
    INSERT INTO stock_movements
        (id, stock_id, product_id, at, kind, quantity, basis, made_by, reason, made_at, delta)
    SELECT uuidv7(), id, id, now(), 'counted', shelf, 'on_hand',
           'benchmark', 'counted', now(), shelf
    FROM counted
"""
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
    def __init__(self, stack: Stack, databases: dict[str, psycopg.Connection[Any]]) -> None:
        self.stack = stack
        self.databases = databases
        self.meter = _meter_of(stack, {})
        self.products: list[str] = []
        self._url = stack.url
        self._tokens: list[str] = []
        self._order_urls = [stack.url]

    def with_replicas(self, names: dict[int, str], ordering_url: str) -> "Mall":
        """The same mall, with these processes metered too, and one more way in for orders."""
        both = copy(self)
        both.meter, both._order_urls = _meter_of(self.stack, names), [self._url, ordering_url]
        return both

    def stock(self, products: int) -> None:
        with Client(self._url, self.stack.token("benchmark", ["admin"])) as api:
            for number in range(_STORES):
                store = api.create_store(f"Store {number}", "Level 1")
                rows = [f"{n},Product {n},{PRICE / 100:.2f}" for n in range(products)]
                sheet = "\n".join(["sku,name,price", *rows[number::_STORES]])
                imported = api.import_products(store.id, sheet.encode(), "utf-8")
                self.products += [row.product_id for row in imported.rows if row.product_id]
        for service in ("ordering", "depot"):
            self.await_count(service, products, "SELECT count(*) FROM products")
        self.databases["depot"].execute(_COUNT_STOCK)

    def register(self, customers: int) -> None:
        self._tokens = [self.stack.token(f"customer-{n}") for n in range(customers)]
        people = [{"name": f"Customer {n}", "email": f"{n}@example.com"} for n in range(customers)]
        calls = [
            load.post("/customers", token, person, HTTPStatus.CREATED)
            for token, person in zip(self._tokens, people, strict=True)
        ]
        load.send([self._url], calls, _SETUP_CONNECTIONS)
        self.await_count("notifications", customers, "SELECT count(*) FROM contacts")

    def prepare(self, baskets: Sequence[Sequence[str]]) -> list[Call]:
        """Make a card hold for each list of products, and return the orders, yet to be sent."""
        tokens = random.choices(self._tokens, k=len(baskets))
        cards = [{"amount": PRICE * len(b), "payment_method": "pm_card_visa"} for b in baskets]
        holds = [
            load.post("/payments", token, card, HTTPStatus.CREATED)
            for token, card in zip(tokens, cards, strict=True)
        ]
        load.send([self._url], holds, _SETUP_CONNECTIONS)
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
        ids = [order.created_id for order in orders]
        self.await_count("cosec", len(ids), _SAGAS_ENDED, ids)
        completed = dict(self.databases["cosec"].execute(_SAGAS_COMPLETED, [ids]).fetchall())
        if rejected := len(ids) - len(completed):
            raise Failure(f"{rejected:,} of {len(ids):,} orders were rejected")
        self.await_count("search", len(ids), _FOUND, ids)
        self.await_count("notifications", len(ids), _MAILED, ids)
        return [completed[id_].timestamp() for id_ in ids]

    def settle(self) -> None:
        """Give stray work, such as the JVMs' compiling, a few seconds to end."""
        wait_until(lambda: self.meter.over(0.3).cores < 0.5, 5)

    def approved_at(self, order: Call) -> float:
        [[at]] = self.databases["ordering"].execute(_APPROVED_AT, [order.created_id])
        return float(at.timestamp())

    def audit(self) -> bool:
        command = [sys.executable, "-m", "mallbots_cli", "audit"]
        environment = os.environ | {"MALLBOTS_HOME": str(self.stack.home)}
        return subprocess.run(command, env=environment).returncode == 0

    def await_count(self, service: str, wanted: int, query: str, *parameters: object) -> None:
        # No backing off: the wait is inside the measurement, where lateness would add idle CPU.
        deadline = time.monotonic() + _PATIENCE
        while self.databases[service].execute(query, parameters).fetchone() != (wanted,):
            if time.monotonic() > deadline:
                raise Failure(f"{service} did not catch up in {_PATIENCE} s")
            time.sleep(0.05)


@contextmanager
def open_mall(home: Path, products: int, customers: int) -> Iterator[Mall]:
    with ExitStack() as closing:
        stack = Stack(home)
        closing.callback(stack.down)
        stack.up()
        databases = {
            service: closing.enter_context(
                # The benchmark's own queries stay out of the count of statements.
                psycopg.connect(url, autocommit=True, options="-c log_statement=none")
            )
            for service, url in stack.databases.items()
        }
        mall = Mall(stack, databases)
        mall.stock(products)
        mall.register(customers)
        yield mall


def _meter_of(stack: Stack, others: dict[int, str]) -> Meter:
    pids = {name: state["pid"] for name, state in stack.status()["components"].items()}
    apart = {*topology.SERVICES, "kafka", "connect", "ingress", "mail"}
    names = {pid: name for name, pid in pids.items() if name in apart}
    names |= {pid: "postgres" for name, pid in pids.items() if name.startswith("postgres-")}
    supervisor = psutil.Process(pids["kafka"]).ppid()
    return Meter(names | others | {supervisor: "the rest"})
