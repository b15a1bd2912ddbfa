from datetime import UTC, datetime, timedelta
from queue import Queue
from unittest import mock

import pytest
import sqlalchemy as sa

from chassis.tests.notes import NOTES, Note, notes
from mallbots_chassis.loop import Loop
from mallbots_chassis.messaging.lookout import Lookout
from mallbots_chassis.storage.errors import Locked
from mallbots_chassis.storage.tables import parked


@pytest.fixture
def lookout(rig):
    lookout = Lookout(rig.service.database)
    lookout.loops = {notes: mock.Mock(), parked: mock.Mock()}
    return lookout


def woken_by(lookout):
    return {table.name for table, loop in lookout.loops.items() if loop.wake.called}


def test_one_question_wakes_only_the_loop_whose_table_has_something_due(rig, lookout, watch_sql):
    database, start = rig.service.database, datetime(2030, 1, 1, tzinfo=UTC)
    database.clock = lambda: start
    database.run(lambda tx: NOTES.add(tx, Note("a", "", due_at=start + timedelta(seconds=1))))
    lookout.step()
    assert woken_by(lookout) == set()

    database.clock = lambda: start + timedelta(seconds=1)
    traffic = watch_sql(rig)
    lookout.step()
    assert (woken_by(lookout), len(traffic.trips)) == ({"notes"}, 1)


def test_a_locked_table_holds_up_no_other_tables_timers(rig, lookout):
    with rig.service.database.engine.begin() as migration:
        migration.execute(sa.text("LOCK TABLE notes"))
        with pytest.raises(Locked):
            lookout.step()

    assert parked.name in woken_by(lookout)


def test_a_loop_without_a_pause_steps_once_for_each_wake():
    steps = Queue()
    loop = Loop("test", lambda: bool(steps.put(None)), pause=None)
    loop.start()
    steps.get(timeout=20)
    loop.wake()
    steps.get(timeout=20)
    loop.stop()
    loop.join(20)

    assert (loop.is_alive(), steps.qsize()) == (False, 0)
