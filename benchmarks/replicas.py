"""A saturated round with a second replica of every service, to check the model of capacity."""

import sys
import time
from contextlib import ExitStack
from functools import partial

from benchmarks import ours
from benchmarks.figures import Samples
from benchmarks.mall import Mall
from benchmarks.servers import listens, serving
from mallbots_chassis.local.ports import any_free
from mallbots_cli import topology
from mallbots_cli.stack.program import Program

# A consumer group hands partitions over within a few heartbeats.
_REBALANCE_SECONDS = 6


def doubled(mall: Mall, orders: int, connections: int) -> Samples:
    """The ingress knows only the first replicas, so half of the orders go straight to a second."""
    names, urls = {}, {}
    with ExitStack() as closing:
        for service in topology.WITH_DATABASE:
            port = any_free()
            command = [sys.executable, "-m", "mallbots_cli", "serve", service]
            environment = mall.stack.environment(service) | {"MALLBOTS_PORT": str(port)}
            program = Program(command, str(mall.stack.home), environment)
            log = mall.stack.home / f"second-{service}.log"
            names[closing.enter_context(serving(program, log, partial(listens, port)))] = service
            urls[service] = f"http://127.0.0.1:{port}"
        time.sleep(_REBALANCE_SECONDS)
        both = mall.with_replicas(names, urls["ordering"])
        ours.saturated(both, connections, connections)  # Opens their connections.
        samples = ours.saturated(both, orders, connections)
    time.sleep(_REBALANCE_SECONDS)
    return samples
