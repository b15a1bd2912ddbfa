"""Rows from many databases, sorted on disk so that those about one thing come back together."""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

_SCHEMA = """
CREATE TABLE rows (about TEXT NOT NULL, name TEXT NOT NULL, row BLOB NOT NULL);
CREATE TABLE lookups (key TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID;
"""


class RowsOnDisk:
    def __init__(self) -> None:
        # With no name it is a private temporary file, which goes when it is closed.
        self._db = sqlite3.connect("")
        self._db.executescript(_SCHEMA)

    def close(self) -> None:
        self._db.close()

    def add(self, name: str, rows: Iterable[tuple[str, object]]) -> None:
        """Each row comes with the id of what it is about."""
        values = ((about, name, pickle.dumps(row)) for about, row in rows)
        self._db.executemany("INSERT INTO rows VALUES (?, ?, ?)", values)

    def remember(self, key: str, value: object) -> None:
        self._db.execute("REPLACE INTO lookups VALUES (?, ?)", (key, pickle.dumps(value)))

    def recall(self, key: str) -> Any:
        found = self._db.execute("SELECT value FROM lookups WHERE key = ?", (key,)).fetchone()
        return pickle.loads(found[0]) if found else None

    def parts(self, size: int) -> Iterator[list[tuple[str, Any]]]:
        """At least one part, each of about `size` rows with their names."""
        part: list[tuple[str, Any]] = []
        for _, rows in groupby(
            self._db.execute("SELECT * FROM rows ORDER BY about"), itemgetter(0)
        ):
            if len(part) >= size:
                yield part
                part = []
            part += ((name, pickle.loads(row)) for _, name, row in rows)
        yield part
