"""`make publish` and `make deploy`, with real Helm for all that needs no registry or cluster."""

import json
import os
import re
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
import yaml

from mallbots_cli import topology
from tests.chart.rendering import helm
from tests.support.chart import CHART, MODES, CommandFailed, run

ROOT = Path(__file__).parents[2]
REGISTRY = "registry.example.com:5000/shop/"
PROGRAM = """#!{python}
import json, os, sys
from pathlib import Path

here, arguments = Path(__file__), sys.argv[1:]
with here.with_name("calls").open("a") as calls:
    print(json.dumps([here.name, *arguments]), file=calls)
if arguments[0] == "package":
    os.execv({helm!r}, ["helm", *arguments])
if arguments[:2] == ["get", "values"]:
    print(here.with_name("installed.json").read_text())
if arguments[:2] == ["get", "metadata"]:
    print(json.dumps(dict(appVersion="0.0.1")))
"""


@pytest.fixture
def make(tmp_path, monkeypatch):
    """Runs a target, and returns its calls of Docker and Helm."""
    for name in ("docker", "helm"):
        (tmp_path / name).write_text(PROGRAM.format(python=sys.executable, helm=str(helm())))
        (tmp_path / name).chmod(0o700)
    (calls := tmp_path / "calls").touch()
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.delenv("MAKEFLAGS", raising=False)

    def make(*arguments):
        settings = ["TAG=9.9.9", "DOCKER=docker", f"DIST={tmp_path / 'dist'}"]
        run("make", "-C", ROOT, "--old-file=.venv/installed-dev", *settings, *arguments)
        return [json.loads(line) for line in calls.read_text().splitlines()]

    return make


def our_images(chart, *options):
    """Between them, these two modes use every image."""
    command = [helm(), "template", "mall", chart, "--values=-", *options]
    texts = [run(*command, stdin=json.dumps(MODES[mode])) for mode in ("bundled", "operators")]
    return set(re.findall(r'image: "(.*mallbots.*)"', "\n".join(texts)))


@pytest.mark.slow
def test_a_published_chart_names_the_images_that_were_pushed_and_a_deploy_keeps_them(
    make, tmp_path
):
    calls = make("publish", f"REGISTRY={REGISTRY}")
    pushed = {call[2] for call in calls if call[:2] == ["docker", "push"]}
    [package] = [call[2] for call in calls if call[:2] == ["helm", "push"]]
    assert len(pushed) == 4
    assert our_images(package) == pushed

    installed = yaml.safe_load(run(helm(), "show", "values", package))
    (tmp_path / "installed.json").write_text(json.dumps(installed))
    upgrade = make("deploy", "SERVICE=all")[-1]
    settings = upgrade[upgrade.index("--set-string") :]
    assert our_images(CHART, *settings) == pushed


@pytest.mark.slow
@pytest.mark.parametrize(("installed", "kept"), [("", "0.0.1"), ("0.0.2", "0.0.2")])
def test_a_deploy_from_a_newer_checkout_moves_only_its_service(make, tmp_path, installed, kept):
    (tmp_path / "installed.json").write_text(json.dumps({"serviceDefaults": {"tag": installed}}))

    upgrade = make("deploy", "SERVICE=ordering")[-1]

    settings = upgrade[upgrade.index("--set-string") :]
    text = run(helm(), "template", "mall", CHART, "--set=infrastructure=bundled", *settings)
    tags = {
        container["name"]: container["image"].rpartition(":")[2]
        for each in yaml.safe_load_all(text)
        if each and each["kind"] == "Deployment"
        for container in each["spec"]["template"]["spec"]["containers"]
    }
    assert tags.pop("watcher") == version("mallbots")
    assert tags.pop("ordering") == "9.9.9"
    assert {tags[name] for name in topology.SERVICES if name != "ordering"} == {kept}


def test_a_deploy_changes_nothing_if_it_cannot_read_the_release(make, tmp_path):
    with pytest.raises(CommandFailed, match="Helm gave no values"):
        make("deploy", "SERVICE=ordering")
    assert "upgrade" not in (tmp_path / "calls").read_text()


def test_the_command_line_has_nothing_to_move_in_the_cluster(make, tmp_path):
    assert make("deploy", "SERVICE=cli") == []

    (tmp_path / "installed.json").write_text('{"image": {"repository": "mine"}}')
    upgrade = make("deploy", "SERVICE=cli ordering")[-1]
    kept, moved = [word for word in upgrade if "=" in word]
    stay = {f"services.{name}.tag=0.0.1" for name in topology.SERVICES if name != "ordering"}
    assert set(kept.split(",")) == {"image.repository=mine", *stay}
    assert moved == "services.ordering.tag=9.9.9"
