"""Puts a service together: its routes, handlers and timers on the shared plumbing."""

import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

import sqlalchemy as sa
from fastapi import FastAPI
from fastapi.concurrency import run_in_threadpool
from pydantic_settings import SettingsError
from starlette.types import ASGIApp

from mallbots_chassis import schema
from mallbots_chassis.calls import api as owed_api
from mallbots_chassis.calls.owed import OwedCalls
from mallbots_chassis.calls.register import OwedRegister
from mallbots_chassis.calls.runner import CallRunner
from mallbots_chassis.http import cors
from mallbots_chassis.http.limits.admission import Admission
from mallbots_chassis.http.openapi import with_common_problems
from mallbots_chassis.http.problems import answer_errors
from mallbots_chassis.http.router import Router, paths_with_a_token
from mallbots_chassis.http.tokens import Tokens
from mallbots_chassis.loop import Loop
from mallbots_chassis.messages import Envelope
from mallbots_chassis.messaging import api, gauges, heartbeat, replication_slot
from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.messaging.inbox import Inbox
from mallbots_chassis.messaging.kafka import Subscriber
from mallbots_chassis.messaging.lookout import Lookout
from mallbots_chassis.messaging.timers import TimerRunner
from mallbots_chassis.observability import telemetry
from mallbots_chassis.observability.http_metrics import UNOBSERVED, measure
from mallbots_chassis.observability.logged_id import LoggedId
from mallbots_chassis.observability.probes import add_probes
from mallbots_chassis.observability.scraped_gauges import ScrapedGauges
from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.restore import api as restoring_api
from mallbots_chassis.restore import hold
from mallbots_chassis.restore.detection import RestoreDetector
from mallbots_chassis.restore.guard import Guard
from mallbots_chassis.restore.kafka_log import KafkaLog
from mallbots_chassis.restore.recoverer import Recoverer
from mallbots_chassis.restore.recovery import Recovery
from mallbots_chassis.settings import Settings
from mallbots_chassis.storage import pruning
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.errors import UnfitDatabase
from mallbots_chassis.storage.restore_gate import Work
from mallbots_chassis.storage.tables import parked
from mallbots_chassis.wiring import Provided, WiringError, wire


