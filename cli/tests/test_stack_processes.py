"""Real components under a real supervisor, a few at a time."""

import os
import signal
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace

import httpx
import jwt
import psutil
import psycopg
import pytest

from mallbots_chassis.local.ports import is_free
from mallbots_cli.failure import Failure
from mallbots_cli.stack import Stack, startup, tools
from mallbots_cli.stack.home import Home
from mallbots_cli.waiting import wait_until

DATABASE = "postgres-depot"


@contextmanager
def only(folder, *names, settings=None):
    home, stack = Home(folder), Stack(folder)
    with home.locked():
        home.create()
    try:
        state = startup.launch_supervisor(home, replace(home.load(), settings=settings or {}))
        startup.start_components(tools.install(), home, state, *names)
        for name in names:
            stack.wait_ready(name)
        yield stack
    finally:
        stack.down()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Private, too long for a Unix socket, and hard to quote."""
    return tmp_path_factory.mktemp("home") / ("100%(s)s 'sûr' ;" + "x" * 120)


@pytest.fixture(scope="module")
def some(folder):
    with only(folder, DATABASE, "issuer", "ingress", "console") as stack:
        yield stack


def pid(stack, name):
    return stack.status()["components"][name]["pid"]


def get(url):
    return httpx.get(url, trust_env=False)


def test_a_killed_database_comes_back_with_what_was_committed(some):
    with psycopg.connect(some.databases["depot"]) as connection:
        connection.execute("CREATE TABLE kept AS SELECT 42 AS answer")
    for _ in range(5):
        before = pid(some, DATABASE)
        some.kill(DATABASE)
        some.wait_ready(DATABASE)
        assert pid(some, DATABASE) != before
    with psycopg.connect(some.databases["depot"]) as connection:
        assert connection.execute("SELECT answer FROM kept").fetchone() == (42,)


def test_a_database_stops_although_a_client_is_connected(some):
    with closing(psycopg.connect(some.databases["depot"])):
        some.stop(DATABASE)
    assert some.status()["components"][DATABASE] == {"state": "stopped", "pid": None}
    assert "database system is shut down" in some.log_path(DATABASE).read_text()
    with pytest.raises(Failure, match="is not running"):
        some.kill(DATABASE)
    some.start(DATABASE)
    psycopg.connect(some.databases["depot"]).close()


def test_a_frozen_database_answers_on_an_open_connection_only_once_thawed(some):
    with psycopg.connect(some.databases["depot"]) as connection, ThreadPoolExecutor() as pool:
        with some.frozen(DATABASE):
            backend = psutil.Process(connection.info.backend_pid)
            assert wait_until(lambda: backend.status() == psutil.STATUS_STOPPED, 10)
            answer = pool.submit(connection.execute, "SELECT 42")
        assert answer.result(60).fetchone() == (42,)


def test_a_frozen_database_still_stops_cleanly(some):
    shutdowns = some.log_path(DATABASE).read_text().count("database system is shut down")
    some.freeze(DATABASE)
    some.stop(DATABASE)
    assert some.log_path(DATABASE).read_text().count("database system is shut down") > shutdowns
    some.start(DATABASE)


def test_a_database_needs_its_password(some):
    with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
        psycopg.connect(some.databases["depot"], password="guess")


def test_a_token_verifies_against_the_keys_that_the_issuer_publishes(some, folder):
    issuer = Home(folder).load().url("issuer")
    discovery = get(f"{issuer}/.well-known/openid-configuration").json()
    keys = jwt.PyJWKSet.from_dict(get(discovery["jwks_uri"]).json())
    token = some.token("alice", ["staff"])
    key = keys[jwt.get_unverified_header(token)["kid"]]
    claims = jwt.decode(token, key, audience="mallbots", issuer=discovery["issuer"])
    assert (claims["sub"], claims["roles"]) == ("alice", ["staff"])


def test_the_issuer_cannot_be_managed_over_http(some, folder):
    issuer = Home(folder).load().url("issuer")
    assert httpx.post(f"{issuer}/api/keys/rotate", trust_env=False).status_code in (401, 403)


def test_the_ingress_answers_503_for_a_service_that_is_down(some):
    response = httpx.post(f"{some.url}/api/v1/orders", json={}, trust_env=False)
    assert response.status_code == 503
    assert response.headers["Content-Type"] == "application/problem+json"
    assert response.headers["Retry-After"] == "2"
    assert "ordering" in response.json()["detail"]


@pytest.mark.parametrize("path", ["/healthz", "/metrics", "/errors/unavailable/anything"])
def test_the_ingress_leads_to_nothing_internal(some, path):
    assert get(some.url + path).status_code == 404


def test_the_ingress_keeps_its_connections_to_a_service_after_a_rush(some):
    with httpx.Client(trust_env=False) as client, ThreadPoolExecutor(16) as pool:
        list(pool.map(client.get, [some.url + "/api/v1/nothing"] * 200))

    onward = psutil.Process(pid(some, "console")).net_connections()
    # Go keeps only two unless it is told otherwise.
    assert sum(each.status == psutil.CONN_ESTABLISHED for each in onward) > 4


def test_an_api_route_that_no_service_has_is_answered_as_a_problem(some):
    response = get(some.url + "/api/v1/nothing")
    assert (response.status_code, response.json()["code"]) == (404, "not_found")


def test_only_its_owner_can_read_a_file_that_holds_a_secret(some, folder):
    home = Home(folder)
    secrets = [home.load().database_password.encode(), b"PRIVATE KEY", b"management_secret"]
    files = [path for path in home.folder.rglob("*") if path.is_file()]
    holders = [path for path in files if any(secret in path.read_bytes() for secret in secrets)]
    assert {stat.S_IMODE(path.stat().st_mode) for path in holders} == {0o600}
    assert not [path for path in holders if path.suffix == ".log"]


def test_a_second_stack_takes_none_of_the_ports_of_the_first(some, folder, tmp_path):
    with only(tmp_path):
        first, second = (set(Home(each).load().ports.values()) for each in (folder, tmp_path))
    assert first.isdisjoint(second)


def test_a_component_with_bad_settings_is_named_with_the_end_of_its_log(tmp_path):
    with (
        pytest.raises(Failure, match=r"(?s)console exits as soon as.*MALLBOTS_LOG_LEVEL"),
        only(tmp_path, "console", settings={"MALLBOTS_LOG_LEVEL": "LOUD"}),
    ):
        pass


def test_down_ends_what_a_killed_supervisor_left_behind(tmp_path):
    with only(tmp_path, DATABASE) as stack:
        home = Home(tmp_path)
        os.kill(int((home.folder / "run" / "supervisor.pid").read_text()), signal.SIGKILL)
        assert wait_until(lambda: not stack.running, 10)
        psycopg.connect(stack.databases["depot"]).close()
    assert is_free(home.load().ports[DATABASE])
