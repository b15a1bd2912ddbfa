"""A database for each service on one real Postgres, put back as new before each run."""

import psycopg
from psycopg import sql

from mallbots_cli import topology
from tests.simulation.scheduler import START
from tests.simulation.seams import default_settings

_TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename !~ 'alembic'"
# The first statement gets past the triggers that keep the books from being changed.
_EMPTY = "SET LOCAL session_replication_role = replica; TRUNCATE {} RESTART IDENTITY;"
# Migrations date these rows by the real clock.
_DATED = {
    "payments": """
        WITH events AS (UPDATE sweeps SET since = %(then)s, due_at = %(then)s)
        UPDATE balance_sweeps SET due_at = %(then)s
    """,
    "ledger": "UPDATE invoicings SET due_at = %(then)s",
    "notifications": "UPDATE installation SET at = %(then)s - interval '1 day'",
}


class Reusable:
    def __init__(self, databases):
        with default_settings():
            self.urls = {name: databases.migrated(name) for name in topology.WITH_DATABASE}
        self._resets = {name: self._prepare(name) for name in self.urls}

    def reset(self):
        for name, statements in self._resets.items():
            with psycopg.connect(self.urls[name]) as connection:
                connection.execute(statements)

    def _prepare(self, name):
        with psycopg.connect(self.urls[name]) as connection:
            # Postgres itself never crashes here, and planning would take longer than the queries.
            for setting in "synchronous_commit = off", "plan_cache_mode = force_generic_plan":
                connection.execute(f"ALTER DATABASE {connection.info.dbname} SET {setting}")
            if name in _DATED:
                connection.execute(_DATED[name], {"then": START})
            tables = [sql.Identifier(table) for (table,) in connection.execute(_TABLES)]
            reset = sql.SQL(_EMPTY).format(sql.SQL(", ").join(tables))
            for table in tables:
                # A vacuum comes when it likes, and changes the order of unsorted rows.
                still = sql.SQL("ALTER TABLE {} SET (autovacuum_enabled = off)")
                connection.execute(still.format(table))
                dump = sql.SQL("SELECT json_agg(t)::text FROM {} t").format(table)
                if rows := connection.execute(dump).fetchone()[0]:
                    reset += sql.SQL(
                        "INSERT INTO {0} SELECT * FROM json_populate_recordset(NULL::{0}, {1});"
                    ).format(table, rows)
            return reset
