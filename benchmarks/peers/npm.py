"""Fetching a package with npm itself, so that the user's registry and proxy settings hold."""

import os
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from mallbots_chassis.local.downloads import cached, from_conda
from mallbots_chassis.local.shell import run


def from_npm(name: str, title: str, package: str) -> Path:
    """Return the folder of the package's files. None of its scripts is run."""

    def fill(folder: Path) -> None:
        programs = from_conda("node", "Node.js", ["nodejs=22"])
        environment = os.environ | {"PATH": os.pathsep.join([str(programs), *os.get_exec_path()])}
        if bundle := environment.get("SSL_CERT_FILE"):
            environment.setdefault("NODE_EXTRA_CA_CERTS", bundle)
        with TemporaryDirectory() as scratch:
            pack: list[str | Path] = [programs / "npm", "pack", "--ignore-scripts", package]
            run("npm", [*pack, "--no-update-notifier"], cwd=scratch, env=environment)
            [archive] = Path(scratch).glob("*.tgz")
            with tarfile.open(archive) as files:
                files.extractall(folder, filter="data")

    return cached(name, package, title, fill) / "package"
