"""A PostgreSQL server: one for each service, or one alone for tests."""

import os
import pwd
import secrets
import shutil
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psycopg

from mallbots_cli.failure import Failure
from mallbots_cli.stack import ports, tools
from mallbots_cli.stack.program import Program
from mallbots_cli.stack.shell import run
from mallbots_cli.waiting import wait_until

SUPERUSER = "mallbots"
SETTINGS = {
    "listen_addresses": "127.0.0.1",
    "unix_socket_directories": "",
    "wal_level": "logical",
    "shared_buffers": "32MB",
    "timezone": "UTC",
    "log_timezone": "UTC",
    # The detail of an error quotes the row, which may hold personal data.
    "log_error_verbosity": "terse",
}


def url(port: int, password: str, database: str) -> str:
    return f"postgresql://{SUPERUSER}:{password}@127.0.0.1:{port}/{database}"


def create(programs: Path, folder: Path, password: str, database: str) -> None:
    """Make a data folder that holds one empty database, unless it is there already."""
    if folder.exists():
        return
    draft = folder.with_name(f"{folder.name}.draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(mode=0o700, parents=True)
    if user := _user():
        os.chown(draft, user.pw_uid, user.pw_gid)
    options = _process_options(draft)
    initdb = ["--username", SUPERUSER, "--encoding=UTF8", "--locale=C", "--auth=reject"]
    # The built-in locale knows the case of every letter, and is the same on every machine.
    initdb += ["--locale-provider=builtin", "--builtin-locale=C.UTF-8"]
    try:
        run("initdb", [programs / "initdb", "-D", _data_path(), *initdb], **options)
    except PermissionError as error:
        raise Failure(
            f"cannot run {programs / 'initdb'}. Under root, Postgres runs as the user nobody: "
            "set MALLBOTS_CACHE to a folder that every user can read."
        ) from error
    (draft / "pg_hba.conf").write_text("host all all 127.0.0.1/32 scram-sha-256\n")
    # A connector that stays away loses its slot, and does not fill the disk. It is set here, as
    # ALTER SYSTEM could not change it on the command line.
    with (draft / "postgresql.conf").open("a") as configuration:
        configuration.write("max_slot_wal_keep_size = 2GB\n")
    single_user = ["--single", "-D", _data_path(), "-c", "exit_on_error=on", "postgres"]
    run(
        f"creating the database {database}",
        [programs / "postgres", *single_user],
        input=f"CREATE DATABASE \"{database}\"\nALTER ROLE {SUPERUSER} PASSWORD '{password}'\n",
        **options,
    )
    draft.rename(folder)


def program(programs: Path, folder: Path, port: int, **settings: str) -> Program:
    options = [f"--{name}={value}" for name, value in (SETTINGS | settings).items()]
    user = _user()
    return Program(
        command=[str(programs / "postgres"), "-D", _data_path(), f"--port={port}", *options],
        folder=str(folder),
        environment={"LC_ALL": "C"},
        user=user.pw_name if user else None,
    )


def is_ready(database_url: str) -> bool:
    try:
        psycopg.connect(database_url, connect_timeout=2, sslmode="disable").close()
    except psycopg.OperationalError:
        return False
    return True


@contextmanager
def scratch_server(folder: Path) -> Iterator[str]:
    """Run a throwaway server in a new folder, and yield its superuser's URL."""
    programs, data, log = tools.install_programs(), folder / "data", folder / "postgres.log"
    if data.exists():
        raise Failure(f"{data} exists already; a scratch server needs a new folder")
    port, password = ports.any_free(), secrets.token_hex(16)
    create(programs, data, password, "scratch")
    database_url = url(port, password, "scratch")
    command = program(programs, data, port, fsync="off", max_connections="300").command
    with log.open("wb") as output:
        server = subprocess.Popen(command, stdout=output, stderr=output, **_process_options(data))
    try:
        wait_until(lambda: server.poll() is not None or is_ready(database_url), 60)
        if not is_ready(database_url):
            raise Failure(f"Postgres did not start:\n{log.read_text(errors='replace')}")
        yield database_url
    finally:
        server.send_signal(signal.SIGQUIT)  # Skips the last checkpoint, which nobody will read.
        server.wait()


def _user() -> pwd.struct_passwd | None:
    """Postgres refuses to run as root."""
    return pwd.getpwnam("nobody") if os.geteuid() == 0 else None


def _data_path() -> str:
    """The working folder, by a path that needs no right to the folders above it."""
    return "/proc/self/cwd" if _user() and Path("/proc/self/cwd").exists() else "."


def _process_options(folder: Path) -> dict[str, Any]:
    options: dict[str, Any] = {"cwd": folder, "env": {"LC_ALL": "C"}}
    if user := _user():
        options |= {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}
    return options
