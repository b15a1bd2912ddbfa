"""Runs a `mallbots` command that gets a signal just before one of its steps.

A step is whatever may change something outside the process: a statement or request that is not a
read, a commit, another program, or a file that is put in place.
"""

import multiprocessing
import os
import re
import signal
import subprocess
import sys
from itertools import count

import httpx
import psycopg

from mallbots_chassis.storage.prepared import Pipelining
from mallbots_cli.main import main

# Forked from a process that has imported the commands, so that each run starts at once.
_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload(
    [__name__, "mallbots_cli.container.service", "mallbots_cli.container.cluster"]
    + [f"mallbots_cli.operator.restoring.{name}" for name in ("backups", "recovering", "repairs")]
)
_READ = re.compile(r"\s*(SELECT|SHOW|SET|SAVEPOINT|RELEASE)\b(?!.*pg_terminate)", re.I | re.S)
_PATIENCE_SECONDS = 200

SIGNALS = signal.SIGINT, signal.SIGKILL


def interrupt(arguments, environment, signal_number, step):
    """Whether it was interrupted. If it never reaches `step`, it must succeed."""
    was_signalled = _PROCESSES.RawValue("b", 0)
    given = list(map(str, arguments)), environment, signal_number, step, was_signalled
    process = _PROCESSES.Process(target=_run, args=given)
    process.start()
    process.join(_PATIENCE_SECONDS)
    if process.is_alive():
        process.kill()
        raise AssertionError(f"{arguments} hangs, with the signal due at step {step}")
    assert was_signalled.value or process.exitcode == 0, f"{arguments} has failed"
    return bool(was_signalled.value)


def at_each_step(arguments, environment, signal_number):
    """Yields after each interrupted run, each a step longer than the last, until one ends."""
    for step in count(1):
        if not interrupt(arguments, environment, signal_number, step):
            assert step > 1, f"{arguments} has no step"
            return
        yield step


def _run(arguments, environment, signal_number, step, was_signalled):
    steps = count(1)

    def watch(owner, name, is_a_step=lambda *_: True):
        original = getattr(owner, name)

        def watched(*given, **options):
            if is_a_step(*given) and next(steps) == step:
                was_signalled.value = 1
                os.kill(os.getpid(), signal_number)
            return original(*given, **options)

        setattr(owner, name, watched)

    watch(psycopg.Cursor, "execute", lambda _, query, *__: not _READ.match(_text_of(query)))
    watch(psycopg.Connection, "commit")
    watch(Pipelining, "run", lambda _, calls: not all(each.only_reads for each, _ in calls))
    watch(psycopg.Transaction, "__exit__")
    watch(httpx.Client, "send", lambda _, request: request.method != "GET")
    watch(subprocess, "run")
    watch(os, "replace")
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.environ.update(environment)
    sys.argv = ["mallbots", *arguments]
    main()


def _text_of(query):
    return query.as_string() if isinstance(query, psycopg.sql.Composable) else str(query)
