"""A database records its currency, so that no setting can turn its USD 100 into EUR 100.

Each new connection of a service is checked before it is used. That covers a database that was down
at the start, or has been replaced since, and a pooled connection pays nothing for it.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import psycopg
import sqlalchemy as sa
from psycopg import sql

from mallbots_chassis.schema import Migration
from mallbots_chassis.storage import tables
from mallbots_chassis.storage.errors import UnfitDatabase

Connection = psycopg.Connection[Any]

_ADD = "INSERT INTO recorded_settings VALUES ('currency', %s, %s) ON CONFLICT DO NOTHING"
_READ = "SELECT value, is_assumed FROM recorded_settings WHERE id = 'currency'"
# The chassis's own tables are left out: they hold messages, which may be anybody's.
_COLUMNS = """
    SELECT table_name, column_name, data_type FROM information_schema.columns
    WHERE table_schema = current_schema() AND table_name <> ALL(%s)
"""
_CODES = sql.SQL("SELECT DISTINCT {value} FROM {table} WHERE {value} ~ '^[A-Z]{{3}}$'")


class WrongCurrency(UnfitDatabase):
    """The database's amounts would be read as another currency's."""

    def __init__(self, stored: str, setting: str) -> None:
        self.stored = stored
        super().__init__(
            f"The database is in {stored}, but MALLBOTS_CURRENCY is {setting}. "
            "A mall cannot change its currency, so correct the setting."
        )


class _Record(NamedTuple):
    code: str
    is_assumed: bool


def check_each_connection(engine: sa.Engine, setting: str) -> None:
    """From now on the engine raises WrongCurrency in place of connecting to such a database."""

    def check(connection: Connection, _pool_entry: object) -> None:
        try:
            if _read(connection) is None:
                _record(connection, setting, may_be_assumed=False)
            _must_be_in(connection, setting)
            connection.commit()
        except Exception:
            connection.close()
            raise

    sa.event.listen(engine, "connect", check)


def settle(migration: Migration, setting: str | None) -> None:
    """Record the currency, or check the setting against the record. Raises WrongCurrency.

    With no setting, only what the data shows is recorded, and the rest is left to the service.
    """
    connection = migration.connection
    record = _read(connection)
    if setting is None:
        if record is None and len(found := _currencies_in_the_data(connection)) == 1:
            connection.execute(_ADD, [found[0], False])
        return
    # After an upgrade under a wrong setting, the databases that hold amounts have refused it.
    # Those that hold none have assumed it, and must be able to follow the correction.
    if record is None or (record.is_assumed and record.code != setting):
        connection.execute("DELETE FROM recorded_settings WHERE id = 'currency' AND is_assumed")
        _record(connection, setting, may_be_assumed=not migration.was_empty)
    _must_be_in(connection, setting)


def _record(connection: Connection, setting: str, *, may_be_assumed: bool) -> None:
    """Earlier releases let the setting change. Among the several that left, the setting chooses."""
    found = _currencies_in_the_data(connection)
    if found and setting not in found:
        raise WrongCurrency(" and ".join(found), setting)
    connection.execute(_ADD, [setting, may_be_assumed and not found])


def _must_be_in(connection: Connection, setting: str) -> None:
    if (record := _read(connection)) and record.code != setting:
        raise WrongCurrency(record.code, setting)


def _read(connection: Connection) -> _Record | None:
    row = connection.execute(_READ).fetchone()
    return _Record(*row) if row else None


def _currencies_in_the_data(connection: Connection) -> list[str]:
    """Those in columns named `currency`, or else under that key in JSON, which is slower."""
    columns = connection.execute(_COLUMNS, [list(tables.metadata.tables)]).fetchall()
    in_text = [
        (table, sql.SQL("currency"))
        for table, name, kind in columns
        if (name, kind) == ("currency", "text")
    ]
    in_json = [
        (table, sql.SQL("{} ->> 'currency'").format(sql.Identifier(name)))
        for table, name, kind in columns
        if kind in ("json", "jsonb")
    ]
    return _codes_in(connection, in_text) or _codes_in(connection, in_json)


def _codes_in(connection: Connection, places: Iterable[tuple[str, sql.Composable]]) -> list[str]:
    queries = (_CODES.format(table=sql.Identifier(table), value=value) for table, value in places)
    return sorted({code for query in queries for (code,) in connection.execute(query)})
