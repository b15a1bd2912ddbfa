from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pytest
import sqlalchemy as sa

from mallbots_chassis.storage.stored import Stored
from mallbots_chassis.storage.streams import Streams, stream_tables

metadata = sa.MetaData()
TABLES = stream_tables("tally", metadata)


@dataclass(frozen=True)
class Tally:
    id: str
    grams: int
    version: int = 1


@dataclass(frozen=True)
class Opened:
    id: str
    grams: int


@dataclass(frozen=True)
class Added:
    grams: int


@dataclass(frozen=True)
class AddedInKilos:
    kilos: int


def tallies(stored, snapshot_revision=1, folded=None):
    def evolve(tally, event):
        if folded is not None:
            folded.append(event)
        return Tally("t", tally.grams + getattr(event, "grams", 0))

    options = {"evolve": evolve, "snapshot_revision": snapshot_revision}
    return Streams("tally", Tally, TABLES, events=[Stored("opened", Opened), stored], **options)


@pytest.fixture
def run(rig):
    metadata.create_all(rig.service.database.engine)
    return rig.service.database.run


def test_loading_folds_only_what_came_after_the_snapshot(run):
    folded = []
    streams = tallies(Stored("added", Added), folded=folded)
    run(lambda tx: streams.append(tx, streams.start(tx, Opened("t", 1)), [Added(1)] * 52))
    folded.clear()

    assert run(lambda tx: streams.read(tx, "t")) == Tally("t", 53, 53)
    assert len(folded) == 3


def test_a_later_release_upcasts_old_events_and_passes_over_old_snapshots(run):
    old = tallies(Stored("added", AddedInKilos))
    run(lambda tx: old.append(tx, old.start(tx, Opened("t", 2000)), [AddedInKilos(1)] * 29))
    new = tallies(Stored("added", Added, lambda data: {"grams": data["kilos"] * 1000}), 2)
    run(lambda tx: new.append(tx, new.lock(tx, "t"), [Added(5)]))

    assert run(lambda tx: new.read(tx, "t")) == Tally("t", 31_005, 31)
    with pytest.raises(LookupError, match="stored in revision 2"):
        run(lambda tx: old.read(tx, "t"))


def test_simultaneous_appends_are_all_kept(run):
    streams = tallies(Stored("added", Added))
    run(lambda tx: streams.start(tx, Opened("t", 0)))

    def add(_):
        run(lambda tx: streams.append(tx, streams.lock(tx, "t"), [Added(1)]))

    with ThreadPoolExecutor(10) as pool:
        list(pool.map(add, range(60)))
    assert run(lambda tx: streams.read(tx, "t")) == Tally("t", 60, 61)


def test_only_the_first_kind_of_event_starts_a_stream_and_only_once(run):
    streams, opened = tallies(Stored("added", Added)), Opened("t", 1)

    with pytest.raises(ValueError, match="'opened' must be the first event"):
        run(lambda tx: streams.start(tx, Added(1)))
    with pytest.raises(ValueError, match="come only once"):
        run(lambda tx: streams.append(tx, streams.start(tx, opened), [opened]))
