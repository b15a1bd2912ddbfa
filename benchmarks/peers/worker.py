"""A peer's worker process, from both ends: a line of JSON asks for work and another answers."""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mallbots_cli.failure import Failure


def assignments() -> Iterator[tuple[int, float]]:
    """In the worker: how many sagas to keep going, and for how many seconds."""
    return map(json.loads, sys.stdin)


def answer(latencies: list[float]) -> None:
    print(json.dumps(latencies), flush=True)


class Worker:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdin is not None
        assert process.stdout is not None
        self.pid, self._asking, self._answers = process.pid, process.stdin, process.stdout

    def begin(self, concurrency: int, seconds: float) -> None:
        print(json.dumps([concurrency, seconds]), file=self._asking, flush=True)

    def latencies(self) -> list[float]:
        """Waits until the work is done. One for each saga, in seconds."""
        if not (line := self._answers.readline()):
            raise Failure("a peer's worker exited. `make bench` installs what it needs.")
        return list(json.loads(line))


@contextmanager
def start_worker(module: str, *arguments: str) -> Iterator[Worker]:
    with subprocess.Popen(
        [sys.executable, "-m", f"benchmarks.peers.{module}", *arguments],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield Worker(process)
        finally:
            process.kill()
