"""Alembic migrations. A database has two branches: the chassis's and its service's."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.resources import files

import psycopg
import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_after_delay, wait_fixed

from mallbots_chassis.failure import Failure
from mallbots_chassis.packages import declared_in
from mallbots_chassis.settings import DatabaseSettings
from mallbots_chassis.storage import errors, locks, schema_guard, unguarded
from mallbots_chassis.storage.database import connect
from mallbots_chassis.storage.schema_guard import UNGUARDED_VERSION_TABLE, VERSION_TABLE, Connection
from mallbots_chassis.storage.transaction import Transaction
from mallbots_chassis.wiring import WiringError

# Whoever comes second waits, and then finds nothing to do.
_ONE_AT_A_TIME = sa.text("SELECT pg_advisory_xact_lock(hashtext('mallbots migrations'))")
# All traffic to a table queues behind a migration that waits for it.
_GIVE_WAY = sa.text(f"SET LOCAL lock_timeout = '{locks.as_setting(locks.TABLE_WAIT)}'")
_COLUMNS = sa.text("""
    SELECT table_name, column_name FROM information_schema.columns
    WHERE table_schema = ANY(current_schemas(false))
""")


class GaveWay(Exception):
    """Another transaction was using a table. Nothing was changed, so try again."""


@dataclass(frozen=True)
class Migration:
    """One that has succeeded, and is yet to commit."""

    connection: Connection
    changes_anything: bool
    was_empty: bool
    # If so, it must not commit until the old release's processes have ended.
    is_from_unguarded: bool


def revisions_of(package: str) -> schema_guard.Revisions:
    scripts = ScriptDirectory.from_config(_config(package))
    known = frozenset(script.revision for script in scripts.walk_revisions())
    return schema_guard.Revisions(known, frozenset(scripts.get_heads()))


@contextmanager
def alembic_config(package: str, settings: DatabaseSettings) -> Iterator[Config]:
    """A config whose commands all run in one transaction."""
    config, engine = _config(package), connect(settings)
    try:
        with engine.begin() as connection:
            connection.execute(_ONE_AT_A_TIME)
            connection.execute(_GIVE_WAY)
            config.attributes["connection"] = connection
            yield config
    except (sa.exc.DBAPIError, psycopg.Error) as error:
        cause = getattr(error, "orig", error)
        if getattr(cause, "sqlstate", None) not in (errors.LOCK_TIMEOUT, errors.DEADLOCK):
            raise
        statement = " ".join((getattr(error, "statement", None) or "").split())[:100]
        waiter = f"`{statement}`" if statement else "the migration"
        raise GaveWay(f"another transaction holds a lock that {waiter} needs") from error
    finally:
        engine.dispose()


def migration_context(config: Config) -> MigrationContext:
    """For comparing the database of an `alembic_config` with the tables that the code declares."""
    options = {"version_table": VERSION_TABLE}
    return MigrationContext.configure(config.attributes["connection"], opts=options)


@contextmanager
def migrating(
    package: str, settings: DatabaseSettings, *, under_traffic: bool = False
) -> Iterator[Migration]:
    """Migrate, and commit after the block. Raises DatabaseIsNewer. Any failure changes nothing.

    If there is anything to change, the service's processes are shut out meanwhile. With
    `under_traffic`, so are those of a release that has no schema guard.
    """
    with alembic_config(package, settings) as config:
        connection = schema_guard.driver_of(config.attributes["connection"])
        is_from_unguarded = schema_guard.version_table(connection) == UNGUARDED_VERSION_TABLE
        was_empty = not schema_guard.applied(connection)
        if are_pending := revisions_of(package).are_pending(connection):
            schema_guard.shut_out_the_users(connection)
            if is_from_unguarded:
                if under_traffic:
                    unguarded.lock_every_table(connection)
                connection.execute(
                    f"ALTER TABLE {UNGUARDED_VERSION_TABLE} RENAME TO {VERSION_TABLE}"
                )
            command.upgrade(config, "heads")
        yield Migration(connection, are_pending, was_empty, is_from_unguarded)


def upgrade(package: str, settings: DatabaseSettings) -> None:
    with migrating(package, settings):
        pass


def keep_trying(service: str, attempt: Callable[[], None], wait: float) -> None:
    """For a command: try to migrate for `wait` seconds, while the database is down or in use."""

    def say_why(state: RetryCallState) -> None:
        if state.outcome and isinstance(cause := state.outcome.exception(), GaveWay):
            print(f"Giving way to traffic, and trying again: {cause}", file=sys.stderr)

    outages = sa.exc.OperationalError, psycopg.OperationalError
    patiently = Retrying(
        retry=retry_if_exception_type((*outages, GaveWay)),
        before_sleep=say_why,
        wait=wait_fixed(2),
        stop=stop_after_delay(wait),
        reraise=True,
    )
    try:
        patiently(attempt)
    except GaveWay as cause:
        raise Failure(
            f"cannot migrate the database of {service}: {cause}. Nothing was changed. End that "
            "transaction (see pg_stat_activity), or give a longer --wait"
        ) from None
    except outages as error:
        reason = getattr(error, "orig", error)
        raise Failure(f"cannot migrate the database of {service}: {reason}") from None


def must_have_the_declared_columns(tx: Transaction, package: str) -> None:
    """Raises WiringError if the package's tables have changed and no migration says so."""
    stored = {(row.table_name, row.column_name) for row in tx.execute(_COLUMNS)}
    for metadata in (each for each in declared_in(package) if isinstance(each, sa.MetaData)):
        for column in (column for table in metadata.tables.values() for column in table.c):
            if (column.table.name, column.name) not in stored:
                raise WiringError(
                    f"{package} declares the column {column}, which none of its migrations makes. "
                    "Write one with `mallbots new-migration`."
                )


def _config(package: str) -> Config:
    scripts = files("mallbots_chassis") / "migrations"
    locations = [scripts / "versions", files(package) / "migrations"]
    config = Config()
    config.set_main_option("path_separator", "newline")
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    config.set_main_option("version_locations", "\n".join(map(str, locations)).replace("%", "%%"))
    return config
