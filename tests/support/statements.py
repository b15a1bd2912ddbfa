"""What a service sends to Postgres, through SQLAlchemy or as prepared statements."""

import psycopg
import pytest

from mallbots_chassis.storage.prepared import Pipelining


class Traffic:
    def __init__(self):
        # The statements of each round trip, with BEGIN and COMMIT.
        self.trips = []

    @property
    def statements(self):
        return [sql for trip in self.trips for sql in trip if sql not in ("BEGIN", "COMMIT")]


@pytest.fixture
def watch_sql(monkeypatch):
    """`watch_sql(rig)` gives the Traffic of that rig's database from now on."""
    watched = {}
    run, execute = Pipelining.run, psycopg.Cursor.execute

    def note(connection, *trips):
        if traffic := watched.get(connection.info.dbname):
            traffic.trips += trips

    def noted_run(connection, calls):
        note(connection, [statement.sql for statement, _ in calls])
        return run(connection, calls)

    def noted_execute(cursor, query, *arguments, **options):
        if isinstance(connection := cursor.connection, Pipelining):
            note(connection, *([] if connection.is_in_a_transaction else [["BEGIN"]]), [query])
        return execute(cursor, query, *arguments, **options)

    def watch(rig):
        traffic = watched[rig.service.database.engine.url.database] = Traffic()
        return traffic

    monkeypatch.setattr(Pipelining, "run", noted_run)
    monkeypatch.setattr(psycopg.Cursor, "execute", noted_execute)
    return watch
