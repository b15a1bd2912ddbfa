"""Runs in processes of their own, each with its own databases, and perhaps with the code edited."""

import gc
import multiprocessing
import sys
import tempfile
from contextlib import contextmanager
from functools import partial
from importlib.machinery import PathFinder, SourceFileLoader
from pathlib import Path

from mallbots_cli.stack.postgres import scratch_server
from tests.simulation.databases import Reusable
from tests.simulation.edits import EDITS, edited
from tests.support.databases import Databases

_SPAWN = multiprocessing.get_context("spawn")
# A process grows by some megabytes with each run.
_SEEDS_A_PROCESS = 100
_own = None


@contextmanager
def own_databases(count):
    with tempfile.TemporaryDirectory() as folder, scratch_server(Path(folder)) as url:
        server = Databases(url)
        yield [Reusable(server) for _ in range(count)]


def run_all(pool, one_run, seeds, edit=None):
    """The results, in the order of the seeds. There is a process for each of `pool`."""
    lot = _SEEDS_A_PROCESS * len(pool)
    for first in range(0, len(seeds), lot):
        free = _SPAWN.SimpleQueue()
        for databases in pool:
            free.put(databases)
        with _SPAWN.Pool(len(pool), _start, [edit, free]) as workers:
            yield from workers.imap(partial(_on_own_databases, one_run), seeds[first : first + lot])


def in_a_process(edit, work, *arguments):
    with _SPAWN.Pool(1, _start, [edit]) as worker:
        return worker.apply(work, arguments)


def _start(edit, free=None):
    global _own
    if edit:
        _break_the_code(EDITS[edit])
    _own = free and free.get()
    gc.set_threshold(50_000)


def _on_own_databases(one_run, seed):
    return one_run(_own, seed)


def _break_the_code(edit):
    sources = edited(edit)

    class Loader(SourceFileLoader):
        def get_code(self, name):
            return compile(sources[name], self.path, "exec")

    class Finder:
        def find_spec(self, name, path, _target=None):
            if name in sources:
                spec = PathFinder.find_spec(name, path)
                spec.loader = Loader(name, spec.origin)
                return spec
            return None

    # Whatever was imported on the way here is imported afresh, and then sees the edit.
    for name in [name for name in sys.modules if name.startswith(("mallbots_", "tests."))]:
        if name != __name__:
            del sys.modules[name]
    sys.meta_path.insert(0, Finder())
