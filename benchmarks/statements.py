"""Counting SQL statements by Postgres's log, which unlike pg_stat_statements needs no restart."""

import re
import time
from collections import defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING

from mallbots_cli.failure import Failure

if TYPE_CHECKING:
    from benchmarks.mall import Mall

# The session's process id, and a statement with its further lines.
_STATEMENT = re.compile(r"\[(\d+)\] LOG:  (?:statement|execute [^:]*): (.*(?:\n\t.*)*)")
_WRITE = re.compile(r"(?:INSERT INTO|(?<!FOR |.DO )UPDATE) (\w+)")


def statements_during(mall: "Mall", work: Callable[[], object]) -> int:
    """Across all the databases, with BEGIN and COMMIT."""
    logs = [mall.stack.log_path(f"postgres-{service}") for service in mall.databases]
    _configure(mall, "SET log_statement = 'all'")
    try:
        starts = {log: log.stat().st_size for log in logs}
        work()
    finally:
        _configure(mall, "RESET log_statement")
    count = sum(at_work(log.read_bytes()[start:].decode()) for log, start in starts.items())
    if not count:
        raise Failure("Postgres logged no statements")
    return count


def at_work(log: str) -> int:
    """Leaves out heartbeats and timers' empty polls, which grow with time, not with lines."""
    count, open_transactions = 0, defaultdict[str, list[str]](list)
    for session, statement in _STATEMENT.findall(log):
        if statement == "BEGIN":  # A read that came before it had no transaction.
            open_transactions[session].clear()
        open_transactions[session].append(statement)
        if statement in ("COMMIT", "ROLLBACK"):
            statements = open_transactions.pop(session)
            written = set(_WRITE.findall("\n".join(statements)))
            is_a_heartbeat = written == {"outbox"} or written == {"inbox", "pulse"}
            count += len(statements) if written and not is_a_heartbeat else 0
    return count


def _configure(mall: "Mall", change: str) -> None:
    for database in mall.databases.values():
        database.execute(f"ALTER SYSTEM {change}")
        database.execute("SELECT pg_reload_conf()")
    time.sleep(0.1)  # The reload is a signal, and nothing says when every backend has had it.
