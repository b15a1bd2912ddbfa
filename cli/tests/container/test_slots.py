"""The slot keeper, on a real Postgres of its own, since it changes the whole server's settings."""

import psycopg
import pytest

from mallbots_chassis.local import postgres
from mallbots_cli.container.slots import tend
from tests.support.waiting import eventually


@pytest.fixture
def primary(tmp_path):
    with postgres.scratch_server(postgres.install(), tmp_path) as url:
        yield url


def run(url, *statements):
    with psycopg.connect(url, autocommit=True) as connection:
        *_, last = map(connection.execute, statements)
        return last.fetchone()[0]


def awaited(url):
    return run(url, "SHOW synchronized_standby_slots")


def wait_for_a_standby(url, *more):
    setting = "ALTER SYSTEM SET synchronized_standby_slots = gone"
    run(url, *more, setting, "SELECT pg_reload_conf()")
    eventually(lambda: awaited(url) == "gone")


def test_a_server_that_is_meant_to_be_alone_waits_for_no_standby(primary):
    wait_for_a_standby(primary)

    assert list(tend(primary)) == ["Debezium no longer waits for gone, since there is no standby"]
    eventually(lambda: awaited(primary) == "")
    assert list(tend(primary)) == []


@pytest.mark.parametrize(
    "sign_of_a_standby",
    [
        "SELECT pg_create_physical_replication_slot('gone')",
        "ALTER SYSTEM SET synchronous_standby_names = 'gone'",
    ],
)
def test_one_whose_standbys_are_only_down_goes_on_waiting(primary, sign_of_a_standby):
    wait_for_a_standby(primary, sign_of_a_standby)

    assert (list(tend(primary)), awaited(primary)) == ([], "gone")
