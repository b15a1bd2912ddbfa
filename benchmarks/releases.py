"""The two versions of MallBots that a run compares, each driven by its own `mallbots` command."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from mallbots_chassis.local import shell
from mallbots_cli.failure import Failure

# The release that the targets name.
PREVIOUS = "0.2.0"


@dataclass(frozen=True)
class Release:
    python: Path

    def run(self, home: Path, command: str) -> None:
        shell.run(f"`mallbots {command}`", self._command(command), env=_environment(home))

    def pids(self, home: Path) -> dict[str, int]:
        """The process id of each component of the stack in `home`."""
        status = subprocess.check_output(self._command("status", "--json"), env=_environment(home))
        return {name: state["pid"] for name, state in json.loads(status)["components"].items()}

    def passes_audit(self, home: Path) -> bool:
        return subprocess.run(self._command("audit"), env=_environment(home)).returncode == 0

    def _command(self, *arguments: str) -> list[str]:
        # -I, so that an older release finds none of today's code.
        return [str(self.python), "-I", "-m", "mallbots_cli", *arguments]


TODAY = Release(Path(sys.executable))


def install_previous() -> Release:
    # Imported by name, or mypy would hold the tests to its strict rules.
    releases = import_module("tests.upgrade.releases")
    try:
        return Release(releases.install(PREVIOUS).python)
    except releases.MissingCommit as missing:
        raise Failure(str(missing)) from None


def _environment(home: Path) -> dict[str, str]:
    return os.environ | {"MALLBOTS_HOME": str(home)}
