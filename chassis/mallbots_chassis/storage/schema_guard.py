"""Keeps a process away from a database whose tables are not those of its own release.

Each new connection compares the database's revisions with the code's, and holds a shared lock for
as long as it lives. A migration ends the holders and takes that lock for itself, so the old
release's processes answer 503 from then on. A pooled connection pays nothing for this.
"""

from dataclasses import dataclass
from time import monotonic
from typing import Any, cast

import psycopg
import sqlalchemy as sa

from mallbots_chassis.storage.errors import DatabaseDown, UnfitDatabase

Connection = psycopg.Connection[Any]

VERSION_TABLE = "alembic_revisions"
# Its name in 0.1.0 and 0.2.0, whose processes have no guard. See the migration chassis_0009.
UNGUARDED_VERSION_TABLE = "alembic_version"

# Seconds.
_REFUSAL_STANDS = 1

# Advisory locks. A migration takes the second when nothing is left to do but commit.
_KIND = int.from_bytes(b"mall")
_IN_USE, _SUCCEEDED = 1, 2
_USERS = f"""
    pg_locks JOIN pg_database ON pg_database.oid = database
    WHERE locktype = 'advisory' AND (classid, objid, objsubid) = ({_KIND}, {_IN_USE}, 2)
    AND mode = 'ShareLock' AND datname = current_database()
"""


class DatabaseIsNewer(UnfitDatabase):
    def __init__(self, applied: frozenset[str], known: frozenset[str]) -> None:
        super().__init__(applied, known)
        self.applied, self._unknown = applied, ", ".join(sorted(applied - known))

    def __str__(self) -> str:
        return (
            f"The database is newer than this release, which lacks {self._unknown}. "
            "Run the release that migrated it, or restore a backup from before."
        )


class WaitingForMigration(DatabaseDown):
    """The process is still ready, so that callers get its 503 and not an ingress's bare one."""


@dataclass(frozen=True)
class Revisions:
    """The migrations of one release of a service."""

    known: frozenset[str]
    heads: frozenset[str]

    def are_pending(self, connection: Connection) -> bool:
        """Whether the database lacks some of them. Raises DatabaseIsNewer."""
        found = applied(connection)
        if found - self.known:
            raise DatabaseIsNewer(found, self.known)
        return found != self.heads


def driver_of(connection: sa.Connection) -> Connection:
    return cast(Connection, connection.connection.driver_connection)


def version_table(connection: Connection) -> str | None:
    for table in VERSION_TABLE, UNGUARDED_VERSION_TABLE:
        if connection.execute("SELECT to_regclass(%s)", [table]).fetchone() != (None,):
            return table
    return None


def applied(connection: Connection) -> frozenset[str]:
    """The last revision of each branch. None, if the database is empty."""
    table = version_table(connection)
    rows = connection.execute(f"SELECT version_num FROM {table}") if table else ()
    return frozenset(revision for (revision,) in rows)


def enter(connection: Connection) -> bool:
    """Count this connection as a user of the tables. False while a migration runs."""
    return _is_granted(connection, "pg_try_advisory_lock_shared", _IN_USE)


def shut_out_the_users(migration: Connection) -> None:
    """Until the end of the migration's transaction."""
    end_them = f"SELECT pg_terminate_backend(pid) FROM {_USERS}"
    migration.execute(f"{end_them}; SELECT pg_advisory_xact_lock({_KIND}, {_IN_USE})")


def announce_success(migration: Connection) -> None:
    migration.execute(f"SELECT pg_advisory_xact_lock({_KIND}, {_SUCCEEDED})")


class SchemaGuard:
    """Make it before any other listener of the engine, since those connect or use the tables."""

    def __init__(self, engine: sa.Engine) -> None:
        sa.event.listen(engine, "do_connect", self._repeat_a_recent_refusal)
        sa.event.listen(engine, "connect", self._check)
        self._revisions: Revisions | None = None
        self._has_worked = False
        self._refusal: DatabaseDown | None = None
        self._ask_again_at = 0.0

    def require(self, revisions: Revisions) -> None:
        """From now on the engine raises DatabaseDown in place of using any other schema."""
        self._revisions = revisions

    def _repeat_a_recent_refusal(self, *_: object) -> None:
        """Or every request and every loop would open a connection, only to be refused."""
        if refusal := self._refusal:
            if monotonic() < self._ask_again_at:
                raise type(refusal)(*refusal.args)
            self._ask_again_at = monotonic() + _REFUSAL_STANDS

    def _check(self, connection: Connection, _pool_entry: object) -> None:
        if self._revisions is None:
            return
        try:
            self._must_fit(connection, self._revisions)
            connection.commit()
        except Exception as error:
            connection.close()
            if isinstance(error, DatabaseDown):
                self._refusal, self._ask_again_at = error, monotonic() + _REFUSAL_STANDS
            raise
        self._has_worked, self._refusal = True, None

    def _must_fit(self, connection: Connection, revisions: Revisions) -> None:
        if not enter(connection):
            # A new pod that is ready replaces an old one, so it waits until the migration is sure.
            is_sure = not _is_granted(connection, "pg_try_advisory_xact_lock_shared", _SUCCEEDED)
            kind = WaitingForMigration if self._has_worked or is_sure else DatabaseDown
            raise kind("The database is being migrated.")
        try:
            are_pending = revisions.are_pending(connection)
        except DatabaseIsNewer as newer:
            # An old pod stays ready until a new one is at work, and then leaves the callers to it.
            others = f"SELECT 1 FROM {_USERS} AND pid <> pg_backend_pid()"
            if self._has_worked and not connection.execute(others).rowcount:
                raise WaitingForMigration(str(newer)) from None
            raise
        if are_pending:
            raise DatabaseDown("The database is older than this release. Run `mallbots migrate`.")


def _is_granted(connection: Connection, function: str, lock: int) -> bool:
    return connection.execute(f"SELECT {function}({_KIND}, {lock})").fetchone() == (True,)
