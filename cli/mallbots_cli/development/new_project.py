"""mallbots new: a copy of examples/trip, with a wheel of the chassis that is installed here."""

import re
import shutil
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from hatchling.builders.wheel import WheelBuilder

from mallbots_cli.failure import Failure

_DEFINITIONS = Path(str(files("mallbots_definitions") / "topology.yaml")).parent
_CACHES = shutil.ignore_patterns("__pycache__", ".*_cache")


def new(name: Annotated[str, typer.Argument(help="The project's folder, such as travel.")]) -> None:
    """Write a working project on the chassis: two services, a saga, an event, a timer and tests."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,62}", name):
        raise Failure(
            f"{name!r} cannot name a project. Start with a letter, and use up to 63 letters, "
            "digits, `-` and `_`. The folder is made in the current one."
        )
    folder = Path(name)
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise Failure(f"{name} exists, and is not an empty folder. Choose another name.")
        # Drafted apart, so that a failed build leaves no half of a project behind.
        with TemporaryDirectory() as scratch:
            draft = Path(scratch, name)
            _write_project(draft)
            shutil.copytree(draft, folder, dirs_exist_ok=True)
    except OSError as error:
        raise Failure(f"cannot write {name}: {error.strerror or error}") from None
    print(f"Wrote {name}. Its README.md goes on from here:\n")
    print(f"  cd {name}\n  python3 -m venv .venv")
    print("  .venv/bin/pip install --requirement requirements-dev.txt\n  .venv/bin/pytest")


def _write_project(folder: Path) -> None:
    shutil.copytree(_DEFINITIONS / "project", folder, ignore=_CACHES)
    shutil.copy(_DEFINITIONS / "connector.yaml", folder)
    readme = folder / "README.md"
    _, _, below_the_title = readme.read_text(encoding="utf-8").partition("\n")
    readme.write_text(f"# {folder.name}\n{below_the_title}", encoding="utf-8")
    # By its path: by its name, pip would look for it on a public index.
    wheel = f"./wheels/{_build_the_chassis(folder / 'wheels').name}"
    (folder / "requirements.txt").write_text(f"{wheel}\n")
    (folder / "requirements-dev.txt").write_text(
        f"--requirement requirements.txt\n{wheel}[testing]\n"
    )


def _build_the_chassis(into: Path) -> Path:
    with TemporaryDirectory() as source:
        shutil.copytree(_DEFINITIONS / "chassis", source, dirs_exist_ok=True)
        package = "mallbots_chassis"
        shutil.copytree(str(files(package)), Path(source, package), ignore=_CACHES)
        [wheel] = WheelBuilder(source).build(directory=str(into), versions=["standard"])
    return Path(wheel)
