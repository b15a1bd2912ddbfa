import pytest

from chassis.tests import notes


@pytest.fixture
def start_notes(start_service, databases):
    def start(**settings):
        # Any service's database has the chassis's tables.
        settings.setdefault("database_url", databases.migrated("customers"))
        return start_service("notes", notes.create_app, **settings)

    return start


@pytest.fixture
def rig(start_notes):
    return start_notes()


@pytest.fixture
def trouble(rig):
    return rig.service.state.wiring[notes.Trouble].texts


@pytest.fixture
def texts(rig):
    return lambda: {row["id"]: row["text"] for row in rig.sql("SELECT id, text FROM notes")}
