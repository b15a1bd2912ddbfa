"""Runs one job on many items at once, and shows how far it has come."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TimeElapsedColumn

T = TypeVar("T")
R = TypeVar("R")


@dataclass(frozen=True)
class Workers:
    pool: ThreadPoolExecutor
    progress: Progress

    def task(self, title: str, total: int) -> TaskID:
        return self.progress.add_task(title, total=total)

    def run(self, title: str, job: Callable[[T], R], items: Sequence[T]) -> list[R]:
        return self.advance(self.task(title, len(items)), job, items)

    def advance(self, task: TaskID, job: Callable[[T], R], items: Sequence[T]) -> list[R]:
        results = []
        for result in self.pool.map(job, items):
            results.append(result)
            self.progress.advance(task)
        if not self.progress.console.is_terminal:  # A log shows no bars.
            state = self.progress.tasks[task]
            self.say(f"{state.description}: {state.completed:,.0f} of {state.total:,.0f}")
        return results

    def say(self, text: str) -> None:
        self.progress.console.print(text, markup=False, highlight=False, soft_wrap=True)


@contextmanager
def start_workers(size: int) -> Iterator[Workers]:
    console = Console(stderr=True)
    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    bars = Progress(
        *columns, console=console, refresh_per_second=2, disable=not console.is_terminal
    )
    with bars, ThreadPoolExecutor(size) as pool:
        yield Workers(pool, bars)
