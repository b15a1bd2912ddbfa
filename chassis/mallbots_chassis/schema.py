"""Alembic migrations. A database has two branches: the chassis's and its service's."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from typing import Any

import psycopg
import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from mallbots_chassis.settings import DatabaseSettings
from mallbots_chassis.storage import errors, locks
from mallbots_chassis.storage.database import connect

# Whoever comes second waits, and then finds nothing to do.
_ONE_AT_A_TIME = sa.text("SELECT pg_advisory_xact_lock(hashtext('mallbots migrations'))")
# All traffic to a table queues behind a migration that waits for it.
_GIVE_WAY = sa.text(f"SET LOCAL lock_timeout = '{locks.as_setting(locks.TABLE_WAIT)}'")


class GaveWay(Exception):
    """Another transaction was using a table. Nothing was changed, so try again."""


@contextmanager
def alembic_config(package: str, settings: DatabaseSettings) -> Iterator[Config]:
    """A config whose commands all run in one transaction."""
    scripts = files("mallbots_chassis") / "migrations"
    locations = [scripts / "versions", files(package) / "migrations"]
    config = Config()
    config.set_main_option("path_separator", "newline")
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    config.set_main_option("version_locations", "\n".join(map(str, locations)).replace("%", "%%"))
    engine = connect(settings)
    try:
        with engine.begin() as connection:
            connection.execute(_ONE_AT_A_TIME)
            connection.execute(_GIVE_WAY)
            config.attributes["connection"] = connection
            yield config
    except sa.exc.DBAPIError as error:
        if errors.sqlstate(error) not in (errors.LOCK_TIMEOUT, errors.DEADLOCK):
            raise
        statement = " ".join((error.statement or "").split())[:100]
        raise GaveWay(f"another transaction holds a lock that `{statement}` needs") from error
    finally:
        engine.dispose()


def upgrade(
    package: str,
    settings: DatabaseSettings,
    afterwards: Callable[[psycopg.Connection[Any], bool], None] | None = None,
) -> None:
    """`afterwards(connection, was_empty)` runs in the same transaction, and may refuse it all."""
    with alembic_config(package, settings) as config:
        connection = config.attributes["connection"]
        applied = MigrationContext.configure(connection).get_current_heads()
        known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
        # After a rollback the database is ahead of the code, and every migration allows for that.
        if known.issuperset(applied):
            command.upgrade(config, "heads")
            if afterwards:
                afterwards(connection.connection.driver_connection, not applied)
