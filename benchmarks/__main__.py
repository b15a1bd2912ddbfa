"""The order of a run. It exits with 1 if the audit fails, but not for a missed target."""

import resource
import shutil
import signal
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import ValidationError
from pydantic_settings import CliApp

from benchmarks import (
    alone,
    books,
    catalogue,
    history,
    home_page,
    journey,
    ours,
    releases,
    replicas,
    report,
    search,
)
from benchmarks.figures import Figures, Round
from benchmarks.mall import Mall, open_mall
from benchmarks.options import Options, Part
from benchmarks.peers import restate_round
from benchmarks.peers import rounds as peers
from benchmarks.releases import PREVIOUS, TODAY, Release
from benchmarks.targets import LONG, SHORT
from mallbots_chassis.local.progress import step
from mallbots_cli.failure import Failure

_READS = {Part.SEARCH, Part.CATALOGUE, Part.LEDGER}
_OF_BOTH_RELEASES = {Part.JOURNEY, Part.HOME, Part.REST}
_PEERS = {
    Part.RESTATE: restate_round.restate,
    Part.DBOS: peers.dbos,
    Part.TEMPORAL: peers.temporal,
}
# Workers, and sagas at once for each.
_SWEEPS = {
    Part.RESTATE: [(1, 16), (1, 64), (2, 32), (2, 64)],
    Part.DBOS: [(1, 4), (2, 2), (2, 8), (4, 2)],
    Part.TEMPORAL: [(1, 4), (1, 16), (2, 8)],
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
    if Part.PREVIOUS in options.only and not options.only & _OF_BOTH_RELEASES:
        raise Failure("--only has previous, which needs journey, home or rest beside it")
    # Now, so that a machine which cannot have a peer says so before any measuring.
    if Part.RESTATE in options.only:
        restate_round.install()
    previous = releases.install_previous() if Part.PREVIOUS in options.only else None

    figures, audited = Figures(), True
    try:
        # First and alone, so that their fills disturb no other figure and the audit comes last.
        _measure_reads(options, folder / "reads", figures)
        if options.only - _READS:
            with ExitStack() as closing:
                mall = _open(closing, "today's", TODAY, folder / "mall", options)
                # Before the sagas, while the two stacks have the same past.
                _measure_releases(mall, previous, folder / "previous", options, figures)
                if options.only - _READS - _OF_BOTH_RELEASES - {Part.PREVIOUS}:
                    options = _with_the_best_settings(options)
                    _measure_sagas(mall, options, figures)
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
            figures.take({part: partial(measure, sizes)}, options.rounds)
        shutil.rmtree(folder)  # Or the kernel would be writing it to disk during the next rounds.


def _open(closing: ExitStack, name: str, release: Release, home: Path, options: Options) -> Mall:
    with step(f"Starting and stocking {name} stack"):
        return closing.enter_context(open_mall(home, options.products, options.customers, release))


def _measure_releases(
    mall: Mall, previous: Release | None, home: Path, options: Options, figures: Figures
) -> None:
    parts = {
        Part.JOURNEY: partial(journey.whole_journeys, orders=options.journeys),
        Part.HOME: partial(home_page.visits, visitors=options.visitors),
        Part.REST: partial(ours.at_rest, seconds=options.rest_seconds),
    }
    with ExitStack() as closing:
        malls = {"": mall}
        if previous:
            malls["previous "] = _open(closing, f"release {PREVIOUS}'s", previous, home, options)
        measures: Round = {
            f"{prefix}{part}": partial(measure, each)
            for part, measure in parts.items()
            if part in options.only
            for prefix, each in malls.items()
        }
        for subject, measure_once in measures.items():
            if not subject.endswith(Part.REST):
                with step(f"Warming up: {subject}"):
                    measure_once()
        figures.take(measures, options.rounds)


def _measure_sagas(mall: Mall, options: Options, figures: Figures) -> None:
    with step("Warming up"):
        ours.saturated(mall, options.warm_up, options.connections)
    figures.take(_round(mall, options), options.rounds)
    if Part.REPLICAS in options.only:
        figures.take(_one_and_two_replicas(mall, options), 1)


def _with_the_best_settings(options: Options) -> Options:
    for part, settings in _SWEEPS.items():
        names = f"{part}_workers", f"{part}_concurrency"
        if part in options.only and options.sweep and options.model_fields_set.isdisjoint(names):
            with step(f"Finding the best setting for {part}"):
                loads = {s: peers.Load(*s, options.peer_seconds / 2) for s in settings}
                rates = {s: _PEERS[part](loads[s])["orders a second"] for s in settings}
            print(", ".join(f"{w} x {n}: {rate:.1f}/s" for (w, n), rate in rates.items()))
            best = max(rates, key=rates.__getitem__)
            options = options.model_copy(update=dict(zip(names, best, strict=True)))
    return options


def _round(mall: Mall, options: Options) -> Round:
    def peer(part: Part, workers: int, concurrency: int) -> Round:
        load = peers.Load(workers, concurrency, options.peer_seconds)
        return {part: partial(peers.beside, mall.meter, _PEERS[part], load)}

    rush = mall, options.orders, options.connections
    spread_out: Round = {"saturated": partial(ours.saturated, *rush)}
    # A peer is next to what it is compared with, so that both meet the machine at one speed.
    parts: dict[Part, Round] = {
        Part.RESTATE: peer(Part.RESTATE, options.restate_workers, options.restate_concurrency),
        Part.PAUSED: {"paused": partial(ours.saga_alone, *rush)},
        Part.SATURATED: spread_out,
        Part.DBOS: peer(Part.DBOS, options.dbos_workers, options.dbos_concurrency),
        Part.SINGLE: {"single": partial(ours.one_at_a_time, mall, options.singles)},
        Part.HOT: spread_out | {"hot": partial(ours.same_product, *rush)},
        Part.BURST: {
            "usual burst": partial(ours.burst, mall, options.burst),
            "tenfold burst": partial(ours.burst, mall, 10 * options.burst),
        },
        # As many lines in all, so that the stack's idle CPU weighs about the same on both.
        Part.LINES: {
            f"{SHORT} lines": partial(ours.long_orders, mall, 10 * options.long_orders, SHORT),
            f"{LONG} lines": partial(ours.long_orders, mall, options.long_orders, LONG),
        },
        Part.TEMPORAL: peer(Part.TEMPORAL, options.temporal_workers, options.temporal_concurrency),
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


if __name__ == "__main__":
    main()
