"""The last release's examples/trip, as a project of its own on today's chassis and stack."""

import os
import shutil
import subprocess
import sys

from mallbots_cli.stack import Stack


def test_it_prints_what_that_releases_readme_shows(release, tmp_path_factory):
    project, stack = tmp_path_factory.mktemp("project"), Stack(tmp_path_factory.mktemp("trip"))
    shutil.copytree(release.source / "examples", project / "examples")
    readme = (project / "examples/README.md").read_text(encoding="utf-8")
    shown = readme.partition("$ make example\n")[2].partition("```")[0]

    try:
        # The folder comes first on the path, so this is the release's example and not today's.
        run = subprocess.run(
            [sys.executable, "-m", "examples.trip"],
            cwd=project,
            env=os.environ | {"MALLBOTS_HOME": str(stack.home)},
            capture_output=True,
            text=True,
            check=False,
        )
        assert run.returncode == 0, run.stderr
        assert stack.environment("trips")["PYTHONPATH"].startswith(str(project))
    finally:
        stack.down()

    assert shown.count("compensated  seat 1,") == 2
    assert shown in run.stdout
