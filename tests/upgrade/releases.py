"""The released commits, each installed from this repository's history with its own pins."""

import io
import os
import subprocess
import sys
import tarfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from mallbots_chassis.local.downloads import cached

ROOT = Path(__file__).parents[2]
# Add each release here, last. Today's code must open the data that any of them has stored.
RELEASES = {
    "0.1.0": "2884a9afba8e3f812c6f384dd46ef23f4f793770",
    "0.2.0": "528ef081bca68dbbc5bb7038fd0cf6c22d31608a",
}
# Programs that follow this one's docs must keep working.
LAST_RELEASE = list(RELEASES)[-1]


class MissingCommit(Exception):
    pass


@dataclass(frozen=True)
class Installation:
    """One version of MallBots: a release, or the working tree."""

    name: str
    source: Path
    python: Path

    def run(self, *arguments, environment=None):
        """Run its Python to a successful end, and return what it printed."""
        process = subprocess.run(
            # -I, so that a release finds none of today's code by way of the folder or PYTHONPATH.
            [self.python, "-I", *arguments],
            env=os.environ | (environment or {}),
            capture_output=True,
            text=True,
            check=False,
        )
        output = process.stdout[-3000:] + process.stderr[-3000:]
        assert process.returncode == 0, f"{self.name} failed at {arguments}:\n{output}"
        return process.stdout

    def mallbots(self, *arguments, environment=None):
        return self.run("-m", "mallbots_cli", *arguments, environment=environment)


TODAY = Installation("today", ROOT, Path(sys.executable))


def install(version, repository=ROOT):
    # Asked even when the cache is warm, so that a shallow clone fails alike on every machine.
    commit = _find(version, repository)
    # A virtual environment works only with the interpreter that made it.
    recipe = f"{commit} {sys.base_prefix} {sys.version_info[:2]}"
    fill = partial(_fill, repository, commit)
    folder = cached(f"release-{version}", recipe, f"MallBots {version}", fill)
    return Installation(version, folder / "source", folder / "venv/bin/python")


def _find(version, repository):
    commit = RELEASES[version]
    command = ["git", "-C", repository, "rev-parse", "--verify", "--quiet", f"{commit}^{{commit}}"]
    found = subprocess.run(command, capture_output=True, text=True, check=False)
    if found.returncode != 0:
        raise MissingCommit(
            f"Release {version} is commit {commit}, which the history of {repository} lacks. "
            "In a shallow clone, run `git fetch --unshallow`; in GitHub Actions, check out with "
            "`fetch-depth: 0`."
        )
    return found.stdout.strip()


def _fill(repository, commit, folder):
    source, venv = folder / "source", folder / "venv"
    archive = subprocess.check_output(["git", "-C", repository, "archive", commit])
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(source, filter="data")
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    pip = [venv / "bin/python", "-I", "-m", "pip", "install", "--quiet"]
    subprocess.run([*pip, "--constraint", source / "requirements.txt", source], check=True)
