"""For a migration that must change rows in Python, however many there are."""

from collections.abc import Callable
from typing import Any

import sqlalchemy as sa
from pydantic_core import to_json

from mallbots_chassis.storage import bulk

_BATCH = 100


def backfill(
    connection: sa.Connection, table: str, query: str, change: Callable[[sa.Row[Any]], bulk.Row]
) -> None:
    """Set the columns that `change` returns in each row of `table` that `query` selects, by `id`.

    The rows come through a cursor, so only one batch is in memory at a time.
    """
    update = None
    rows = connection.execute(sa.text(query), execution_options={"yield_per": _BATCH})
    for batch in rows.partitions(_BATCH):
        changes = [{"id": row.id} | change(row) for row in batch]
        update = update or bulk.updates(sa.Table(table, sa.MetaData()), changes[0])
        connection.execute(sa.text(update.sql), {table: to_json(changes).decode()})
