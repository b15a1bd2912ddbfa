"""One real service, with the simulator running its consumer and timers, and crashing it."""

import json
import os
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from unittest.mock import patch

import psycopg
from psycopg.pq import TransactionStatus

from mallbots_chassis.messaging import republishing
from mallbots_chassis.settings import Settings
from mallbots_chassis.storage import pruning
from tests.simulation.scheduler import MINUTE, START
from tests.simulation.seams import NoThreads, PlainTokens

# What Debezium and the timers would find. It is asked after every commit, so it keeps its plan.
_NEWS = """
    CREATE OR REPLACE FUNCTION news(read_up_to bigint) RETURNS json LANGUAGE plpgsql STABLE AS $$
    BEGIN RETURN json_build_array(
        (SELECT json_agg(o ORDER BY position) FROM outbox o WHERE position > read_up_to), {earliest}
    ); END $$
"""


class Crash(BaseException):
    """The process has gone, so none of its code may catch this."""

    def __init__(self, host):
        self.host = host


class Host:
    def __init__(self, world, name, settings):
        self.name = name
        self._world, self._scheduler, self._chance = world, world.scheduler, world.chance
        environment = {f"MALLBOTS_{key.upper()}": str(value) for key, value in settings.items()}
        with patch.dict(os.environ, environment):
            self.service = service = import_module(f"mallbots_{name}.app").create_app()
        service.provide(NoThreads(service.state.wiring[Settings]))
        service.provide(PlainTokens(service.state.wiring[Settings]))
        self.skew = 0
        service.database.clock = lambda: self._scheduler.clock(self.skew)

        self.life = 0
        self._back_at = 0
        self._mailbox = []
        self._gathering = (0.2, 0.8) if world.rush else (0.001, 0.3)
        self._sizes = (50, 200) if world.rush else (1, 1, 2, 5, 200)
        self._is_consuming = False
        self._read_up_to = 0

        tables = {t.function.__name__: t.repository.table for t in service.inbox.handlers.timers}
        self._timers = {"parked_messages": service.inbox.retry_parked} | {
            tables[loop.name].name if loop.name in tables else loop.name.split()[-1]: loop.step
            for loop in service.timers
        }
        # By table: when its next timer is due, and when we will next look.
        self.due, self._alarms = {}, {}
        earliest = (f"(SELECT extract(epoch FROM min(due_at)) FROM {t})" for t in self._timers)
        with service.database.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as c:
            c.exec_driver_sql(_NEWS.format(earliest=", ".join(earliest)))

    @property
    def is_up(self):
        return self._scheduler.now >= self._back_at

    @contextmanager
    def running(self):
        """The task is inside this service's process."""
        hosts = self._scheduler.task.hosts
        hosts.append(self)
        try:
            yield
        finally:
            hosts.pop()

    def start(self, name, work):
        """Run `work` in the background, unless the process dies first."""
        life = self.life

        def run():
            if self.life == life:
                with suppress(Crash), self.running():
                    work()

        self._scheduler.spawn(name, run)

    def commit(self, connection):
        name = self._scheduler.task.next_name(f"commit of {self.name}")
        self._maybe_crash("crash before commit", name)
        postgres = connection.connection.driver_connection.pgconn
        commit = b"" if postgres.transaction_status == TransactionStatus.IDLE else b"COMMIT;"
        answer = postgres.exec_(b"%b SELECT news(%d)" % (commit, self._read_up_to))
        if answer.error_message:
            raise psycopg.errors.error_from_result(answer)
        messages, *due = json.loads(answer.get_value(0, 0))
        for row in messages or []:
            self._read_up_to = row["position"]
            self._world.broker.publish(row)
        start = START.timestamp() + self.skew
        self.due = {t: float(at) - start for t, at in zip(self._timers, due, strict=True) if at}
        for table in self.due:
            self._set_alarm(table)
        self._maybe_crash("crash after commit", name)

    def deliver(self, name, envelope):
        self._mailbox.append((name, envelope))
        if not self._is_consuming:
            self._is_consuming = True
            self._scheduler.spawn(f"{self.name} consumes", self._consume)

    def boot(self):
        """Fire every timer once, to learn when they are due."""
        self.start(f"{self.name} boots", lambda: [step() for step in self._timers.values()])

    def set_skew(self, seconds):
        self.due = {table: at + self.skew - seconds for table, at in self.due.items()}
        self.skew = seconds
        for table in self.due:
            self._set_alarm(table)

    def republish(self):
        self.start(
            self._chance.numbered(f"{self.name} republishes"),
            lambda: list(republishing.republish(self.service.database)),
        )

    def prune(self, seconds_later):
        self.skew += seconds_later
        with self.running():
            while pruning.step(self.service.database, self.service.expiries):
                pass

    def _consume(self):
        while self._mailbox:
            name = self._scheduler.task.name = self._chance.numbered(self._mailbox[0][0])
            self._scheduler.sleep(self._chance.between(*self._gathering, name))
            self._wait_until_up()
            size = self._sizes[self._chance.bytes(name, 1)[0] % len(self._sizes)]
            batch = [envelope for _, envelope in self._mailbox[:size]]
            # After a crash the offsets have not moved, so the same records come again.
            with suppress(Crash), self.running():
                self.service.inbox.receive(batch)
                self._world.broker.note_read(self.name, batch)
                del self._mailbox[: len(batch)]
        self._is_consuming = False

    def _set_alarm(self, table):
        at = max(self.due[table], self._scheduler.now)
        if table not in self._alarms or at < self._alarms[table]:
            self._alarms[table] = at
            lag = self._chance.between(0.01, 1, f"{table} at {at:.0f}")
            # Waiting work is retried every few seconds, which is dull while nothing else happens.
            lag += min(self._world.story.silence / 2, 10 * MINUTE)
            self._scheduler.after(at - self._scheduler.now + lag, partial(self._ring, table, at))

    def _ring(self, table, at):
        if self._alarms.get(table) != at:
            return
        if self.due.get(table, float("inf")) <= self._scheduler.now:
            name = self._chance.numbered(f"{self.name} fires {table}")
            self._scheduler.spawn(name, partial(self._fire, table))
        else:
            self._look_again(table)

    def _fire(self, table):
        self._wait_until_up()
        with suppress(Crash), self.running():
            self._timers[table]()
        self._look_again(table)

    def _look_again(self, table):
        self._alarms.pop(table, None)
        if table in self.due:
            self._set_alarm(table)

    def _wait_until_up(self):
        while not self.is_up:
            self._scheduler.sleep(self._back_at - self._scheduler.now + 0.001)

    def _maybe_crash(self, fault, name):
        if not self._world.fault(fault, name, f"{self.name}, in: {self._scheduler.task.name}"):
            return
        is_long = self._world.fault("outage", name, self.name)
        down = self._chance.between(*((30, 20 * MINUTE) if is_long else (0.1, 5)), f"down/{name}")
        self.life += 1
        self._back_at = self._scheduler.now + down
        raise Crash(self)
