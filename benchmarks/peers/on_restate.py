"""A Restate worker. Restate may run a step twice, so each transaction also leaves a marker."""

import os

import restate  # type: ignore[import-not-found, unused-ignore]

from benchmarks.peers import business
from benchmarks.peers.business import Request

_CONNECTIONS = 16

engine = business.connect(os.environ["PEER_DATABASE_URL"], _CONNECTIONS)
workflow = restate.Workflow("CreateOrder")


@workflow.main()
async def run(context: restate.WorkflowContext, request: Request) -> None:
    for step in business.STEPS:
        await context.run_typed(
            step.__name__, business.take_once, engine=engine, step=step, request=request
        )


app = restate.app([workflow])
