"""Counting SQL statements by Postgres's log, which unlike pg_stat_statements needs no restart."""

import re
import time
from collections.abc import Callable

from benchmarks.mall import Mall
from mallbots_cli.failure import Failure

_STATEMENT = re.compile(rb"LOG:  (statement:|execute )")


def statements_during(mall: Mall, work: Callable[[], object]) -> int:
    """Across all the databases, with BEGIN, COMMIT and whatever the timers poll meanwhile."""
    logs = [mall.stack.log_path(f"postgres-{service}") for service in mall.databases]
    _configure(mall, "SET log_statement = 'all'")
    try:
        starts = {log: log.stat().st_size for log in logs}
        work()
    finally:
        _configure(mall, "RESET log_statement")
    count = sum(len(_STATEMENT.findall(log.read_bytes(), start)) for log, start in starts.items())
    if not count:
        raise Failure("Postgres logged no statements")
    return count


def _configure(mall: Mall, change: str) -> None:
    for database in mall.databases.values():
        database.execute(f"ALTER SYSTEM {change}")
        database.execute("SELECT pg_reload_conf()")
    time.sleep(0.1)  # The reload is a signal, and nothing says when every backend has had it.
