"""One round of Restate. Its server asks GitHub for the latest release at every start, so the
round runs as a program of its own, with Postgres and the load, where there is only loopback."""

import json
import platform
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple
from functools import partial
from http import HTTPStatus
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from benchmarks import load
from benchmarks.figures import Samples
from benchmarks.meter import CORES
from benchmarks.peers import business, isolation, rounds
from benchmarks.peers.npm import from_npm
from benchmarks.servers import listens, serving
from mallbots_cli.failure import Failure
from mallbots_cli.stack import tools
from mallbots_cli.stack.program import Program

_VERSION = "1.8.1"
_PROCESSORS = {"x86_64": "x64", "aarch64": "arm64"}
# The namespace is new, so any port is free. Postgres takes one above these.
_PORTS = 5122, 8080, 9070, 9080
_SETTINGS = {
    "RESTATE_DISABLE_TELEMETRY": "true",
    "RESTATE_LOG_FILTER": "error",
    "RESTATE_LISTEN_MODE": "tcp",
    "RESTATE_BIND_IP": "127.0.0.1",
    # The default of 24 is for a cluster that may grow.
    "RESTATE_DEFAULT_NUM_PARTITIONS": str(CORES),
    "RESTATE_LOG_SERVER__ROCKSDB_DISABLE_WAL_FSYNC": "false",
}


def install() -> Path:
    """Return the server's program, and fetch all else that cannot be had from the namespace."""
    isolation.require_namespaces()
    if not (processor := _PROCESSORS.get(platform.machine())):
        raise Failure(f"Restate has no build for {platform.machine()}: leave it out of --only")
    tools.install_programs()
    # The part of @restatedev/restate-server that holds this machine's program.
    package = f"@restatedev/restate-server-linux-{processor}@{_VERSION}"
    return from_npm("restate", "Restate", package) / "bin/restate-server"


def restate(setting: rounds.Load) -> Samples:
    arguments = str(install()), json.dumps(astuple(setting))
    return dict(json.loads(isolation.output_of(__name__, *arguments)))


@contextmanager
def _peer(server: str, setting: rounds.Load, database_url: str) -> Iterator[rounds.Peer]:
    node, ingress, admin, worker = _PORTS
    addresses = {
        "RESTATE_BIND_ADDRESS": f"127.0.0.1:{node}",
        "RESTATE_ADVERTISED_ADDRESS": f"http://127.0.0.1:{node}",
        "RESTATE_INGRESS__BIND_ADDRESS": f"127.0.0.1:{ingress}",
        "RESTATE_ADMIN__BIND_ADDRESS": f"127.0.0.1:{admin}",
    }
    # Over HTTP/2, a workflow streams its steps, and is not replayed from the start for each.
    granian = [
        *(sys.executable, "-m", "granian", "--interface=asginl", "--http=2", "--loop=uvloop"),
        *("--host=127.0.0.1", f"--port={worker}", f"--workers={setting.workers}"),
        "benchmarks.peers.on_restate:app",
    ]
    workers = Program(granian, str(Path.cwd()), {"PEER_DATABASE_URL": database_url})
    with (
        TemporaryDirectory(prefix="mallbots-bench-") as folder,
        serving(workers, Path(folder, "granian.log"), partial(listens, worker)) as workers_pid,
        serving(
            Program([server, "--base-dir=data"], folder, {"HOME": folder} | _SETTINGS | addresses),
            Path(folder, "restate.log"),
            lambda: listens(ingress) and _registers(admin, worker),
        ) as server_pid,
    ):
        order = partial(_keep_ordering, f"http://127.0.0.1:{ingress}")
        yield rounds.Peer(
            {server_pid: "server", workers_pid: "workers"},
            saturate=partial(order, setting.workers * setting.concurrency),
            one_at_a_time=partial(order, 1),
        )


def _registers(admin: int, worker: int) -> bool:
    """Tells the server where the workers are, and returns whether it has taken that in."""
    deployment = {"uri": f"http://127.0.0.1:{worker}", "force": True}
    try:
        url = f"http://127.0.0.1:{admin}/deployments"
        return httpx.post(url, json=deployment, timeout=30, trust_env=False).is_success
    except httpx.TransportError:
        return False


def _keep_ordering(url: str, connections: int, seconds: float) -> list[float]:
    latencies, until = [], time.monotonic() + seconds

    def customer() -> Iterator[load.Call]:
        while (began := time.monotonic()) < until:
            order = business.new_request()
            # The workflow's key does for Restate what an Idempotency-Key does for us.
            line, headers = f"POST /CreateOrder/{order['id']}/run", {"Content-Type": load.JSON}
            yield load.request(line, headers, json.dumps(order), HTTPStatus.OK)
            latencies.append(time.monotonic() - began)

    load.converse([url], [customer() for _ in range(connections)], connections)
    return latencies


def main(server: str, setting: rounds.Load) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        isolation.raise_loopback()
        print(json.dumps(rounds.measure("Restate", partial(_peer, server, setting), setting)))
    except Failure as failure:
        sys.exit(f"bench: {failure}")


if __name__ == "__main__":
    main(sys.argv[1], rounds.Load(*json.loads(sys.argv[2])))
