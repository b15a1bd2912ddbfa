"""The order of a run. It exits with 1 if the audit fails, but not for a missed target."""

import resource
import shutil
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import ValidationError
from pydantic_settings import CliApp

from benchmarks import alone, books, catalogue, history, journey, ours, replicas, report, search
from benchmarks.figures import Figures, Samples
from benchmarks.mall import Mall, open_mall
from benchmarks.options import Options, Part
from benchmarks.peers import rounds as peers
from benchmarks.targets import LONG, SHORT
from mallbots_chassis.local.progress import step
from mallbots_cli.failure import Failure

Round = dict[str, Callable[[], Samples]]

# Workers, and sagas at once in each.
_SWEEPS = {
    Part.DBOS: (peers.dbos, [(1, 4), (2, 2), (2, 8), (4, 2)]),
    Part.TEMPORAL: (peers.temporal, [(1, 4), (1, 16), (2, 8)]),
}


def main() -> None:
    # The stack is a daemon, so it must be taken down however the run is ended.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # A burst opens a socket for each order, and the usual allowance is 1,024.
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    try:
        with TemporaryDirectory(prefix="mallbots-bench-") as folder:
            run(CliApp.run(Options), Path(folder))
    except (Failure, ValidationError) as failure:
        sys.exit(f"bench: {failure}")


def run(options: Options, folder: Path) -> None:
    figures, audited = Figures(), True
    try:
        # First and alone, so that their fills disturb no other figure and the audit comes last.
        _measure_reads(options, folder / "reads", figures)
        if options.only - {Part.SEARCH, Part.CATALOGUE, Part.LEDGER}:
            with open_mall(folder / "mall", options.products, options.customers) as mall:
                with step("Warming up"):
                    ours.saturated(mall, options.warm_up, options.connections)
                options = _with_the_best_settings(mall, options)
                _repeat(_round(mall, options), options.rounds, figures)
                if Part.REPLICAS in options.only:
                    _repeat(_one_and_two_replicas(mall, options), 1, figures)
                audited = mall.audit()
    except Failure:
        print("The run failed. These are its figures so far.")
        raise
    finally:
        report.show(figures, options)
    if not audited:
        raise Failure("the audit failed, so these figures do not count")


def _measure_reads(options: Options, folder: Path, figures: Figures) -> None:
    orders = partial(search.latencies, count=options.searches)
    products, sales = (partial(alone.medians, reads=each.READS) for each in (catalogue, books))
    for part, service, fill, rows, measure in [
        (Part.SEARCH, "search", history.fill, options.search_orders, orders),
        (Part.CATALOGUE, "stores", catalogue.fill, options.catalogue_products, products),
        (Part.LEDGER, "ledger", books.fill, options.ledger_sales, sales),
    ]:
        if part not in options.only:
            continue
        with ExitStack() as closing:
            with step(f"Giving {service} {rows:,} rows"):
                sizes = closing.enter_context(alone.at_two_sizes(service, folder, fill, rows))
            _repeat({part: partial(measure, sizes)}, options.rounds, figures)
        shutil.rmtree(folder)  # Or the kernel would be writing it to disk during the next rounds.


def _with_the_best_settings(mall: Mall, options: Options) -> Options:
    for part, (measure, settings) in _SWEEPS.items():
        names = f"{part}_workers", f"{part}_concurrency"
        if part in options.only and options.sweep and options.model_fields_set.isdisjoint(names):
            with step(f"Finding the best setting for {part}"):
                loads = {s: peers.Load(*s, options.peer_seconds / 2) for s in settings}
                rates = {s: measure(loads[s], mall.meter)["orders a second"] for s in settings}
            print(", ".join(f"{w} x {n}: {rate:.1f}/s" for (w, n), rate in rates.items()))
            best = max(rates, key=rates.__getitem__)
            options = options.model_copy(update=dict(zip(names, best, strict=True)))
    return options


def _round(mall: Mall, options: Options) -> Round:
    rush = mall, options.orders, options.connections
    spread_out: Round = {"saturated": partial(ours.saturated, *rush)}
    dbos = peers.Load(options.dbos_workers, options.dbos_concurrency, options.peer_seconds)
    temporal = peers.Load(
        options.temporal_workers, options.temporal_concurrency, options.peer_seconds
    )
    parts: dict[Part, Round] = {
        Part.SATURATED: spread_out,
        # Straight after ours, so that both of a pair meet the machine in one mood.
        Part.DBOS: {"dbos": partial(peers.dbos, dbos, mall.meter)},
        Part.SINGLE: {"single": partial(ours.one_at_a_time, mall, options.singles)},
        Part.HOT: spread_out | {"hot": partial(ours.same_product, *rush)},
        Part.JOURNEY: {"journey": partial(journey.whole_journeys, mall, options.journeys)},
        Part.BURST: {
            "usual burst": partial(ours.burst, mall, options.burst),
            "tenfold burst": partial(ours.burst, mall, 10 * options.burst),
        },
        # As many lines in all, so that the stack's idle CPU weighs about the same on both.
        Part.LINES: {
            f"{SHORT} lines": partial(ours.long_orders, mall, 10 * options.long_orders, SHORT),
            f"{LONG} lines": partial(ours.long_orders, mall, options.long_orders, LONG),
        },
        Part.REST: {"rest": partial(ours.at_rest, mall, options.rest_seconds)},
        Part.TEMPORAL: {"temporal": partial(peers.temporal, temporal, mall.meter)},
    }
    chosen = [measures for part, measures in parts.items() if part in options.only]
    return {subject: measure for measures in chosen for subject, measure in measures.items()}


def _one_and_two_replicas(mall: Mall, options: Options) -> Round:
    """Only once, since it starts ten processes."""
    rush = mall, options.orders, options.connections
    return {
        "one replica": partial(ours.saturated, *rush),
        "two replicas": partial(replicas.doubled, *rush),
    }


def _repeat(measures: Round, rounds: int, figures: Figures) -> None:
    for number in range(1, rounds + 1):
        for subject, measure in measures.items():
            with step(f"Round {number} of {rounds}: {subject}"):
                figures.add(subject, measure())


if __name__ == "__main__":
    main()
