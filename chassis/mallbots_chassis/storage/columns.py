"""The kinds of column that every service's tables are made of."""

from typing import Any

import sqlalchemy as sa

# Compared by bytes: quicker than a locale, and the order in which Python sorts.
Id = sa.Text(collation="C")
Time = sa.DateTime(timezone=True)


def required(name: str, type_: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, type_, nullable=False, **options)


def optional(name: str, type_: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, type_, **options)


def key(name: str = "id") -> sa.Column[str]:
    return sa.Column(name, Id, primary_key=True)


def timer(table: str) -> tuple[sa.schema.SchemaItem, ...]:
    """A durable timer on each row: when it is due, and the trace that it will continue."""
    return (
        optional("due_at", Time),
        optional("traceparent", sa.Text),
        sa.Index(f"{table}_due", "due_at", postgresql_where=sa.text("due_at IS NOT NULL")),
    )
