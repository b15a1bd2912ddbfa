"""The release's own code reads what today's code stores: all of it, or it fails."""

import json
from dataclasses import replace
from datetime import UTC, datetime

from pydantic_core import to_jsonable_python

import mallbots_baskets.domain as baskets
import mallbots_baskets.stored
import mallbots_depot.domain as depot
import mallbots_depot.stored
import mallbots_ordering.domain as ordering
import mallbots_ordering.stored
from mallbots_search import lines as search

# Prints what the release would write back, or null where it fails.
READ = """
import json, sys
from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python
from types import SimpleNamespace
from mallbots_baskets.tables import BASKETS
from mallbots_depot.domain import Line
from mallbots_ordering.tables import ORDERS
from mallbots_search.domain import Item

def read(kind, revision, data):
    try:
        if streams := {"created": ORDERS, "checked-out": BASKETS}.get(kind):
            return streams.event_in(SimpleNamespace(type=kind, revision=revision, data=data))
        return TypeAdapter({"depot": Line, "search": Item}[kind]).validate_python(data)
    except (LookupError, ValidationError):
        return None

print(json.dumps([to_jsonable_python(read(*each)) for each in json.loads(sys.argv[1])]))
"""
TEA = ("tea", "tea", "grocer", "Tea")
ITEM = ordering.Item(*TEA, 300, 2, 600)
CREATED = ordering.Created("o", "CODE", "c", "hold", (ITEM,), (), "USD", datetime.now(UTC))
CHECKED_OUT = baskets.CheckedOut("hold", (baskets.Item(*TEA, 300, 2, 600),), (), "USD")
LISTED = depot.Line(*TEA, 2, 2)
FOUND = search.Item(*TEA, 300, 2, 600, 1, 300)


def stored(value):
    if isinstance(value, depot.Line):
        return "depot", None, mallbots_depot.stored.LINE.to_json(value)
    if isinstance(value, search.Item):
        return "search", None, search.STORED_ITEM.to_json(value)
    events = [*mallbots_ordering.stored.EVENTS, *mallbots_baskets.stored.EVENTS]
    [kind] = [each for each in events if isinstance(value, each.event)]
    return kind.name, *to_jsonable_python(kind.write(value))


def read_by(release, forms):
    return json.loads(release.run("-c", READ, json.dumps(forms)))


def test_the_release_reads_in_full_whatever_uses_nothing_new(release):
    forms = [stored(value) for value in (CREATED, CHECKED_OUT, LISTED, FOUND)]

    assert read_by(release, forms) == [data for *_, data in forms]


def test_the_release_fails_on_whatever_it_would_read_in_part(release):
    values = [
        replace(CREATED, release_on_rejection=True),
        replace(CREATED, items=(replace(ITEM, line_id="1"),)),
        replace(CREATED, items=(replace(ITEM, amount=550),)),
        replace(CHECKED_OUT, release_on_rejection=True),
        replace(LISTED, line_id="1"),
        replace(FOUND, picked_amount=275),
        replace(CREATED, slot_id="20260131T0900Z-30"),
        replace(CHECKED_OUT, slot_id="20260131T0900Z-30"),
        replace(LISTED, taken_off=1),
        replace(FOUND, unit="kg"),
    ]

    assert read_by(release, [stored(value) for value in values]) == [None] * len(values)
