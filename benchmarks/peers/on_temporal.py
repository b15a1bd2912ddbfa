"""A Temporal worker. Each step is an activity, which like our steps goes by way of a server."""

import asyncio
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import chain

import sqlalchemy as sa
import uvloop
from sqlalchemy.orm import Session
from temporalio import activity, workflow
from temporalio.client import Client
from temporalio.worker import UnsandboxedWorkflowRunner, Worker

from benchmarks.peers import business, worker
from benchmarks.peers.business import Request, Step

_STEP_TIMEOUT = timedelta(seconds=30)


@workflow.defn
class CreateOrder:
    @workflow.run
    async def run(self, request: Request) -> None:
        for step in business.STEPS:
            await workflow.execute_activity(
                step.__name__, request, start_to_close_timeout=_STEP_TIMEOUT
            )


def activity_of(step: Step, engine: sa.Engine) -> Callable[[Request], None]:
    def run(request: Request) -> None:
        with Session(engine) as session, session.begin():
            step(session, request)

    activity.defn(name=step.__name__)(run)
    return run


async def serve(url: str, connections: int, server: str) -> None:
    engine, client = business.connect(url, connections), await Client.connect(server)
    queue = f"orders-{os.getpid()}"

    async def keep_ordering(until: float) -> list[float]:
        latencies = []
        while (began := time.monotonic()) < until:
            request = business.new_request()
            await client.execute_workflow(
                CreateOrder.run,
                request,
                id=request["id"],
                task_queue=queue,
                request_eager_start=True,
            )
            latencies.append(time.monotonic() - began)
        return latencies

    async with Worker(
        client,
        task_queue=queue,
        workflows=[CreateOrder],
        activities=[activity_of(step, engine) for step in business.STEPS],
        activity_executor=ThreadPoolExecutor(100),  # As many as it runs at once by default.
        # The sandbox would import this module again for every order.
        workflow_runner=UnsandboxedWorkflowRunner(),
    ):
        assignments = worker.assignments()
        while assignment := await asyncio.to_thread(lambda: next(assignments, None)):
            concurrency, seconds = assignment
            ends = [time.monotonic() + seconds] * concurrency
            worker.answer(list(chain(*await asyncio.gather(*map(keep_ordering, ends)))))


if __name__ == "__main__":
    uvloop.run(serve(sys.argv[1], int(sys.argv[2]), sys.argv[3]))
