"""One round of a peer, on fresh servers that sync to disk as ours do."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.figures import Samples
from benchmarks.meter import CORES, Meter
from benchmarks.peers import business
from benchmarks.peers.worker import Worker, start_worker
from benchmarks.servers import listens, serving
from mallbots_chassis.local import postgres
from mallbots_chassis.local.downloads import from_conda
from mallbots_chassis.local.ports import any_free
from mallbots_cli.failure import Failure
from mallbots_cli.stack import tools
from mallbots_cli.stack.postgres import program as postgres_program
from mallbots_cli.stack.program import Program

# Postgres's own defaults, where ours differ for the sake of Debezium or of running ten servers.
_POSTGRES = {"wal_level": "replica", "shared_buffers": "128MB"}
# The development server throttles itself, and would ask the internet for a newer version.
_TEMPORAL = {
    "frontend.enableServerVersionCheck": "false",
    "frontend.namespaceRPS": "100000",
    "frontend.rps": "100000",
    "history.transferProcessorMaxPollRPS": "1000",
    "system.enableActivityEagerExecution": "true",
    "system.enableEagerWorkflowStart": "true",
}


@dataclass(frozen=True)
class Load:
    workers: int
    concurrency: int
    seconds: float


@dataclass(frozen=True)
class Peer:
    """A running peer. Both functions work for some seconds, and return each saga's latency."""

    processes: dict[int, str]
    saturate: Callable[[float], list[float]]
    one_at_a_time: Callable[[float], list[float]]


def dbos(load: Load) -> Samples:
    return measure("DBOS", partial(_workers, "on_dbos", load, {}, []), load)


def temporal(load: Load) -> Samples:
    with _temporal_server() as (pid, address):
        start = partial(_workers, "on_temporal", load, {pid: "server"}, [address])
        return measure("Temporal", start, load)


def measure(name: str, start: Callable[[str], AbstractContextManager[Peer]], load: Load) -> Samples:
    """`start` is given the URL of a new database that has the business's tables."""
    with _postgres() as (postgres_pid, url), ExitStack() as closing:
        engine = business.connect(url, 1)
        closing.callback(engine.dispose)
        business.create_tables(engine)
        peer = closing.enter_context(start(url))
        warming = peer.saturate(load.seconds / 2)
        with Meter(peer.processes | {postgres_pid: "postgres"}).running() as usage:
            saturated = peer.saturate(load.seconds)
        single = peer.one_at_a_time(load.seconds / 4)

        claimed, done = len(warming + saturated + single), business.work_done(engine)
        if set(done.values()) != {claimed}:
            raise Failure(f"{name} reported {claimed:,} sagas, but its tables show {done}")
    return {
        "orders a second": len(saturated) / usage.seconds,
        "p50 ms": 1000 * median(single),
        **usage.cpu_ms_each(len(saturated)),
    }


def beside(our_stack: Meter, peer: Callable[[Load], Samples], load: Load) -> Samples:
    """Credits the peer's rate with the share of the machine that our idle stack takes."""
    with our_stack.running() as idle:
        samples = peer(load)
    return {
        **samples,
        "cores of our idle stack": idle.cores,
        "orders a second, credited": samples["orders a second"] * CORES / (CORES - idle.cores),
    }


@contextmanager
def _workers(
    module: str, load: Load, servers: dict[int, str], arguments: list[str], url: str
) -> Iterator[Peer]:
    with ExitStack() as closing:
        workers = []
        for _ in range(load.workers):
            starting = start_worker(module, url, str(load.concurrency), *arguments)
            workers.append(closing.enter_context(starting))
            # Waits for its first answer, since the first worker makes the peer's own tables.
            _work(workers[-1:], 1, 0)
        yield Peer(
            servers | {worker.pid: "workers" for worker in workers},
            saturate=partial(_work, workers, load.concurrency),
            one_at_a_time=partial(_work, workers[:1], 1),
        )


def _work(workers: Sequence[Worker], concurrency: int, seconds: float) -> list[float]:
    for worker in workers:
        worker.begin(concurrency, seconds)
    return [latency for worker in workers for latency in worker.latencies()]


@contextmanager
def _postgres() -> Iterator[tuple[int, str]]:
    programs, port, password = tools.install_programs(), any_free(), secrets.token_hex(16)
    url = postgres.url(port, password, "peer")
    with TemporaryDirectory(prefix="mallbots-bench-") as folder:
        data = Path(folder, "data")
        postgres.create(programs, data, password, "peer")
        program = postgres_program(programs, data, port, **_POSTGRES)
        with serving(program, Path(folder, "postgres.log"), partial(postgres.is_ready, url)) as pid:
            yield pid, url


@contextmanager
def _temporal_server() -> Iterator[tuple[int, str]]:
    programs, port = from_conda("temporal", "Temporal", ["temporalio-cli"]), any_free()
    command = [
        *(str(programs / "temporal"), "server", "start-dev", "--headless", "--log-level=error"),
        *("--ip=127.0.0.1", f"--port={port}", "--disable-config-file", "--disable-config-env"),
        "--db-filename=temporal.db",
        *("--sqlite-pragma=journal_mode=WAL", "--sqlite-pragma=synchronous=FULL"),
        *(f"--dynamic-config-value={name}={value}" for name, value in _TEMPORAL.items()),
    ]
    with TemporaryDirectory(prefix="mallbots-bench-") as folder:
        program = Program(command, folder, {"HOME": folder, "TEMPORAL_VERSION_CHECK_DISABLED": "1"})
        log = Path(folder, "temporal.log")
        # It listens before its namespace exists, and prints its address after.
        with serving(program, log, lambda: listens(port) and f":{port}" in log.read_text()) as pid:
            yield pid, f"127.0.0.1:{port}"
