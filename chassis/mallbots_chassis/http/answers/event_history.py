"""An event-sourced aggregate's stored events, as an answer."""

from datetime import datetime
from typing import Any

import sqlalchemy as sa
from pydantic_core import to_jsonable_python

from mallbots_chassis.http.answers.paging import Page, Window
from mallbots_chassis.http.models import View
from mallbots_chassis.storage.streams import Streams
from mallbots_chassis.storage.transaction import Transaction


class StoredEvent(View):
    version: int
    type: str
    recorded_at: datetime
    data: dict[str, Any]


def history_of(
    tx: Transaction, streams: Streams[Any, Any], id_: str, window: Window, *, after_version: int = 0
) -> Page[StoredEvent]:
    """Oldest first, each upcast to today's shape."""

    def view(row: sa.Row[Any]) -> StoredEvent:
        data = to_jsonable_python(streams.event_in(row))
        return StoredEvent(
            version=row.version, type=row.type, recorded_at=row.recorded_at, data=data
        )

    events = streams.events
    query = sa.select(events).where(events.c.stream_id == id_, events.c.version > after_version)
    return window.of(tx, query, view, by=[events.c.version])
