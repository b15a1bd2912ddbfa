"""Statements that write any number of rows, passed as one JSON parameter.

Their text never changes, so Postgres prepares each once, and a batch costs one round trip.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa
from pydantic_core import to_json

Row = dict[str, Any]


@dataclass(frozen=True, eq=False)
class BulkWrite:
    statement: sa.TextClause

    def parameters(self, rows: Iterable[Row]) -> Row:
        return {"rows": to_json(list(rows)).decode()}


def _bulk(sql: str, table: sa.Table, columns: Iterable[str]) -> BulkWrite:
    names = [f'"{name}"' for name in columns]
    text = sql.format(
        table=table.name,
        rows=f"json_populate_recordset(NULL::{table.name}, CAST(:rows AS json))",
        columns=", ".join(names),
        assignments=", ".join(f"{name} = excluded.{name}" for name in names if name != '"id"'),
    )
    return BulkWrite(sa.text(text))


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
