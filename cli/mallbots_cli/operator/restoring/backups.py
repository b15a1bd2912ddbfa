"""mallbots backup, and mallbots restore: the local stack's databases, as files."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import psycopg
import sqlalchemy as sa
import typer
from psycopg import sql
from pydantic import BaseModel, SecretStr, ValidationError

from mallbots_chassis.local.shell import run
from mallbots_chassis.restore import hold
from mallbots_chassis.schema import upgrade
from mallbots_chassis.settings import DatabaseSettings
from mallbots_chassis.storage.database import connect
from mallbots_cli.failure import Failure
from mallbots_cli.private_files import write_private
from mallbots_cli.stack import Stack, tools

Folder = Annotated[Path, typer.Argument(metavar="DIR")]

_MANIFEST = "backup.json"
_END_SESSIONS = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s"


class Manifest(BaseModel):
    """Written last, so a folder without it holds no whole backup."""

    taken_at: datetime
    currency: str | None
    # Each service's dump, by its SHA-256.
    dumps: dict[str, str]


def backup(folder: Folder) -> None:
    """Dump every database of the local stack into a new or empty folder. It may be running."""
    stack = _the_mall()
    with _explaining(f"cannot back up into {folder}"):
        if folder.exists() and any(folder.iterdir()):
            raise Failure(f"{folder} is not empty")
        with stack.databases_running() as databases, ExitStack() as open_snapshots:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            connections = {
                service: open_snapshots.enter_context(psycopg.connect(url))
                for service, url in databases.items()
            }
            # All at once, so that the dumps show nearly one moment however long they take.
            taken_at = datetime.now(UTC)
            snapshots = {service: _snapshot(each) for service, each in connections.items()}
            for service, snapshot in snapshots.items():
                dump = _dump_of(service, folder)
                dump.touch(mode=0o600)
                options = ["--format=custom", f"--snapshot={snapshot}", f"--file={dump}"]
                _run("pg_dump", databases[service], *options)
        dumps = {service: _digest(_dump_of(service, folder)) for service in snapshots}
        manifest = Manifest(taken_at=taken_at, currency=stack.currency, dumps=dumps)
        write_private(folder / _MANIFEST, manifest.model_dump_json(indent=2))
    print(f"Backed up {len(dumps)} databases into {folder}. They hold personal data.")


def restore(
    folder: Folder,
    service: Annotated[
        list[str] | None, typer.Option(help="Only this one's database; repeatable.")
    ] = None,
) -> None:
    """Replace the local stack's databases with a backup's, and put their services on hold."""
    stack, manifest = _the_mall(), _read_manifest(folder)
    services = list(dict.fromkeys(service or manifest.dumps))
    if manifest.currency != stack.currency:
        raise Failure(f"the backup is in {manifest.currency}, and this stack in {stack.currency}")
    cause = f"Its database was restored from a backup of {manifest.taken_at:%F %T} UTC."
    with _explaining(f"cannot restore from {folder}"):
        for name in services:
            if name not in manifest.dumps or name not in stack.databases:
                raise Failure(f"{name!r} is not one of: {', '.join(manifest.dumps)}")
            if _digest(_dump_of(name, folder)) != manifest.dumps[name]:
                raise Failure(f"{_dump_of(name, folder)} has changed since the backup")
        with stack.databases_running() as databases:
            # All are loaded before any is put in place, so a dump that fails changes nothing.
            for name in services:
                _load_beside(name, databases[name], _dump_of(name, folder), cause)
            for name in services:
                _put_in_place(name, databases[name])
    print(f"Restored {', '.join(services)}, now on hold.")
    print(f"Next: {'' if stack.running else '`mallbots up`, then '}`mallbots recover`.")


def _the_mall() -> Stack:
    stack = Stack.from_environment()
    if not stack.is_mall:
        raise Failure("this is for the mall's databases, and this stack runs other services")
    return stack


def _read_manifest(folder: Path) -> Manifest:
    try:
        return Manifest.model_validate_json((folder / _MANIFEST).read_bytes())
    except OSError as error:
        raise Failure(f"{folder} holds no whole backup: {_MANIFEST}: {error.strerror}") from None
    except ValidationError:
        raise Failure(f"{folder / _MANIFEST} is not what `mallbots backup` writes") from None


def _snapshot(connection: psycopg.Connection[tuple[str]]) -> str:
    connection.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
    [(name,)] = connection.execute("SELECT pg_export_snapshot()")
    return name


def _load_beside(service: str, url: str, dump: Path, cause: str) -> None:
    draft = f"{service}_restoring"
    with psycopg.connect(_in(url, "postgres"), autocommit=True) as server:
        server.execute(sql.SQL("DROP DATABASE IF EXISTS {} (FORCE)").format(sql.Identifier(draft)))
        server.execute(sql.SQL("CREATE DATABASE {}").format(sql.Identifier(draft)))
    _run("pg_restore", _in(url, draft), "--single-transaction", "--no-owner", str(dump.absolute()))
    settings = DatabaseSettings(database_url=SecretStr(_in(url, draft)))
    upgrade(f"mallbots_{service}", settings)
    engine = connect(settings)
    with engine.begin() as connection:
        hold.place(connection, cause)
        connection.exec_driver_sql("ANALYZE")
    engine.dispose()


def _put_in_place(service: str, url: str) -> None:
    name, draft = sql.Identifier(service), sql.Identifier(f"{service}_restoring")
    with psycopg.connect(_in(url, "postgres"), autocommit=True) as server:
        if server.execute("SELECT FROM pg_database WHERE datname = %s", [service]).rowcount:
            # Or Debezium would be back at once, and a slot that is read cannot be dropped.
            server.execute(sql.SQL("ALTER DATABASE {} ALLOW_CONNECTIONS false").format(name))
            server.execute(_END_SESSIONS, [service])
            server.execute(sql.SQL("DROP DATABASE {} (FORCE)").format(name))
        server.execute(sql.SQL("ALTER DATABASE {} RENAME TO {}").format(draft, name))


def _run(program: str, url: str, *arguments: str) -> None:
    """The password goes by the environment, where other users cannot list it."""
    address = sa.make_url(url)
    environment = {
        "PGHOST": address.host or "",
        "PGPORT": str(address.port),
        "PGUSER": address.username or "",
        "PGPASSWORD": address.password or "",
        "PATH": os.defpath,
    }
    command = [str(tools.install_programs() / program), f"--dbname={address.database}", *arguments]
    run(f"{program} of {address.database}", command, env=environment)


def _in(url: str, database: str) -> str:
    return sa.make_url(url).set(database=database).render_as_string(hide_password=False)


def _dump_of(service: str, folder: Path) -> Path:
    return folder / f"{service}.dump"


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def _explaining(what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, psycopg.OperationalError) as error:
        raise Failure(f"{what}: {error}") from None
