from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum
from typing import Annotated, Literal, NewType, Optional

import pytest
import sqlalchemy as sa
from sqlalchemy.dialects import postgresql

from mallbots_chassis import Event, WiringError
from mallbots_chassis.storage.columns import required, table_of


class Colour(StrEnum):
    RED = "red"


@dataclass(frozen=True)
class Parcel:
    id: str
    sender_id: str | None
    label: Annotated[str, "for people"]
    colour: Colour
    size: Literal["small", "large"]
    grams: NewType("Grams", int)
    litres: float
    is_fragile: bool
    sent_at: Optional[datetime]  # noqa: UP045
    due_on: date
    stops: tuple[str, ...]


def columns_of(table):
    dialect = postgresql.dialect()
    return {column.name: (column.type.compile(dialect), column.nullable) for column in table.c}


def test_each_field_gets_the_column_that_suits_its_type():
    table = table_of(Parcel, "parcels", sa.MetaData())

    assert list(table.primary_key) == [table.c.id]
    assert columns_of(table) == {
        "id": ('TEXT COLLATE "C"', False),
        "sender_id": ('TEXT COLLATE "C"', True),
        "label": ("TEXT", False),
        "colour": ("TEXT", False),
        "size": ("TEXT", False),
        "grams": ("INTEGER", False),
        "litres": ("DOUBLE PRECISION", False),
        "is_fragile": ("BOOLEAN", False),
        "sent_at": ("TIMESTAMP WITH TIME ZONE", True),
        "due_on": ("DATE", False),
        "stops": ("JSONB", False),
    }


def test_a_column_that_is_given_replaces_its_fields():
    table = table_of(Parcel, "parcels", sa.MetaData(), required("grams", sa.BigInteger))

    assert columns_of(table)["grams"] == ("BIGINT", False)


def test_an_events_topic_and_type_get_no_column():
    class Weighed(Event):
        topic = "mallbots.post.events"
        type = "mallbots.parcel.*.v1"

        version: int

    assert set(columns_of(table_of(Weighed, "weighings", sa.MetaData()))) == {"id", "version"}


@pytest.mark.parametrize("type_", [int | str, Decimal, bytes])
def test_a_field_of_no_known_type_is_refused_unless_its_column_is_given(type_):
    @dataclass(frozen=True)
    class Reading:
        id: str
        value: type_

    with pytest.raises(WiringError, match=r"Reading\.value"):
        table_of(Reading, "readings", sa.MetaData())
    assert "value" in table_of(Reading, "readings", sa.MetaData(), required("value", sa.JSON)).c
