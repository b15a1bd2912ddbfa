"""Keeps running processes of 0.1.0 and 0.2.0, which have no schema guard, out of a migration.

Only table locks stop them, so the migration must not commit until those processes have ended.
"""

from psycopg import sql

from mallbots_chassis.storage.schema_guard import Connection

_OUR_TABLES = """
    SELECT tablename FROM pg_tables
    WHERE schemaname = current_schema() AND pg_has_role(tableowner, 'USAGE')
"""
# psql, pg_dump and Debezium name themselves. Another migration waits for an advisory lock.
_END_BUSY_SESSIONS = """
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = session_user AND pid <> pg_backend_pid()
    AND backend_type = 'client backend' AND application_name = '' AND state <> 'idle'
    AND wait_event IS DISTINCT FROM 'advisory'
    AND query_start <= clock_timestamp() - make_interval(secs => %s)
"""


def lock_every_table(migration: Connection) -> None:
    tables = [sql.Identifier(name) for (name,) in migration.execute(_OUR_TABLES)]
    # A transaction that is under way would deadlock with us.
    _end_sessions(migration, busy_for=0)
    migration.execute(sql.SQL("LOCK TABLE {}").format(sql.SQL(", ").join(tables)))


def end_long_waits(migration: Connection) -> None:
    """0.2.0 answers 503 when it has waited two seconds for a lock, but 0.1.0 would hang."""
    _end_sessions(migration, busy_for=4)


def _end_sessions(migration: Connection, busy_for: float) -> None:
    migration.execute("SELECT pg_stat_clear_snapshot()")
    migration.execute(_END_BUSY_SESSIONS, [busy_for])
