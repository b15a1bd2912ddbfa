"""A frozen Postgres and a stalled connection are noticed, and slow work is left alone."""

import socket
import threading
from contextlib import contextmanager, suppress

import psutil
import pytest
import sqlalchemy as sa

from mallbots_chassis.settings import Settings
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.errors import DatabaseDown
from mallbots_cli.stack.postgres import scratch_server
from tests.support.waiting import eventually


@contextmanager
def opened(url):
    settings = Settings(database_url=url, kafka_bootstrap="unused", oidc_issuer="unused")
    database = Database("notes", settings)
    try:
        yield database
    finally:
        database.engine.dispose()


def ask(database, query="SELECT 1"):
    return database.run(lambda tx: tx.execute(sa.text(query)).scalar())


@contextmanager
def frozen(postmaster):
    postmaster.suspend()
    processes = [postmaster, *postmaster.children()]
    try:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.suspend()
        yield
    finally:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.resume()


@contextmanager
def relayed(url):
    """Yields a URL that leads to the same database, and a function that stalls what is open."""
    target, sockets, stalled = sa.make_url(url), [], set()

    def pump(source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if source not in stalled:
                    sink.sendall(data)

    def accept():
        with suppress(OSError):
            while True:
                pair = [listener.accept()[0], socket.create_connection((target.host, target.port))]
                sockets.extend(pair)
                for ends in (pair, pair[::-1]):
                    threading.Thread(target=pump, args=ends, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        through = target.set(port=listener.getsockname()[1]).render_as_string(hide_password=False)
        try:
            yield through, lambda: stalled.update(sockets)
        finally:
            for each in [listener, *sockets]:
                with suppress(OSError):
                    each.shutdown(socket.SHUT_RDWR)
                each.close()


def test_a_frozen_server_fails_one_call_then_the_rest_untried_until_it_thaws(tmp_path_factory):
    with scratch_server(tmp_path_factory.mktemp("frozen")) as url, opened(url) as database:
        postmaster = psutil.Process(ask(database, "SELECT pg_backend_pid()")).parent()
        with frozen(postmaster):
            with pytest.raises(DatabaseDown):
                ask(database)
            with pytest.raises(DatabaseDown):
                database.run(lambda _: pytest.fail("the work was started"))

        def answers():
            with suppress(DatabaseDown):
                return ask(database)

        assert eventually(answers) == 1


def test_a_connection_that_stalls_for_good_is_dropped_and_its_locks_are_freed(databases):
    with relayed(databases.empty()) as (url, stall), opened(url) as database:

        def lock_and_stall(tx):
            tx.execute(sa.text("SELECT pg_advisory_xact_lock(1)"))
            stall()
            tx.execute(sa.text("SELECT 1"))

        with pytest.raises(DatabaseDown):
            database.run(lock_and_stall)

        assert ask(database, "SELECT 1 FROM pg_advisory_xact_lock(1)") == 1


def test_a_statement_may_take_longer_than_a_frozen_server_is_waited_for(databases):
    with opened(databases.empty()) as database:
        backend = ask(database, "SELECT pg_backend_pid()")

        assert ask(database, "SELECT pg_backend_pid() FROM pg_sleep(6)") == backend
