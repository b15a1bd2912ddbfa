"""The measurements of MallBots itself. Each returns one round's samples."""

import random
from collections.abc import Sequence
from functools import partial
from statistics import median

from benchmarks.figures import Samples
from benchmarks.load import Call
from benchmarks.mall import Mall
from benchmarks.statements import statements_during
from mallbots_cli import topology


def saturated(mall: Mall, orders: int, connections: int, lines: int = 2) -> Samples:
    return _rush(mall, _orders(mall, orders, lines), connections)


def saga_alone(mall: Mall, orders: int, connections: int) -> Samples:
    """A saturated round of only the work that a peer does too."""
    calls = _orders(mall, orders)
    with mall.followers_paused(calls), mall.meter.running() as usage:
        mall.send(calls, connections)
        completed_at = mall.await_sagas(calls)
    return {"orders a second": _rate(calls, completed_at), **usage.cpu_ms_each(orders)}


def same_product(mall: Mall, orders: int, connections: int) -> Samples:
    wanted, *others = mall.products
    baskets = [[wanted, random.choice(others)] for _ in range(orders)]
    return _rush(mall, mall.prepare(baskets), connections)


def one_at_a_time(mall: Mall, orders: int) -> Samples:
    completing, approving = [], []
    for order in _orders(mall, orders):
        mall.send([order], 1)
        [completed_at] = mall.finish([order])
        completing.append(completed_at - order.sent_at)
        approving.append(mall.approved_at(order) - order.sent_at)
    # Approval comes one step before the saga's end.
    return {"p50 ms": 1000 * median(completing), "p50 ms to approval": 1000 * median(approving)}


def burst(mall: Mall, size: int) -> Samples:
    """Every order sets off at the same moment, on a connection of its own."""
    orders = _orders(mall, size)
    with mall.meter.watching_memory() as readings:
        rush = _rush(mall, orders, size)
    return {
        **rush,
        "peak MB of the services": max(sum(r[s] for s in topology.SERVICES) for r in readings),
        "peak MB of the stack": max(sum(reading.values()) for reading in readings),
        "503s with Retry-After": sum(order.told_to_wait for order in orders),
        "time-outs": sum(order.timeouts for order in orders),
        "other failures": sum(order.other_failures for order in orders),
    }


def long_orders(mall: Mall, orders: int, lines: int) -> Samples:
    # Logging costs CPU, so statements are counted on orders of their own. Two messages may or may
    # not share a batch, so the lowest count is the steadiest.
    counted = _orders(mall, 3, lines)
    statements = min(statements_during(mall, partial(_rush, mall, [o], 1)) for o in counted)
    return {**saturated(mall, orders, 1, lines), "statements": statements}


def at_rest(mall: Mall, seconds: float) -> Samples:
    mall.settle()
    usage, resident = mall.meter.over(seconds), mall.meter.resident_mb()
    return {
        "cores": usage.cores,
        **{f"cores in {name}": s / usage.seconds for name, s in usage.cpu_seconds.items()},
        **{f"RSS MB in {service}": resident[service] for service in topology.SERVICES},
    }


def _orders(mall: Mall, count: int, lines: int = 2) -> list[Call]:
    return mall.prepare([random.sample(mall.products, lines) for _ in range(count)])


def _rush(mall: Mall, orders: Sequence[Call], connections: int) -> Samples:
    """The clock stops at the last saga. The meter runs on until search and the mail are done."""
    with mall.meter.running() as usage:
        mall.send(orders, connections)
        completed_at = mall.finish(orders)
    return {
        "orders a second": _rate(orders, completed_at),
        "orders a second, with search and mail": len(orders) / usage.seconds,
        **usage.cpu_ms_each(len(orders)),
    }


def _rate(orders: Sequence[Call], completed_at: Sequence[float]) -> float:
    return len(orders) / (max(completed_at) - min(order.sent_at for order in orders))
