"""Two releases of one service never both use its database."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import httpx
import pytest

from mallbots_chassis.local.ports import any_free
from mallbots_chassis.schema import migrating, upgrade
from mallbots_chassis.settings import DatabaseSettings
from mallbots_chassis.storage import schema_guard
from mallbots_chassis.storage.errors import UnfitDatabase
from tests.support.waiting import eventually

OLD = "mallbots_customers"
NEXT_MIGRATION = """
from alembic import op

revision = "later_0001"
down_revision = None


def upgrade():
    op.execute("ALTER TABLE customers ADD nickname text")
"""


@pytest.fixture
def new(tmp_path, monkeypatch):
    """The package of a later release of customers, which has one more migration."""
    folder = tmp_path / "later_customers" / "migrations"
    folder.mkdir(parents=True)
    (folder.parent / "__init__.py").touch()
    (folder.parent / "app.py").write_text(f"from {OLD}.app import create_app")
    (folder / "later_0001.py").write_text(NEXT_MIGRATION)
    for script in Path(str(files(OLD))).glob("migrations/*.py"):
        shutil.copy(script, folder)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    yield "later_customers"
    sys.modules.pop("later_customers", None)


@pytest.fixture(autouse=True)
def _refusals_are_not_remembered(monkeypatch):
    monkeypatch.setattr(schema_guard, "_REFUSAL_STANDS", 0)


@pytest.fixture
def url(databases):
    return databases.migrated("customers")


@pytest.fixture
def settings(url):
    return DatabaseSettings(database_url=url)


@pytest.fixture
def pod(start_service, url):
    def start(package):
        rig = start_service("customers", database_url=url)
        rig.service.check_before_serving(package)
        return rig.as_("me")

    return start


def is_ready(pod):
    return pod.get("http://service/readyz").is_success


def works(pod):
    return pod.get("/customers/me").status_code == 404


def why_it_waits(pod):
    pod.get("/customers/me")  # It may first find that its connection has been ended.
    answer = pod.get("/customers/me")
    assert (answer.status_code, answer.headers["Retry-After"]) == (503, "2")
    return answer.json()["detail"]


def test_a_release_with_the_same_storage_leaves_the_old_pod_alone(pod, settings):
    old = pod(OLD)
    assert works(old)

    with migrating(OLD, settings) as migration:
        assert not migration.changes_anything
        assert works(old)
        assert works(pod(OLD))


def test_a_migration_shuts_the_old_pod_out_and_lets_the_new_one_in(pod, new, settings):
    old, waiting = pod(OLD), pod(new)
    assert works(old)
    assert "older than this release" in why_it_waits(waiting)

    with migrating(new, settings):
        assert why_it_waits(old) == why_it_waits(waiting) == "The database is being migrated."
        assert (is_ready(old), is_ready(waiting)) == (True, False)

    assert "newer than this release" in why_it_waits(old)
    assert works(waiting)
    assert (is_ready(old), is_ready(waiting)) == (False, True)


def test_an_old_pod_is_ready_for_as_long_as_no_new_one_is_at_work(
    pod, start_service, url, new, settings
):
    old = pod(OLD)
    assert works(old)

    upgrade(new, settings)

    assert "newer than this release" in why_it_waits(old)
    eventually(lambda: is_ready(old), 10)
    # By this, `mallbots up` knows to restart it.
    assert old.get("http://service/readyz").text == "waiting"

    successor = start_service("customers", database_url=url)
    successor.service.check_before_serving(new)
    assert works(successor.as_("me"))
    assert not is_ready(old)

    successor.service.database.engine.dispose()  # As when it crashes.
    eventually(lambda: is_ready(old), 10)


def test_a_new_pod_is_ready_once_the_migration_is_sure_but_works_only_after_it(pod, new, settings):
    waiting = pod(new)

    with migrating(new, settings) as migration:
        schema_guard.announce_success(migration.connection)

        assert is_ready(waiting)
        assert why_it_waits(waiting) == "The database is being migrated."


def test_a_migration_that_is_refused_leaves_the_old_pod_serving(pod, new, settings):
    old = pod(OLD)
    assert works(old)

    with suppress(UnfitDatabase), migrating(new, settings):
        assert why_it_waits(old)
        raise UnfitDatabase("Not yet.")

    assert works(old)
    assert "older than this release" in why_it_waits(pod(new))


def test_a_pod_that_waits_does_not_connect_for_each_request(
    start_service, url, new, settings, monkeypatch
):
    monkeypatch.setattr(schema_guard, "_REFUSAL_STANDS", 3600)
    upgrade(new, settings)
    rig = start_service("customers", database_url=url)
    with pytest.raises(UnfitDatabase):
        rig.service.check_before_serving(OLD)
    attempts = []
    monkeypatch.setattr(schema_guard, "enter", attempts.append)

    assert "newer than this release, which lacks later_0001" in why_it_waits(rig.as_("me"))
    assert attempts == []


def environment(url, issuer, nowhere, **settings):
    usual = {
        "DATABASE_URL": url,
        "PORT": "0",
        "KAFKA_BOOTSTRAP": nowhere,
        "OIDC_ISSUER": issuer.url,
    }
    return os.environ | {f"MALLBOTS_{name}": value for name, value in (usual | settings).items()}


def command(url, issuer, nowhere, *arguments, **settings):
    return subprocess.run(
        [sys.executable, "-m", "mallbots_cli", *arguments],
        env=environment(url, issuer, nowhere, **settings),
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )


def test_a_pod_refuses_to_start_on_a_newer_database_and_says_so(
    url, new, settings, issuer, nowhere
):
    upgrade(new, settings)

    run = command(url, issuer, nowhere, "serve", "customers")

    assert run.returncode == 1
    assert "newer than this release, which lacks later_0001" in run.stderr
    assert "Traceback" not in run.stderr


def test_in_a_rollout_the_init_container_leaves_a_migration_to_the_service(
    pod, url, new, issuer, nowhere
):
    old = pod(OLD)

    run = command(url, issuer, nowhere, "migrate", "customers", f"--package={new}", OLD_PODS="a=b")

    assert (run.returncode, "migrates this database itself" in run.stdout) == (0, True)
    # An operator who runs it in a pod, after restoring an older backup, must not think it done.
    assert "restart it" in run.stdout
    assert works(old)


def test_in_a_rollout_the_new_pod_migrates_and_turns_ready(pod, url, new, issuer, nowhere):
    old, port = pod(OLD), any_free()
    serve = [sys.executable, "-m", "mallbots_cli", "serve", "customers", f"--package={new}"]
    settings = environment(url, issuer, nowhere, OLD_PODS="a=b", HOST="127.0.0.1", PORT=str(port))

    def the_new_pod_is_ready():
        with suppress(httpx.TransportError):
            return httpx.get(f"http://127.0.0.1:{port}/readyz", trust_env=False).is_success

    with subprocess.Popen(serve, env=settings) as process:
        try:
            eventually(the_new_pod_is_ready, 120)
        finally:
            process.kill()

    assert "newer than this release" in why_it_waits(old)


def test_a_pod_whose_migration_is_refused_ends_and_says_why(pod, url, new, issuer, nowhere):
    old, settings = pod(OLD), {"OLD_PODS": "a=b", "CURRENCY": "EUR"}

    run = command(url, issuer, nowhere, "serve", "customers", f"--package={new}", **settings)

    assert run.returncode == 1
    assert "is in USD, but MALLBOTS_CURRENCY is EUR" in run.stdout + run.stderr
    old.get("/customers/me")
    assert works(old)
