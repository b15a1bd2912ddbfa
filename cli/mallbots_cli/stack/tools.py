"""The programs that the stack runs."""

import sys
from dataclasses import dataclass
from pathlib import Path

from mallbots_chassis.local import postgres
from mallbots_chassis.local.downloads import cache_folder, cached, from_conda
from mallbots_chassis.local.shell import run
from mallbots_cli.stack import maven

RECIPES = Path(__file__).with_name("recipes")
CONDA_PACKAGES = [postgres.CONDA_PACKAGE, "openjdk=21", "maven=3.9", "traefik=3.7", "mailpit=1.30"]


@dataclass(frozen=True)
class Tools:
    programs: Path
    kafka_jars: Path
    connect_plugins: Path


def install() -> Tools:
    """Return the cached tools, after fetching those that are missing."""
    programs = install_programs()
    return Tools(
        programs=programs,
        kafka_jars=_install_jars("kafka", programs) / "kafka",
        connect_plugins=_install_jars("debezium", programs),
    )


def install_programs() -> Path:
    """Return the folder that holds postgres, java, mvn, traefik and mailpit."""
    return from_conda("programs", "PostgreSQL, Java, Maven, Traefik and Mailpit", CONDA_PACKAGES)


def _install_jars(name: str, programs: Path) -> Path:
    pom = RECIPES / name / "pom.xml"

    def fill(folder: Path) -> None:
        maven.copy_dependencies(pom, folder / name, programs, cache_folder() / "maven")

    return cached(name, pom.read_text(encoding="utf-8"), name.title(), fill)


def install_issuer() -> Path:
    """Return the Python that has nanoidp. Only the mall's stack needs it."""
    pins = RECIPES / "issuer.txt"

    def fill(folder: Path) -> None:
        run("making the issuer's environment", [sys.executable, "-m", "venv", folder])
        pip: list[str | Path] = [folder / "bin/python", "-I", "-m", "pip"]
        run("installing nanoidp", [*pip, "install", "--no-deps", "--requirement", pins])

    # A virtual environment works only with the interpreter that made it.
    recipe = f"{sys.base_prefix} {sys.version_info[:2]} {pins.read_text(encoding='utf-8')}"
    return cached("issuer", recipe, "the token issuer", fill) / "bin/python"
