"""Holding a service at an exact moment of a transaction, from outside and with no hook in it.

A trigger on the outbox waits for an advisory lock that the drill holds. It alone is exempt from
the service's lock_timeout.
"""

from contextlib import contextmanager

import psycopg
from psycopg import sql

from tests.support.waiting import eventually

# The last write has not ended. Its COMMIT was sent with it, so only `Gate.cut` rolls it back.
BEFORE_COMMIT = "NOT DEFERRABLE"
# It has asked. Postgres finishes the commit even if the service dies, and the service never knows.
INSIDE_COMMIT = "INITIALLY DEFERRED"

_INSTALL = """
    CREATE FUNCTION wait_at_gate() RETURNS trigger LANGUAGE plpgsql SET lock_timeout = 0
    AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(7, 7); RETURN NULL; END';
    CREATE CONSTRAINT TRIGGER gate AFTER INSERT ON outbox {moment}
    FOR EACH ROW WHEN (NEW.topic = {topic}) EXECUTE FUNCTION wait_at_gate()
"""
_BLOCKED_BY = """
    SELECT pid, backend_xid::text, query FROM pg_stat_activity
    WHERE %s = ANY(pg_blocking_pids(pid))
"""


@contextmanager
def closed_gate(database_url, topic, moment):
    """Until the block ends, each transaction that posts to `topic` stops at `moment`."""
    with psycopg.connect(database_url, autocommit=True) as connection:
        connection.execute("SELECT pg_advisory_lock(7, 7)")
        connection.execute(sql.SQL(_INSTALL).format(moment=sql.SQL(moment), topic=topic))
        gate = Gate(connection)
        try:
            yield gate
        finally:
            gate.unlock()
            connection.execute("DROP FUNCTION wait_at_gate CASCADE")


class Gate:
    def __init__(self, connection):
        self._connection = connection

    def until_reached(self):
        """Wait for a transaction to stop here. The other methods speak of that one."""
        self._pid, self._xid, _ = self._until_blocked_by(self._connection.info.backend_pid)

    def until_another_waits_behind(self):
        """Wait for a second transaction to be blocked by the first, and return its statement."""
        return self._until_blocked_by(self._pid)[2]

    def outcome(self):
        """'in progress', 'committed' or 'aborted'"""
        return self._value("SELECT pg_xact_status(%s::xid8)")

    def open(self):
        """Let the transaction go on, and return how it ended."""
        self.unlock()
        eventually(lambda: self.outcome() != "in progress")
        return self.outcome()

    def cut(self):
        """End its connection, so that Postgres never reaches the COMMIT that is waiting."""
        self._connection.execute("SELECT pg_terminate_backend(%s, 5000)", [self._pid])

    def unlock(self):
        self._connection.execute("SELECT pg_advisory_unlock_all()")

    def messages_answered(self):
        """How many messages the transaction answered, once it has committed."""
        return self._value("SELECT count(DISTINCT causation_id) FROM outbox WHERE xmin = %s::xid")

    def _until_blocked_by(self, pid):
        return eventually(lambda: self._connection.execute(_BLOCKED_BY, [pid]).fetchone())

    def _value(self, query):
        return self._connection.execute(query, [self._xid]).fetchone()[0]