class Service(FastAPI):
    """A FastAPI app that also consumes and keeps time, from its start until it is stopped.

    It needs nothing to answer before then, so it starts even while its dependencies are down.
    """

    def __init__(
        self,
        name: str,
        settings: Settings,
        routers: Sequence[Router],
        handlers: Handlers | None = None,
        recovery: Recovery | None = None,
    ) -> None:
        super().__init__(
            title=name,
            lifespan=Service._running,
            docs_url=None,
            redoc_url=None,
            redirect_slashes=False,
            generate_unique_id_function=lambda route: f"{name}_{route.name}",
            telemetry={
                "tracing": not telemetry.spans_go_nowhere(),
                "operation_spans": False,
                "exclude": lambda scope: scope["path"] in UNOBSERVED,
            },
        )
        self._origins = settings.cors_origins
        self.database = Database(name, settings)
        tokens = Tokens(settings, self.database.postgres_clock)
        wiring = self.state.wiring = wire(
            [settings, self.database, self.database.claim_check, tokens, LoggedId()]
        )
        self.provide(Admission(settings))

        handlers = Handlers.of(handlers or Handlers())
        handlers.subscribe(heartbeat.topic_of(name), heartbeat.Heartbeat, heartbeat.note)
        self.inbox = Inbox(handlers, wiring)
        self.subscriber = Subscriber(name, handlers.topics, settings, self._receive)
        self.provide(self.subscriber)
        self._lookout = Lookout(self.database)
        self.timers = [
            self._run_timer(t.function.__name__, t.repository.table, TimerRunner(t, wiring).step)
            for t in handlers.timers
        ]
        self.expiries = pruning.of_the_chassis(settings)
        self._loops = [
            *self.subscriber.loops(),
            Loop("lookout", self._lookout.step),
            self._run_timer("retries", parked, self.inbox.retry_parked),
            Loop("heartbeat", partial(heartbeat.send, self.database), heartbeat.EVERY_SECONDS),
            Loop("slot", partial(replication_slot.watch, self.database), heartbeat.EVERY_SECONDS),
            Loop("pruning", partial(pruning.step, self.database, self.expiries), 60),
            *self.timers,
        ]

        self.recovery = recovery or Recovery()
        self.detector = RestoreDetector(
            self.database, self.inbox, KafkaLog(self.subscriber.config), settings
        )
        self.recoverer = Recoverer(self.recovery, self.detector, self.inbox, wiring)
        self.provide(self.recoverer)
        self.guard = Guard(self.database, self.inbox, self.detector, self.recoverer.keep_recovering)
        # Only an admin can lift a hold, so a service with no issuer never places one.
        self._is_guarded = bool(settings.oidc_issuer)
        if self._is_guarded:
            self._loops.append(Loop("guard", self.guard.step, work=Work.ANYTIME))

        self._owed = OwedRegister()
        self.provide(self._owed)
        self._call_runners: list[CallRunner] = []

        self.metrics = measure(self)
        # A service appends its own, which each scrape runs.
        self.gauges: list[gauges.Query] = [self._owed.gauges, hold.gauges]
        self._delays = gauges.Delays(self.metrics, self.database)
        stored = partial(gauges.of_the_database, self.database, time.monotonic(), self.gauges)
        self.metrics.register(
            ScrapedGauges(database=stored, kafka=partial(gauges.of_kafka, self.subscriber))
        )

        answer_errors(self)
        for router in routers:
            router.add_to(self, "/api/v1")
        # The operator's routes are for an admin, and with no issuer nobody can be one.
        if settings.oidc_issuer:
            for router in api.router, owed_api.router, restoring_api.router:
                router.add_to(self, f"/api/v1/ops/{name}")
        elif paths := paths_with_a_token(self.router):
            raise SettingsError(f"set MALLBOTS_OIDC_ISSUER, because {paths[0]} takes a token")
        add_probes(self, self.database, self._loops)

    def provide(self, instance: Provided) -> None:
        """Hand `instance` to every route, handler and timer that names its class."""
        if not isinstance(instance, Provided):
            raise WiringError(
                f"`provide` takes an instance of Provided, not a {type(instance).__name__}."
            )
        self.state.wiring.update(wire([instance]))

    def call_outside(self, calls: OwedCalls[Any, Any, Any]) -> None:
        """Make these calls as they fall due, and show them to operators. It also provides them."""
        runner, table = CallRunner(calls, self.state.wiring), calls.rows.table
        loop = self._run_timer(f"calls of {table.name}", table, runner.step)
        self.provide(calls)
        self._owed.add(calls)
        self._call_runners.append(runner)
        self.timers.append(loop)
        self._loops.append(loop)

    def check_before_serving(self, package: str | None = None) -> None:
        """Raises UnfitDatabase. A database that is down now is checked once it is back.

        From now on, it uses only a database that has just the migrations of `package`.
        """
        if package:
            self.database.schema_guard.require(schema.revisions_of(package))
        try:
            self.database.run(lambda tx: tx.execute(sa.text("SELECT 1")))
            if package:
                self.database.run(partial(schema.must_have_the_declared_columns, package=package))
        except UnfitDatabase:
            raise
        except Unavailable:
            pass
        finally:
            # The gate must see each connection being opened, and is not watching yet.
            self.database.engine.dispose()

    def build_middleware_stack(self) -> ASGIApp:
        # Around everything, so that a storefront can read a 500 too.
        return cors.allowing(
            self._origins, telemetry.with_trace_ids(super().build_middleware_stack())
        )

    def openapi(self) -> dict[str, Any]:
        if self.openapi_schema is None:
            self.openapi_schema = with_common_problems(super().openapi())
        return self.openapi_schema

    @property
    def timed_tables(self) -> set[sa.Table]:
        """The tables whose `due_at` something runs."""
        return set(self._lookout.loops)

    def _run_timer(self, name: str, table: sa.Table, step: Callable[[], bool]) -> Loop:
        if table in self.timed_tables:
            raise WiringError(
                f"The table {table.name} has two timers, and a row has one `due_at`. Keep one "
                "function, and have it tell from the state what is due."
            )
        loop = self._lookout.loops[table] = Loop(name, step, pause=None)
        return loop

    def _receive(self, batch: Sequence[Envelope]) -> None:
        self.inbox.receive(batch)
        self._delays.note(batch)

    @asynccontextmanager
    async def _running(self) -> AsyncIterator[None]:
        if self._is_guarded:
            self.database.gate.watch()
        for loop in self._loops:
            loop.start()
        yield
        await run_in_threadpool(self._finish)

    def _finish(self) -> None:
        for loop in self._loops:
            loop.stop()
        for loop in self._loops:
            loop.join()
        for runner in self._call_runners:
            runner.close()
        self.subscriber.close()
        self.database.engine.dispose()
        telemetry.flush_spans()
