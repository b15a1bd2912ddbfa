"""`mallbots new`, and what the README that it writes tells its reader to do."""

import json
import os
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from mallbots_chassis.local.ports import any_free
from mallbots_cli.development.new_project import new
from mallbots_cli.failure import Failure
from mallbots_cli.stack import Stack
from tests.support.waiting import eventually

ROOT = Path(__file__).parents[2]
PINNED = {"PIP_CONSTRAINT": str(ROOT / "requirements.txt"), "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
IMPORT_EVERY_MODULE = """
import importlib, importlib.util, pkgutil, mallbots_chassis as chassis
names = [each.name for each in pkgutil.walk_packages(chassis.__path__, "mallbots_chassis.")]
names = [name for name in names if name.split(".")[1] not in {left_out}]
print(len([importlib.import_module(name) for name in names]))
others = "stripe", "openpyxl", "babel", "typer", "mallbots_mall", "mallbots_cli"
assert not [name for name in others if importlib.util.find_spec(name)]
"""


def run(folder, *command, **environment):
    environment = os.environ | PINNED | environment
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("name", ["", ".", "../up", "a/b", "-x", "9lives", "café", "a\n", "a" * 64])
def test_a_bad_name_is_refused(here, name):
    with pytest.raises(Failure, match="cannot name a project"):
        new(name)
    assert list(here.iterdir()) == []


def test_nothing_is_overwritten(here):
    (here / "used").mkdir()
    for path in "file", "used/README.md":
        (here / path).write_text("mine")

    for name in "file", "used":
        with pytest.raises(Failure, match=f"{name} exists, and is not an empty folder"):
            new(name)
    assert [path.read_text() for path in here.rglob("*") if path.is_file()] == ["mine"] * 2


def test_a_project_is_lint_clean_and_names_the_chassis_only_by_its_path(here):
    project = here / "travel"
    project.mkdir()

    new("travel")

    [wheel] = project.glob("wheels/mallbots_chassis-*.whl")
    assert (project / "requirements.txt").read_text() == f"./wheels/{wheel.name}\n"
    assert (project / "README.md").read_text().startswith("# travel\n")
    run(project, sys.executable, "-m", "ruff", "check", "--no-cache")
    run(project, sys.executable, "-m", "ruff", "format", "--check", "--no-cache")


@pytest.fixture(scope="module")
def outside(tmp_path_factory):
    """A folder with both wheels, and with `mallbots` installed from its own."""
    folder = tmp_path_factory.mktemp("outside")
    run(folder, sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, ROOT / "chassis")
    run(folder, sys.executable, "-m", "venv", "tool")
    run(folder, "tool/bin/pip", "install", "--no-compile", *folder.glob("mallbots-*.whl"))
    return folder


@pytest.mark.slow
def test_a_project_runs_and_passes_its_tests_with_the_chassis_alone(outside, databases, nowhere):
    run(outside, "tool/bin/mallbots", "new", "alone")
    project, python = outside / "alone", outside / "alone/.venv/bin/python"
    [built_here] = outside.glob("mallbots_chassis-*.whl")
    assert (project / "wheels" / built_here.name).read_bytes() == built_here.read_bytes()
    run(project, sys.executable, "-m", "venv", ".venv")
    install = python, "-m", "pip", "install", "--no-compile", "--requirement"

    # As the Dockerfile does.
    run(project, *install, "requirements.txt")
    served = int(
        run(project, python, "-c", IMPORT_EVERY_MODULE.format(left_out=("local", "testing")))
    )
    port = any_free()
    settings = {"MALLBOTS_DATABASE_URL": databases.empty(), "MALLBOTS_PORT": str(port)}
    settings["MALLBOTS_KAFKA_BOOTSTRAP"] = nowhere
    run(project, python, "-m", "mallbots_chassis", "migrate", "trips", **settings)
    serve = [python, "-m", "mallbots_chassis", "serve", "trips"]
    with subprocess.Popen(serve, cwd=project, env=os.environ | settings) as server:
        try:
            assert eventually(lambda: book(f"http://127.0.0.1:{port}"))["status"] == "running"
        finally:
            server.kill()

    run(project, *install, "requirements-dev.txt")
    assert int(run(project, python, "-c", IMPORT_EVERY_MODULE.format(left_out=()))) > served > 50
    assert " 5 passed" in run(project, ".venv/bin/pytest")


@pytest.mark.slow
def test_a_project_is_changed_run_and_mended_on_the_local_stack(outside):
    run(outside, "tool/bin/mallbots", "new", "stacked")
    project = outside / "stacked"
    stack = Stack(project / ".stack")

    def mallbots(*arguments):
        settings = {"MALLBOTS_HOME": str(stack.home), "MALLBOTS_MAX_ATTEMPTS": "1"}
        return run(project, outside / "tool/bin/mallbots", *arguments, **settings)

    def edit(file, old, new):
        text = (project / file).read_text()
        assert old in text
        (project / file).write_text(text.replace(old, new))

    edit("trips/domain.py", "    code: str\n", "    code: str\n    gate: str | None = None\n")
    mallbots("new-migration", "trips", "add_gate", "--topology", "topology.yaml")
    assert "add_column" in (project / "trips/migrations/trips_0003_add_gate.py").read_text()
    edit("trips/handlers.py", "event.code", "event.typo")
    try:
        mallbots("up", "--topology", "topology.yaml")
        trip = f"{stack.url}/api/v1/trips/{book(stack.url)['id']}"

        [letter] = eventually(lambda: json.loads(mallbots("dead-letters", "--json")))
        assert (letter["service"], "typo" in letter["error"]) == ("trips", True)
        assert get(f"{stack.url}/api/v1/ops/trips/dead-letters").status_code == 404
        edit("trips/handlers.py", "event.typo", "event.code")
        mallbots("kill", "trips")
        stack.wait_ready("trips")
        mallbots("dead-letters", "replay", "trips", "--all")

        eventually(lambda: get(f"{trip}/boarding-pass").json() == {"code": "SEAT-1"})
        assert get(trip).json()["status"] == "completed"
    finally:
        stack.down(wipe=True)


def get(url):
    return httpx.get(url, trust_env=False)


def book(url):
    """None while nothing listens."""
    try:
        answer = httpx.post(f"{url}/api/v1/trips", json={"city": "Oslo"}, trust_env=False)
    except httpx.ConnectError:
        return None
    return answer.raise_for_status().json()
