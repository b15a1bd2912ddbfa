"""A service takes the time from its Postgres, whatever its own machine says."""

import time
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
import sqlalchemy as sa
from fastapi.testclient import TestClient

from chassis.tests import notes
from mallbots_chassis.storage.errors import DatabaseDown
from tests.support.rig import key

HOUR, SLACK = timedelta(hours=1), timedelta(minutes=1)
# No test can set its machine's clock, so Postgres's is moved instead.
MOVED_CLOCK = """
    CREATE OR REPLACE FUNCTION public.clock_timestamp() RETURNS timestamptz
    RETURN pg_catalog.clock_timestamp() + interval '{hours} hours'
"""


@pytest.fixture
def start(start_service, databases):
    """A service as it runs in production, with no test in the place of its clock."""

    def start_(**settings):
        own_clock = []

        def create_app():
            service = notes.create_app()
            own_clock.append(service.database.clock)
            return service

        url = databases.migrated("customers")
        database = sa.make_url(url).database
        databases.execute(f"ALTER DATABASE {database} SET search_path = public, pg_catalog")
        rig = start_service("notes", create_app, database_url=url, **settings)
        [rig.service.database.clock] = own_clock
        return rig

    return start_


def stored_time_is_ahead_by(rig):
    return rig.service.database.run(lambda tx: tx.now) - datetime.now(UTC)


@pytest.mark.parametrize("hours", [-3, 3])
def test_the_very_first_write_has_postgress_time(start, issuer, hours):
    rig = start()
    rig.sql(MOVED_CLOCK.format(hours=hours))
    token = issuer.token("writer", [], exp=time.time() + 24 * 3600)
    writer = TestClient(rig.service, headers={"Authorization": f"Bearer {token}"})

    writer.post("/api/v1/notes", json={"text": "a"}, headers=key()).raise_for_status()

    [event] = rig.sent()
    assert abs(event.row["time"] - datetime.now(UTC) - hours * HOUR) < SLACK


def test_a_jump_of_the_machines_clock_changes_nothing(start, monkeypatch):
    rig, real_time = start(), time.time
    before = rig.service.database.run(lambda tx: tx.now)

    monkeypatch.setattr(time, "time", lambda: real_time() - 3 * 3600)

    assert before <= rig.service.database.clock() < before + SLACK
    assert abs(stored_time_is_ahead_by(rig)) < SLACK


@pytest.mark.parametrize("moved_on", ["monotonic", "time"], ids=["after a while", "after a sleep"])
def test_postgres_is_asked_again(start, monkeypatch, moved_on):
    rig, real = start(), getattr(time, moved_on)
    rig.sql(MOVED_CLOCK.format(hours=0))  # Before the question is prepared.
    stored_time_is_ahead_by(rig)
    rig.sql(MOVED_CLOCK.format(hours=-3))

    monkeypatch.setattr(time, moved_on, lambda: real() + 30)

    assert abs(stored_time_is_ahead_by(rig) + 3 * HOUR) < SLACK


def test_transactions_in_between_make_no_round_trip_for_the_time(start, monkeypatch, watch_sql):
    rig = start()
    database = rig.service.database
    database.run(lambda tx: tx.now)
    for name in "monotonic", "time":
        monkeypatch.setattr(time, name, partial(float, getattr(time, name)()))
    database.run(lambda tx: tx.now)
    sql = watch_sql(rig)

    for _ in range(50):
        database.run(lambda tx: tx.now)

    assert sql.trips == []


def test_no_work_is_done_by_the_machines_clock_before_postgres_has_answered(start, databases):
    database = start().service.database
    database.engine.dispose()
    databases.execute(f"ALTER DATABASE {database.engine.url.database} ALLOW_CONNECTIONS false")

    with pytest.raises(DatabaseDown):
        database.run(lambda tx: tx.now)


def test_a_token_is_judged_by_postgress_time(start, issuer):
    rig = start()
    rig.sql(MOVED_CLOCK.format(hours=3))
    stored_time_is_ahead_by(rig)

    def status(from_hour, to_hour):
        valid = {"nbf": time.time() + from_hour * 3600, "exp": time.time() + to_hour * 3600}
        headers = {"Authorization": f"Bearer {issuer.token('root', ['admin'], **valid)}"}
        return rig.as_(None).get("/notes", headers=headers).status_code

    assert [status(0, 1), status(2, 4), status(4, 5)] == [401, 200, 401]
