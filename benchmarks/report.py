"""The tables that a run prints."""

import os
import platform
import re
from itertools import groupby
from pathlib import Path

import psutil
from rich import box
from rich.console import Console
from rich.table import Column, Table

from benchmarks.figures import Figures, Samples
from benchmarks.meter import CORES
from benchmarks.options import Options
from benchmarks.releases import PREVIOUS
from benchmarks.targets import checks

_READS = {
    "search": "Order search, p95 ms",
    "catalogue": "The catalogue, median ms",
    "ledger": "The ledger, median ms",
}


def show(figures: Figures, options: Options) -> None:
    console = Console(highlight=False, markup=False)
    if not console.is_terminal:
        console.width = 140
    tables = [_every_round(figures)] if options.details else []
    tables += [_reads(figures, part, title) for part, title in _READS.items()]
    tables += [_components(_of_the_saga(figures)), _components(_of_both_releases(figures))]
    tables += [_contenders(figures), _targets(figures)]
    for table in tables:
        if table.rows:
            console.print(table, "")
    for peer in ("restate", "dbos", "temporal"):
        if idle := figures.under(f"{peer}: ").get("cores of our idle stack"):
            console.print(
                f"Our idle stack took {idle:.2f} cores while {peer} ran. "
                "The targets credit its rate with that share of the machine."
            )
    console.print(f"Medians of {options.rounds} rounds on {_hardware()}")
    changed = options.model_dump(mode="json", exclude_defaults=True, exclude={"details", "only"})
    changed |= {name: "set" for name in os.environ if name.startswith(("MALLBOTS_", "OTEL_"))}
    if changed:
        console.print(f"Not the defaults: {', '.join(f'{k} {v}' for k, v in changed.items())}")


def _targets(figures: Figures) -> Table:
    table = _table(
        ["Target", "Measure"], ["Ours", "Other", "Ratio", "Its rounds", "Wanted", "Verdict"]
    )
    for target, group in groupby(checks(figures), key=lambda check: check.target):
        for row, check in enumerate(group):
            table.add_row(
                "" if row else target,
                check.measure,
                *map(_number, [check.ours, check.other, check.ratio]),
                f"{min(check.pairs):.2f} to {max(check.pairs):.2f}" if check.pairs else "",
                f"{check.relation} {check.limit:g}{'' if check.other is None else 'x'}",
                "met" if check.met else "MISSED",
                style=None if check.met else "red",
            )
    return table


def _contenders(figures: Figures) -> Table:
    measures = ["orders a second", "CPU-ms an order", "p50 ms", "p50 ms to approval"]
    table = _table(["As measured"], measures)
    for name, medians in {
        "MallBots": figures.under("saturated: ") | figures.under("single: "),
        "MallBots, without search, mail and the ledger": figures.under("paused: "),
        "MallBots, from the basket to the receipt": figures.under("journey: "),
        f"Release {PREVIOUS}, from the basket to the receipt": figures.under("previous journey: "),
        "MallBots, just before it is doubled": figures.under("one replica: "),
        "MallBots, with two replicas of each": figures.under("two replicas: "),
        "Restate": figures.under("restate: "),
        "DBOS transactions": figures.under("dbos: "),
        "Temporal activities, on its SQLite server": figures.under("temporal: "),
    }.items():
        if medians:
            table.add_row(name, *(_number(medians.get(measure)) for measure in measures))
    return table


def _of_the_saga(figures: Figures) -> dict[str, Samples]:
    return {
        "CPU-ms an order, saturated": figures.under("saturated: CPU-ms in "),
        "The saga alone": figures.under("paused: CPU-ms in "),
        "Two replicas": figures.under("two replicas: CPU-ms in "),
    }


def _of_both_releases(figures: Figures) -> dict[str, Samples]:
    columns: dict[str, Samples] = {}
    for title, prefix in {
        "CPU-ms a journey": "journey: CPU-ms in ",
        "A home page": "home: CPU-ms in ",
        "Cores at rest": "rest: cores in ",
        "RSS MB": "rest: RSS MB in ",
    }.items():
        columns[title] = figures.under(prefix)
        columns[f"{title}\nin {PREVIOUS}"] = figures.under(f"previous {prefix}")
    return columns


def _components(columns: dict[str, Samples]) -> Table:
    columns = {title: medians for title, medians in columns.items() if medians}
    table = _table(["Component"], list(columns))
    first = next(iter(columns.values()), {})
    for name in sorted(first, key=first.__getitem__, reverse=True):
        table.add_row(name, *(_number(medians.get(name)) for medians in columns.values()))
    return table


def _reads(figures: Figures, part: str, title: str) -> Table:
    table = _table([title], ["A tenth of the rows", "All", "Ratio"])
    large = figures.under(f"{part}: large, ")
    for name, small in figures.under(f"{part}: small, ").items():
        table.add_row(name, *map(_number, [small, large[name], large[name] / small]))
    return table


def _every_round(figures: Figures) -> Table:
    table = _table(["Figure"], ["Median", "Rounds"])
    for name, samples in figures.rounds.items():
        table.add_row(name, _number(figures[name]), "  ".join(map(_number, samples)))
    return table


def _table(words: list[str], numbers: list[str]) -> Table:
    return Table(
        *words,
        *(Column(title, justify="right") for title in numbers),
        box=box.SIMPLE_HEAD,
        show_edge=False,
    )


def _number(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if value >= 100 else f"{round(value, 3):.3g}"


def _hardware() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"{CORES} cores of {model[1] if model else platform.machine()}, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, {platform.system()}, "
        f"Python {platform.python_version()}"
    )
