"""`mallbots up` on a stack that a release is running, and that release's `up` afterwards."""

import sys
from contextlib import closing
from functools import partial

import psutil
import psycopg
import pytest

from mallbots_chassis.storage import schema_guard
from mallbots_cli import topology
from mallbots_cli.failure import Failure
from mallbots_cli.stack import Stack
from mallbots_cli.stack.components import is_ready
from mallbots_cli.stack.home import Home
from tests.cluster.journeys import must_complete_an_order
from tests.support.callers import Callers
from tests.support.mall import Mall
from tests.support.waiting import eventually

pytestmark = pytest.mark.every_release


@pytest.fixture
def stack(tmp_path_factory):
    stack = Stack(tmp_path_factory.mktemp("running"))
    yield stack
    stack.down()


def test_todays_code_takes_over_and_the_release_then_refuses(release, stack):
    def released(command):
        release.mallbots(command, environment={"MALLBOTS_HOME": str(stack.home)})

    released("up")
    services, token = list(stack.databases), stack.token("admin", ["admin"])

    # The last to be migrated cannot be, so none is.
    with psycopg.connect(stack.databases[services[-1]], autocommit=True) as connection:
        connection.execute("CREATE TABLE recorded_settings ()")
        with pytest.raises(Failure, match=f"cannot migrate the database of {services[-1]}"):
            stack.up({})
        connection.execute("DROP TABLE recorded_settings")
    for service, url in stack.databases.items():
        with psycopg.connect(url) as connection:
            assert schema_guard.version_table(connection) == "alembic_version"
        eventually(partial(is_ready, service, Home(stack.home).load()))

    with Callers(stack.url, token, services) as callers:
        stack.up({})
    print(callers)

    assert callers.interrupted == set(services)
    # 0.1.0's stack has no ledger, so it is restarted whole, with its ingress.
    assert callers.failures == [] or release.name == "0.1.0"
    for name in (*topology.SERVICES, "cards"):
        command = psutil.Process(stack.status()["components"][name]["pid"]).cmdline()
        assert command[0] == sys.executable
    with closing(Mall(stack.url, stack.token)) as mall:
        must_complete_an_order(mall)

    stack.down()
    with pytest.raises(AssertionError, match="The database is newer than this release"):
        released("up")
