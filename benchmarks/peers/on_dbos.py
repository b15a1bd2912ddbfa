"""A DBOS worker. Each step is a transaction that holds its own checkpoint, so it happens once."""

import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

from dbos import DBOS, SQLAlchemyDatasource

from benchmarks.peers import business, worker
from benchmarks.peers.business import Request, Step


def launch(url: str, connections: int) -> Callable[[Request], None]:
    DBOS(
        config={
            "name": "orders",
            "system_database_url": url,
            # Or a worker that starts would take its neighbour's sagas for its own crashed ones.
            "executor_id": str(os.getpid()),
            "application_version": "1",
            "enable_otlp": False,
            "log_level": "ERROR",
        }
    )
    source = SQLAlchemyDatasource.create(url, engine=business.connect(url, connections))

    def durable(step: Step) -> Callable[[Request], None]:
        # Our own isolation level. DBOS's default, SERIALIZABLE, would cost it more.
        @source.transaction(name=step.__name__, isolation_level="READ COMMITTED")
        def run(request: Request) -> None:
            step(source.sql_session(), request)

        transaction: Callable[[Request], None] = run
        return transaction

    steps = [durable(step) for step in business.STEPS]

    @DBOS.workflow()
    def create_order(request: Request) -> None:
        for step in steps:
            step(request)

    DBOS.launch()
    saga: Callable[[Request], None] = create_order
    return saga


def serve(url: str, connections: int) -> None:
    saga = launch(url, connections)

    def keep_ordering(until: float) -> list[float]:
        latencies = []
        while (began := time.monotonic()) < until:
            saga(business.new_request())
            latencies.append(time.monotonic() - began)
        return latencies

    for concurrency, seconds in worker.assignments():
        with ThreadPoolExecutor(concurrency) as pool:
            ends = [time.monotonic() + seconds] * concurrency
            worker.answer(list(chain(*pool.map(keep_ordering, ends))))


if __name__ == "__main__":
    serve(sys.argv[1], int(sys.argv[2]))
