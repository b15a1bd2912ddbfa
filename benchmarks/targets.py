"""The targets, and how the figures stand against them."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median

from benchmarks.figures import Figures
from benchmarks.releases import PREVIOUS

SHORT, LONG = 67, 670
# How far "the same" and "flat" may drift, since no two runs are alike.
_SAME = 1.1
_RELATIONS = {"≥": operator.ge, "≤": operator.le}


@dataclass(frozen=True)
class Check:
    """The limit is on the ratio of `ours` to `other`, or on `ours` if there is no other.

    With `pairs`, which has that ratio for each round, it is on their median.
    """

    target: str
    measure: str
    ours: float
    other: float | None
    relation: str
    limit: float
    pairs: tuple[float, ...] = ()

    @property
    def ratio(self) -> float | None:
        if self.pairs:
            return median(self.pairs)
        return None if self.other is None else self.ours / self.other

    @property
    def met(self) -> bool:
        value = self.ours if self.ratio is None else self.ratio
        return bool(_RELATIONS[self.relation](value, self.limit))


def checks(figures: Figures) -> list[Check]:
    """Those for which the run has figures."""
    targets = (
        _previous_release,
        _peers,
        _product_search,
        _same_product,
        _burst,
        _search,
        _long_orders,
    )
    return [check for target in targets for check in target(figures)]


def _previous_release(figures: Figures) -> Iterator[Check]:
    for target, measure, ours, limit in [
        ("The whole journey", "CPU-ms an order", "journey: CPU-ms an order", 0.5),
        ("A visitor's home page", "CPU-ms a page", "home: CPU-ms a page", 0.25),
        ("At rest", "cores", "rest: cores", 0.6),
    ]:
        if ours in figures and (theirs := f"previous {ours}") in figures:
            yield _paired(figures, target, f"{measure}, to {PREVIOUS}", ours, theirs, "≤", limit)


def _peers(figures: Figures) -> Iterator[Check]:
    rate, credited, cpu = "orders a second", "orders a second, credited", "CPU-ms an order"
    alone, everything, approval = "The saga alone", "Everything on", "single: p50 ms to approval"
    for target, measure, ours, theirs, relation, limit in [
        (alone, "orders/s, to Restate", f"paused: {rate}", f"restate: {credited}", "≥", 2),
        (alone, "CPU-ms, to Restate", f"paused: {cpu}", f"restate: {cpu}", "≤", 0.45),
        (everything, "orders/s, to DBOS", f"saturated: {rate}", f"dbos: {credited}", "≥", 3),
        ("A lone order", "p50 ms to approval, to DBOS", approval, "dbos: p50 ms", "≤", 1.2),
    ]:
        if ours in figures and theirs in figures:
            yield _paired(figures, target, measure, ours, theirs, relation, limit)


def _product_search(figures: Figures) -> Iterator[Check]:
    target, small, large = "10x the products", "catalogue: small, ", "catalogue: large, "
    cases = [
        _paired(figures, target, f"ms, worst: {case}", large + case, small + case, "≤", 2)
        for case in figures.under(large)
    ]
    if cases:
        yield _worst(cases)


def _worst(cases: list[Check]) -> Check:
    return max(cases, key=lambda check: check.ratio or 0)


def _paired(
    figures: Figures, target: str, measure: str, ours: str, theirs: str, relation: str, limit: float
) -> Check:
    # A run that failed has half a round at its end.
    pairs = tuple(a / b for a, b in zip(figures.rounds[ours], figures.rounds[theirs], strict=False))
    return Check(target, measure, figures[ours], figures[theirs], relation, limit, pairs)


def _same_product(figures: Figures) -> Iterator[Check]:
    if "hot: orders a second" in figures:
        hot, spread = "hot: orders a second", "saturated: orders a second"
        yield _paired(figures, "Same product", "orders/s, to spread out", hot, spread, "≥", 0.8)


def _burst(figures: Figures) -> Iterator[Check]:
    usual, tenfold = figures.under("usual burst: "), figures.under("tenfold burst: ")
    if not tenfold:
        return
    target, cpu, rounds = "Tenfold burst", "CPU-ms an order", figures.rounds
    yield Check(target, f"{cpu}, to usual", tenfold[cpu], usual[cpu], "≤", _SAME)
    for peak in ("peak MB of the services", "peak MB of the stack"):
        # Not medians: a process keeps what it grew by, which would flatter every later round.
        highest, lowest = max(rounds[f"tenfold burst: {peak}"]), min(rounds[f"usual burst: {peak}"])
        yield Check(target, f"{peak}, to usual", highest, lowest, "≤", _SAME)
    waits = sum(rounds["tenfold burst: 503s with Retry-After"])
    failed = sum(rounds["tenfold burst: time-outs"] + rounds["tenfold burst: other failures"])
    yield Check(target, "503s with Retry-After, all rounds", waits, None, "≥", 1)
    yield Check(target, "time-outs and errors, all rounds", failed, None, "≤", 0)


def _search(figures: Figures) -> Iterator[Check]:
    small, large = figures.under("search: small, "), figures.under("search: large, ")
    for page in ("first page", "deep page"):
        cases = [
            Check("Search, 10x the orders", f"p95 ms, worst: {n}", large[n], small[n], "≤", 2)
            for n in large
            if n.endswith(page)
        ]
        if cases:
            yield _worst(cases)


def _long_orders(figures: Figures) -> Iterator[Check]:
    short, long = figures.under(f"{SHORT} lines: "), figures.under(f"{LONG} lines: ")
    if not long:
        return
    target, cpu = f"{LONG} lines", "CPU-ms an order"
    yield Check(target, f"{cpu}, to {SHORT} lines", long[cpu], short[cpu], "≤", 10)
    ours, theirs = f"{LONG} lines: statements", f"{SHORT} lines: statements"
    yield _paired(figures, target, f"SQL statements, to {SHORT} lines", ours, theirs, "≤", 1.2)
