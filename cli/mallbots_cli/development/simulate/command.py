"""mallbots simulate"""

import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import ceil
from queue import SimpleQueue
from random import Random
from threading import Event, Thread
from typing import Annotated

import typer

from mallbots_cli.client import Client
from mallbots_cli.development.showroom import open_showroom
from mallbots_cli.development.simulate.people import Purchase, pick_one
from mallbots_cli.failure import Failure
from mallbots_cli.stack import Stack

_SHOPPERS, _BOTS, _PATIENCE = 12, 2, 5
_ON_HAND = 10_000
_ENDS = ("completed", "rejected", "cancelled")


def simulate(
    rate: Annotated[float, typer.Option(min=0.01, max=20, help="Orders a second, at most.")] = 1,
    seconds: Annotated[float | None, typer.Option(min=1, help="Default: until Ctrl-C.")] = None,
    seed: Annotated[int | None, typer.Option(help="Fixes what is bought.")] = None,
) -> None:
    """Keep the local mall busy with shoppers and picker bots. Starts the stack if it is down."""
    stack = Stack.from_environment()
    if not stack.running:
        stack.up()
    # The crowd grows with the rate, so that each shopper stays far below a customer's limits.
    crowd = Crowd(stack, Random(seed), shoppers=ceil(_SHOPPERS * max(1, rate)))
    print(f"Watch {stack.url}/ops as admin, and try `mallbots stop depot`. Ctrl-C ends this.")
    work = [partial(crowd.shop, rate), crowd.collect]
    work += [partial(crowd.pick, f"bot-{number + 1}") for number in range(_BOTS)]
    stopping, ends_at = Event(), time.monotonic() + (seconds or float("inf"))
    threads = [Thread(target=_repeat, args=(step, stopping), daemon=True) for step in work]
    for thread in threads:
        thread.start()
    with suppress(KeyboardInterrupt):
        while (left := ends_at - time.monotonic()) > 0:
            time.sleep(min(left, 5))
            print(crowd.tally(), flush=True)
    stopping.set()
    for thread in threads:
        thread.join(_PATIENCE)


class Crowd:
    """Each step returns how many seconds to wait before the next."""

    def __init__(self, stack: Stack, chance: Random, shoppers: int = _SHOPPERS) -> None:
        def client(subject: str, *roles: str) -> Client:
            return Client(stack.url, stack.token(subject, roles), _PATIENCE)

        self._chance, self._pickers_luck = chance, Random(chance.random())
        self._products = _open_stores(client("simulate", "admin"))
        self._staff = client("simulate", "staff")
        self._shoppers = [client(f"shopper-{number + 1}") for number in range(shoppers)]
        for number, shopper in enumerate(self._shoppers, 1):
            shopper.register_customer(f"Shopper {number}", f"shopper-{number}@example.com")
        self._open: SimpleQueue[Purchase] = SimpleQueue()
        self._statuses: dict[str, str] = {}

    def shop(self, rate: float) -> float:
        shopper, began = self._chance.choice(self._shoppers), time.monotonic()
        if purchase := Purchase.make(shopper, self._products, self._chance):
            self._statuses[purchase.order_id] = "pending"
            self._open.put(purchase)
        return self._chance.expovariate(rate) - (time.monotonic() - began)

    def collect(self) -> float:
        for _ in range(self._open.qsize()):
            purchase = self._open.get()
            try:
                self._statuses[purchase.order_id] = purchase.advance(self._staff)
            finally:
                if self._statuses[purchase.order_id] not in _ENDS:
                    self._open.put(purchase)
        return 1

    def pick(self, bot: str) -> float:
        return 0 if pick_one(self._staff, bot, self._pickers_luck) else 2

    def tally(self) -> str:
        counts = Counter(list(self._statuses.values()))
        return "  ".join(f"{counts[s]:>4} {s}" for s in ("pending", "approved", "ready", *_ENDS))


def _open_stores(admin: Client) -> list[str]:
    """Returns the products' ids. A second run finds the same stores, and restocks them."""
    products = [product for product, count in open_showroom(admin).items() if count]
    for product in products:
        admin.set_stock(product, _ON_HAND)
    return products


def _repeat(step: Callable[[], float], stopping: Event) -> None:
    pause, complaint = 0.0, ""
    while not stopping.wait(pause):
        try:
            pause, complaint = step(), ""
        except Failure as failure:
            if str(failure) != complaint:
                print(complaint := str(failure), file=sys.stderr)
            pause = 1
