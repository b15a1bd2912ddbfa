"""Statements that write any number of rows, passed as one JSON parameter.

Their text never changes, so Postgres prepares each once, and a transaction's writes, to
however many tables, cost one round trip.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import sqlalchemy as sa
from pydantic_core import to_json

from mallbots_chassis.storage.prepared import Call, Prepared

Row = dict[str, Any]


@dataclass(frozen=True, eq=False)
class BulkWrite:
    table: str
    sql: str


def statements(unwritten: Mapping[BulkWrite, Mapping[Any, Row]]) -> Iterator[Call]:
    """As few as can be. Parts of one cannot see each other, so no two may write the same table."""
    group: dict[BulkWrite, str] = {}
    for write, rows in unwritten.items():
        if not rows:
            continue
        if any(write.table == other.table for other in group):
            yield _statement(group)
            group = {}
        group[write] = to_json(list(rows.values())).decode()
    if group:
        yield _statement(group)


def _statement(group: Mapping[BulkWrite, str]) -> Call:
    return _together(*group), {write.table: rows for write, rows in group.items()}


@cache
def _together(*writes: BulkWrite) -> Prepared:
    parts = ", ".join(f"to_{write.table} AS ({write.sql})" for write in writes)
    return Prepared(sa.text(f"WITH {parts} SELECT"))


def _bulk(sql: str, table: sa.Table, columns: Iterable[str]) -> BulkWrite:
    names = [f'"{name}"' for name in columns]
    text = sql.format(
        table=table.name,
        rows=f"json_populate_recordset(NULL::{table.name}, CAST(:{table.name} AS json))",
        columns=", ".join(names),
        assignments=", ".join(f"{name} = excluded.{name}" for name in names if name != '"id"'),
    )
    return BulkWrite(table.name, text)


_INSERT = "INSERT INTO {table} ({columns}) SELECT {columns} FROM {rows}"


def inserts(table: sa.Table, columns: Iterable[str]) -> BulkWrite:
    return _bulk(_INSERT, table, columns)


def inserts_if_absent(table: sa.Table, columns: Iterable[str]) -> BulkWrite:
    return _bulk(_INSERT + " ORDER BY {columns} ON CONFLICT DO NOTHING", table, columns)


def updates(table: sa.Table, columns: Iterable[str]) -> BulkWrite:
    # ANY makes the planner look the rows up by key, where it might otherwise walk the table.
    sql = """WITH excluded AS (SELECT * FROM {rows})
        UPDATE {table} SET {assignments} FROM excluded
        WHERE {table}.id = excluded.id AND {table}.id = ANY(ARRAY(SELECT id FROM excluded))"""
    return _bulk(sql, table, columns)


def upserts_unless_older(table: sa.Table, columns: Iterable[str]) -> BulkWrite:
    # The same version is the same state, so writing it again can only repair the row.
    sql = """ ORDER BY id ON CONFLICT (id) DO UPDATE SET {assignments}
        WHERE {table}.version <= excluded.version"""
    return _bulk(_INSERT + sql, table, columns)
