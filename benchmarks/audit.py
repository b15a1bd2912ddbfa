"""The audit's memory and time, over copies of one cancelled order and over ten times as many.

python -m benchmarks.audit [ORDERS]
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from psycopg import sql

from benchmarks.mall import Mall, open_mall
from mallbots_cli.client import Client
from mallbots_cli.failure import Failure

ORDERS = 1_000_000
# Where the audit finds a cancelled order: the service, the table, and the column that names it.
_PLACES = [
    ("ordering", "order_streams", "id"),
    ("ordering", "order_events", "stream_id"),
    ("cosec", "sagas", "order_id"),
    ("depot", "shopping_lists", "id"),
    ("payments", "payments", "order_id"),
    ("notifications", "threads", "order_id"),
    ("search", "orders", "id"),
]
_COPY = sql.SQL("""
    INSERT INTO {table} SELECT copy.*
    FROM (SELECT to_jsonb(t)::text AS original FROM {table} t WHERE {column} = %(order)s) rows,
         generate_series(%(first)s::int, %(last)s::int) n,
         jsonb_populate_record(NULL::{table}, replace(replace(replace(original,
             %(order)s, md5(n::text)), %(hold)s, md5(n || 'h')), '"pi_', '"pi_' || n)::jsonb) copy
""")


def main() -> None:
    most = int(sys.argv[1]) if sys.argv[1:] else ORDERS
    with (
        TemporaryDirectory(prefix="mallbots-bench-") as folder,
        open_mall(Path(folder), products=20, customers=1) as mall,
    ):
        ids, made, peaks = _cancelled_order(mall), 0, []
        for orders in most // 10, most:
            for service, table, column in _PLACES:
                copy = _COPY.format(table=sql.Identifier(table), column=sql.Identifier(column))
                mall.databases[service].execute(copy, ids | {"first": made + 1, "last": orders})
                mall.databases[service].execute("ANALYZE")
            made, began = orders, time.monotonic()
            peaks.append(_peak_mb_of_an_audit(mall))
            seconds, ratio = time.monotonic() - began, peaks[-1] / peaks[0]
            print(f"{orders:>10,} orders{peaks[-1]:6.0f} MB{ratio:6.2f}x{seconds:6.0f} s")


def _cancelled_order(mall: Mall) -> dict[str, object]:
    [order] = mall.prepare([mall.products[:2]])
    mall.send([order], 1)
    mall.finish([order])
    with Client(mall.stack.url, mall.stack.token("benchmark", ["admin"])) as api:
        api.cancel_order(order.created_id)
    mall.await_count("payments", 1, "SELECT count(*) FROM payments WHERE status = 'released'")
    mall.await_count("payments", 0, "SELECT count(owed) FROM payments")
    mall.await_count("cosec", 2, "SELECT count(finished_at) FROM sagas")
    mall.await_count("notifications", 0, "SELECT count(due_at) FROM threads")
    [[hold]] = mall.databases["payments"].execute("SELECT id FROM payments")
    return {"order": order.created_id, "hold": hold}


def _peak_mb_of_an_audit(mall: Mall) -> float:
    command = [sys.executable, "-m", "mallbots_cli", "audit"]
    audit = subprocess.Popen(command, env=os.environ | {"MALLBOTS_HOME": str(mall.stack.home)})
    # Sampled, since the kernel's own peak for a child starts from its parent's.
    watched, peak = psutil.Process(audit.pid), 0
    while audit.poll() is None:
        time.sleep(0.05)
        peak = max(peak, watched.memory_info().rss)
    if audit.returncode:
        raise Failure("the audit failed, so its figures do not count")
    return peak / 2**20


if __name__ == "__main__":
    main()
