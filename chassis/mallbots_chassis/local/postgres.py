"""Making a PostgreSQL server's data folder, and running a throwaway server."""

import os
import pwd
import secrets
import shutil
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psycopg

from mallbots_chassis.failure import Failure
from mallbots_chassis.local.downloads import from_conda
from mallbots_chassis.local.ports import any_free
from mallbots_chassis.local.shell import run

CONDA_PACKAGE = "postgresql=18"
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


def install() -> Path:
    """Return the folder of PostgreSQL's programs, which come from conda-forge the first time."""
    return from_conda("postgres", "PostgreSQL", [CONDA_PACKAGE])


def url(port: int, password: str, database: str) -> str:
    return f"postgresql://{SUPERUSER}:{password}@127.0.0.1:{port}/{database}"


def create(programs: Path, folder: Path, password: str, database: str) -> None:
    """Make a data folder that holds one empty database, unless it is there already."""
    if folder.exists():
        return
    draft = folder.with_name(f"{folder.name}.draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(mode=0o700, parents=True)
    if user := os_user():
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


def command(programs: Path, port: int, **settings: str) -> list[str]:
    """It must be run in the data folder, as `os_user`."""
    options = [f"--{name}={value}" for name, value in (SETTINGS | settings).items()]
    return [str(programs / "postgres"), "-D", _data_path(), f"--port={port}", *options]


def is_ready(database_url: str) -> bool:
    try:
        psycopg.connect(database_url, connect_timeout=2, sslmode="disable").close()
    except psycopg.OperationalError:
        return False
    return True


@contextmanager
def scratch_server(programs: Path, folder: Path) -> Iterator[str]:
    """Run a throwaway server in a new folder, and yield its superuser's URL."""
    data, log = folder / "data", folder / "postgres.log"
    if data.exists():
        raise Failure(f"{data} exists already; a scratch server needs a new folder")
    port, password = any_free(), secrets.token_hex(16)
    create(programs, data, password, "scratch")
    database_url = url(port, password, "scratch")
    start = command(programs, port, fsync="off", max_connections="300")
    with log.open("wb") as output:
        server = subprocess.Popen(start, stdout=output, stderr=output, **_process_options(data))
    try:
        deadline = time.monotonic() + 60
        while not is_ready(database_url):
            if server.poll() is not None or time.monotonic() > deadline:
                raise Failure(f"Postgres did not start:\n{log.read_text(errors='replace')}")
            time.sleep(0.05)
        yield database_url
    finally:
        server.send_signal(signal.SIGQUIT)  # Skips the last checkpoint, which nobody will read.
        server.wait()


def os_user() -> pwd.struct_passwd | None:
    """Postgres refuses to run as root."""
    return pwd.getpwnam("nobody") if os.geteuid() == 0 else None


def _data_path() -> str:
    """The working folder, by a path that needs no right to the folders above it."""
    return "/proc/self/cwd" if os_user() and Path("/proc/self/cwd").exists() else "."


def _process_options(folder: Path) -> dict[str, Any]:
    options: dict[str, Any] = {"cwd": folder, "env": {"LC_ALL": "C"}}
    if user := os_user():
        options |= {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}
    return options
