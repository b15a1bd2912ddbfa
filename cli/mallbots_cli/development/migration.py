"""mallbots new-migration"""

import re
import sys
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from alembic.autogenerate import produce_migrations, render_python_code
from pydantic import SecretStr

from mallbots_chassis.local.project import read_project
from mallbots_chassis.schema import alembic_config, migration_context, upgrade
from mallbots_chassis.settings import DatabaseSettings
from mallbots_chassis.storage import tables
from mallbots_cli.stack.postgres import scratch_server
from mallbots_cli.topology import WITH_DATABASE

_FILE = '''"""{title}."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "{revision}"
down_revision = {previous!r}


def upgrade() -> None:
{steps}
'''
_IMPORTS_IF_USED = {
    "sa.": "import sqlalchemy as sa\n",
    "postgresql.": "from sqlalchemy.dialects import postgresql\n",
}


def new_migration(
    service: str,
    name: Annotated[str, typer.Argument(help="What changes, such as add_expiry.")],
    topology: Annotated[
        Path | None, typer.Option(help="The file that lists the service, if it is not the mall's.")
    ] = None,
) -> None:
    """Write a migration for how a service's tables.py differs from what its migrations make."""
    packages = {each: f"mallbots_{each}" for each in WITH_DATABASE}
    if topology:
        project = read_project(topology)
        packages = {each: own.package for each, own in project.services.items()}
        sys.path.insert(0, str(project.root))
    if service not in packages:
        hint = "" if topology else ". For a service of your own, give --topology"
        raise typer.BadParameter(f"SERVICE is one of: {', '.join(packages)}{hint}")
    if not re.fullmatch("[a-z0-9_]+", name):
        raise typer.BadParameter("NAME says what changes, as in add_expiry")
    package = packages[service]
    folder = Path(str(files(package))) / "migrations"
    folder.mkdir(exist_ok=True)
    if not (steps := _missing_steps(package)):
        raise typer.BadParameter(f"the migrations of {service} make its tables already")
    count = len(list(folder.glob(f"{service}_*.py")))
    revision, previous = f"{service}_{count + 1:04}", f"{service}_{count:04}" if count else None
    title = name.replace("_", " ").capitalize()
    file = folder / f"{revision}_{name}.py"
    text = _FILE.format(title=title, revision=revision, previous=previous, steps=steps)
    for prefix, line in _IMPORTS_IF_USED.items():
        text = text if prefix in steps else text.replace(line, "")
    file.write_text(text)
    print(f"Wrote {file}")
    for step in steps.splitlines():
        if "add_column" in step and "nullable=False" in step and "server_default" not in step:
            print(f"Stored rows need a value, so give this a server_default: {step.strip()}")


def _missing_steps(package: str) -> str:
    declared = [tables.metadata, import_module(f"{package}.tables").metadata]
    with TemporaryDirectory() as folder, scratch_server(Path(folder)) as url:
        settings = DatabaseSettings(database_url=SecretStr(url))
        upgrade(package, settings)
        with alembic_config(package, settings) as config:
            context = migration_context(config)
            changes = produce_migrations(context, declared).upgrade_ops  # type: ignore[arg-type]
    if changes is None or changes.is_empty():
        return ""
    # The first and the last line are Alembic's comments.
    steps = "\n".join(render_python_code(changes).splitlines()[1:-1])
    return steps.replace("astext_type=Text()", "")
