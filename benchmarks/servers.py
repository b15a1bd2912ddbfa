"""Throwaway servers on the loopback."""

import signal
import socket
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from mallbots_cli.failure import Failure
from mallbots_cli.stack.program import Program
from mallbots_cli.waiting import wait_until


@contextmanager
def serving(program: Program, log: Path, is_ready: Callable[[], bool]) -> Iterator[int]:
    """Yields its process id."""
    with log.open("wb") as output:
        server = subprocess.Popen(
            program.command,
            cwd=program.folder,
            env=program.environment,
            user=program.user,
            stdout=output,
            stderr=output,
        )
    try:
        wait_until(lambda: server.poll() is not None or is_ready(), 120)
        if not is_ready():
            raise Failure(f"{log.stem} did not start:\n{log.read_text(errors='replace')}")
        yield server.pid
    finally:
        server.send_signal(signal.SIGINT)  # On SIGTERM, Postgres would wait for every client.
        if not wait_until(lambda: server.poll() is not None, 10):
            server.kill()
        server.wait()


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
