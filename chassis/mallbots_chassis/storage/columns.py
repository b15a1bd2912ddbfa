"""The kinds of column that every service's tables are made of."""

from collections.abc import Collection
from dataclasses import fields, is_dataclass
from datetime import date, datetime
from types import NoneType, UnionType
from typing import Any, Literal, NewType, Union, get_args, get_origin, get_type_hints

import sqlalchemy as sa
from pydantic import BaseModel
from sqlalchemy.dialects.postgresql import JSONB

from mallbots_chassis.wiring import WiringError

# Compared by bytes: quicker than a locale, and the order in which Python sorts.
Id = sa.Text(collation="C")
Time = sa.DateTime(timezone=True)

# A bool is also an int, and a datetime a date, so those come first.
_SCALARS = {
    bool: sa.Boolean,
    int: sa.Integer,
    float: sa.Double,
    str: sa.Text,
    datetime: Time,
    date: sa.Date,
}


def table_of(state: Any, name: str, metadata: sa.MetaData, *own: sa.schema.SchemaItem) -> sa.Table:
    """A table with a column for each field of `state`, which may be null if the field may be None.

    `id` is the key, text whose name ends in `_id` is an Id, and anything nested is JSONB.
    `own` adds indexes and further columns, and a column there replaces its field's.
    """
    hints = get_type_hints(state)
    names = state.model_fields if issubclass(state, BaseModel) else [f.name for f in fields(state)]
    replaced = {item.name for item in own if isinstance(item, sa.Column)}
    columns = [_column(state, field, hints[field]) for field in names if field not in replaced]
    return sa.Table(name, metadata, *columns, *own)


def _column(state: type, name: str, hint: Any) -> sa.Column[Any]:
    if name == "id":
        return key()
    options = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    type_, *others = {_sql_type(option) for option in options if option is not NoneType}
    if others or type_ is None:
        raise WiringError(
            f"No one column type suits {state.__name__}.{name}. Give table_of its column."
        )
    is_id = type_ is sa.Text and name.endswith("_id")
    return sa.Column(name, Id if is_id else type_, nullable=NoneType in options)


def _sql_type(hint: Any) -> Any:
    if isinstance(hint, NewType):
        return _sql_type(hint.__supertype__)
    held = type(get_args(hint)[0]) if get_origin(hint) is Literal else get_origin(hint) or hint
    if not isinstance(held, type) or held is bytes:
        return None
    is_nested = is_dataclass(held) or issubclass(held, BaseModel | Collection)
    scalars = (type_ for kind, type_ in _SCALARS.items() if issubclass(held, kind))
    return next(scalars, JSONB if is_nested else None)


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
