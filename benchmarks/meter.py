"""The CPU time and memory of named process trees."""

import os
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from threading import Event

import psutil

from mallbots_cli.failure import Failure

MB = 1_000_000
CORES = len(os.sched_getaffinity(0))


@dataclass
class Usage:
    seconds: float = 0
    cpu_seconds: dict[str, float] = field(default_factory=dict)

    @property
    def cores(self) -> float:
        return sum(self.cpu_seconds.values()) / self.seconds

    def cpu_ms_each(self, count: int, each: str = "an order") -> dict[str, float]:
        parts = {f"CPU-ms in {name}": 1000 * s / count for name, s in self.cpu_seconds.items()}
        return {f"CPU-ms {each}": sum(parts.values()), **parts}


class Meter:
    def __init__(self, names: Mapping[int, str]) -> None:
        """A process counts under its own name, or else under that of its nearest named ancestor."""
        self._names = {psutil.Process(pid): name for pid, name in names.items()}

    @contextmanager
    def running(self) -> Iterator[Usage]:
        """What it yields is filled in when the block ends."""
        usage, before, began = Usage(), self._cpu_seconds(), time.monotonic()
        yield usage
        usage.seconds = time.monotonic() - began
        usage.cpu_seconds = {name: s - before[name] for name, s in self._cpu_seconds().items()}

    def over(self, seconds: float) -> Usage:
        with self.running() as usage:
            time.sleep(seconds)
        return usage

    def resident_mb(self) -> dict[str, float]:
        """RSS, which counts a shared library in full for every process that maps it."""
        return self._sum(lambda process: process.memory_info().rss / MB)

    def private_mb(self) -> dict[str, float]:
        """RSS less what is shared, so that a sum counts no page twice."""
        return self._sum(lambda process: ((m := process.memory_info()).rss - m.shared) / MB)

    @contextmanager
    def watching_memory(self) -> Iterator[list[dict[str, float]]]:
        """Yields a list that gains a reading of `private_mb` twice a second."""
        readings, over = [self.private_mb()], Event()

        def watch() -> None:
            while not over.wait(0.5):
                readings.append(self.private_mb())

        with ThreadPoolExecutor(1) as pool:
            watching = pool.submit(watch)
            try:
                yield readings
            finally:
                over.set()
            watching.result()

    def _cpu_seconds(self) -> dict[str, float]:
        # The last two of the four hold the time of children that have exited.
        return self._sum(lambda process: sum(process.cpu_times()[:4]))

    def _sum(self, read: Callable[[psutil.Process], float]) -> dict[str, float]:
        children: dict[int, list[psutil.Process]] = {}
        for process in psutil.process_iter(["ppid"]):
            if process not in self._names:
                children.setdefault(process.info["ppid"], []).append(process)

        def of_tree(process: psutil.Process) -> float:
            with suppress(psutil.NoSuchProcess):
                return read(process) + sum(map(of_tree, children.get(process.pid, [])))
            return 0

        totals = dict.fromkeys(self._names.values(), 0.0)
        for root, name in self._names.items():
            if not root.is_running():
                raise Failure(f"{name} exited during the benchmark")
            totals[name] += of_tree(root)
        return totals
