"""A rig's database, backed up and restored, with the test in the place of Kafka."""

from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from mallbots_chassis.messages import Envelope
from mallbots_chassis.messaging import heartbeat
from mallbots_chassis.restore.kafka_log import arrival_of
from mallbots_chassis.settings import Settings
from tests.support.waiting import eventually

_HEADERS = {"id": "ce_id", "type": "ce_type", "key": "ce_subject", "source": "ce_source"}
_HEADERS |= {"time": "ce_time", "causation_id": "ce_causationid", "reply_to": "ce_replyto"}


class Remembered:
    """The records that the service had sent and been handed. tests/drills uses the real Kafka."""

    def __init__(self, records):
        self.records = records

    @contextmanager
    def reading(self):
        yield self

    def existing(self, topics):
        return [topic for topic in topics if any(self.read([topic]))]

    def read(self, topics, since=None):
        found = [each for each in self.records if each.topic in topics]
        return [[each for each in found if since is None or arrival_of(each) >= since]]

    def committed(self, _topics):
        return lambda _: True

    def has_a_record_before(self, topic, time):
        return any(arrival_of(each) < time for each in self.read([topic])[0])


def as_record(row):
    headers = {header: str(row[column]) for column, header in _HEADERS.items() if row[column]}
    return Envelope(row["topic"], headers, row["payload"].encode())


class Arrivals:
    """Kafka's own times for a rig's records, which stay right while the rig's clock is wrong."""

    def __init__(self, rig):
        self.records, self._rig, self._position = [], rig, 0
        receive = rig.receive

        def note_and_receive(*envelopes):
            self.deliver()
            now = {"ce_time": datetime.now(UTC).isoformat()}
            for each in envelopes:
                if "ce_source" not in each.headers:
                    self._add(replace(each, headers=now | each.headers))
            receive(*envelopes)
            self.deliver()

        rig.receive = note_and_receive

    def deliver(self):
        """What is new in the outbox reaches Kafka."""
        new = "SELECT * FROM outbox WHERE position > :last ORDER BY position"
        for row in self._rig.sql(new, last=self._position):
            self._add(as_record(row))
            self._position = row["position"]
        return self.records

    def _add(self, record):
        self.records.append(replace(record, arrived_at=datetime.now(UTC)))


def beat(rig):
    """A pulse goes round."""
    heartbeat.send(rig.service.database)
    rig.handle(as_record(rig.sql("SELECT * FROM outbox ORDER BY position DESC LIMIT 1")[0]))


def recover(rig):
    """Returns what is left for a person, by subject."""
    admin, path = rig.as_("admin", "admin"), f"/ops/{rig.service.database.service}/hold"
    rig.service.guard.look()
    assert admin.post(f"{path}/recover").status_code == 200

    def ended():
        if (held := rig.service.guard.look()).stage == "recovering":
            rig.service.recoverer.keep_recovering(held)
        return held.stage != "recovering" and held

    held = eventually(ended)
    assert held.stage == "recovered", held.outcome
    return {f["subject"]: f["detail"] for f in admin.get(f"{path}/findings").json()["items"]}


def tasks_left(rig):
    """Ask to resume with nothing done, which must be refused. Returns the tasks that it names."""
    refusal = rig.as_("admin", "admin").post(f"/ops/{rig.service.database.service}/hold/resume")
    assert (refusal.status_code, refusal.json().get("code")) == (409, "tasks_left")
    return refusal.json()["tasks"]


def resume(rig, *done):
    path = f"/ops/{rig.service.database.service}/hold/resume"
    rig.as_("admin", "admin").post(path, json={"done": done}).raise_for_status()
    assert rig.service.guard.look() is None


class Backup:
    def __init__(self, rig, databases, start_service):
        self._rig, self._start, self._handed = rig, start_service, []
        beat(rig)
        rig.service.detector.kafka_log = Remembered([])
        assert rig.service.guard.look() is None
        rig.service.database.engine.dispose()
        self._url = databases.copy_of(
            rig.service.state.wiring[Settings].database_url.get_secret_value()
        )
        receive = rig.receive

        def note_and_receive(*envelopes):
            now = {"ce_time": datetime.isoformat(rig.service.database.clock())}
            self._handed += [replace(each, headers=now | each.headers) for each in envelopes]
            receive(*envelopes)

        rig.receive = note_and_receive

    def restore(self, *, wiped=False, **settings):
        """A new rig on the copy. Its gate is watched, as a served service's is."""
        sent = map(as_record, self._rig.sql("SELECT * FROM outbox ORDER BY position"))
        records = [] if wiped else [*sent, *self._handed]
        name = self._rig.service.database.service
        rig = self._start(name, database_url=self._url, **settings)
        rig.service.detector.kafka_log = Remembered(records)
        rig.service.database.gate.watch()
        return rig

    def restore_with_kafka(self, **settings):
        """As from a snapshot of all disks, where Kafka has gone back to the same moment."""
        rig = self.restore(**settings)
        rig.service.detector.kafka_log = Remembered([*map(as_record, rig.outbox_after(0))])
        return rig


@pytest.fixture
def back_up(databases, start_service):
    """`backup = back_up(rig)`; go on using the rig; `backup.restore()` gives one that forgot."""
    return lambda rig: Backup(rig, databases, start_service)
