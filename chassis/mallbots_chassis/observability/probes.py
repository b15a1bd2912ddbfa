"""The three questions that Kubernetes and monitors ask a service."""

from collections.abc import Sequence
from functools import partial

import sqlalchemy as sa
from fastapi import FastAPI, Response

from mallbots_chassis.http.limits.threads import Threads
from mallbots_chassis.loop import Loop
from mallbots_chassis.messaging import heartbeat
from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.restore import hold
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.schema_guard import WaitingForMigration

_ANYTHING = sa.text("SELECT 1")


def add_probes(app: FastAPI, database: Database, loops: Sequence[Loop]) -> None:
    # Their own: a busy service that failed readiness would hand its load to the other replicas.
    for_readiness, for_delivery = Threads("readyz", 2, 3), Threads("deliveryz", 2, 3)

    @app.get("/healthz", include_in_schema=False)
    async def alive() -> Response:
        """Fails when a loop has died, which a restart mends; never because a dependency is down."""
        if dead := [loop.name for loop in loops if not loop.is_alive()]:
            raise Unavailable(f"These loops are not running: {', '.join(dead)}.")
        return Response("ok")

    @app.get("/readyz", include_in_schema=False)
    async def ready() -> Response:
        """Needs the database but not Kafka: the outbox holds messages until Kafka is back."""
        try:
            await for_readiness.run(partial(database.run, lambda tx: tx.execute(_ANYTHING)))
        except WaitingForMigration:
            return Response("waiting")
        return Response("ok")

    @app.get("/deliveryz", include_in_schema=False)
    async def delivering() -> Response:
        """For people and monitors, not for Kubernetes: restarting this service would not help."""
        for check in hold.refuse_if_on_hold, heartbeat.must_be_recent:
            await for_delivery.run(partial(database.run, check))
        return Response("ok")
