"""The provider's side: the real service on a real Postgres, in each state that a pact names."""

import errno
import json
from contextlib import suppress
from fnmatch import fnmatch
from importlib import import_module

from pact import Verifier
from starlette.datastructures import MutableHeaders
from tenacity import retry, retry_if_exception, stop_after_attempt

from mallbots_chassis.messaging import heartbeat, replication_slot
from mallbots_chassis.restore import hold
from mallbots_chassis.storage.restore_gate import Standing
from mallbots_chassis.testing.servers import serving
from mallbots_cli import topology
from tests.contracts.roles import CALLERS, OWNER
from tests.contracts.state_server import serving_states
from tests.support.restoring import Remembered, recover

# Which column Debezium puts in which header.
_PLACEMENT = topology.CONNECTOR["transforms.outbox.table.fields.additional.placement"]
HEADERS = dict(entry.split(":header:") for entry in _PLACEMENT.split(","))
# The customer or merchant who makes the verifier's requests.
SUBJECT = OWNER
# Their services cannot work without these tables' rows.
_WRITTEN_BY_A_MIGRATION = {"identities", "sealing_key", "balance_sweeps"}


class States(dict):
    """A provider's states, by name. Each is a function that uses the service as its callers do."""

    def __init__(self):
        self["it is running"] = lambda _: None
        self["a pulse has come back"] = _pulse
        self["it is delivering"] = _delivering
        self["a message is dead"] = _dead_letter
        self["it is on hold"] = _on_hold
        self["it is recovered"] = _recovered
        self["its recovery has left a task"] = _left_a_task

    def __call__(self, name):
        return lambda function: self.setdefault(name, function)


def _pulse(rig):
    heartbeat.send(rig.service.database)
    sent = rig.sent()[-1]
    rig.handle(rig.envelope(sent.topic, sent.type, sent.data))


def _delivering(rig):
    _pulse(rig)
    if replication_slot.find(rig.service.database) is None:
        # In the place of Debezium's. It is temporary, so it goes with the service's connections.
        name = f"mallbots_{rig.service.database.service}"
        rig.sql("SELECT pg_create_physical_replication_slot(:name, true, true)", name=name)


def _dead_letter(rig):
    rig.receive(rig.envelope(f"mallbots.{rig.service.database.service}.pulse", "unknown.v1", {}))
    # A letter's id is derived from its record, and a pact needs one that it can name.
    rig.sql("UPDATE parked_messages SET id = 'letter-1'")


def _on_hold(rig):
    _delivering(rig)
    _place_a_hold(rig)


def _place_a_hold(rig):
    rig.service.database.run(lambda tx: hold.place(tx, "Its database was restored."))


def _recovered(rig):
    # The test is in the place of Kafka, which has nothing. That leaves a person one finding.
    rig.service.detector.kafka_log = Remembered([])
    _place_a_hold(rig)
    recover(rig)


def _left_a_task(rig):
    _pulse(rig)
    _recovered(rig)
    # A pact's example stands for every item.
    rig.sql("DELETE FROM restore_findings WHERE task IS NULL")


def _with_real_tokens(rig):
    """The service, with each `Bearer <role>` swapped for a token of just that role."""

    async def app(scope, receive, send):
        headers = MutableHeaders(scope=scope)
        role = headers.get("Authorization", "anyone").removeprefix("Bearer ")
        del headers["Authorization"]
        if caller := CALLERS[role]:
            headers["Authorization"] = f"Bearer {rig.issuer.token(*caller)}"
        await rig.service(scope, receive, send)

    return app


def _is_port_taken(error):
    return isinstance(error, OSError) and error.errno == errno.EADDRINUSE


class BrokenContract(AssertionError):
    pass


class Provider:
    def __init__(self, rig):
        self._rig = rig
        self.name = rig.service.database.service
        self._states = import_module(f"tests.contracts.providers.{self.name}").state

    def verify_all(self, files, broker):
        """The files and the broker's pacts. The broker gets its results even if the files fail."""
        try:
            self.verify_files(files)
        finally:
            if broker:
                self._verify_through(broker)

    def _verify_through(self, broker):
        if broker.is_tag:
            # Main moves on after a tag. Its consumers need these results, but cannot fail the tag.
            with suppress(BrokenContract):
                self.verify(broker.attach_main)
        if not self.verify(broker.attach):
            raise BrokenContract(f"{self.name} passed no interaction from the broker")

    def verify_files(self, files):
        """Pact itself passes when it finds nothing to verify."""
        expected = sum(len(json.loads(file.read_text())["interactions"]) for file in files)
        verified = self.verify(lambda verifier: [verifier.add_source(file) for file in files])
        if not 0 < verified == expected:
            raise BrokenContract(f"{self.name} verified {verified} of {expected} interactions")

    # Pact chooses its servers' ports before it binds them, and another socket may come between.
    @retry(retry=retry_if_exception(_is_port_taken), stop=stop_after_attempt(3), reraise=True)
    def verify(self, add_sources):
        """Returns how many interactions passed."""
        with (
            serving(_with_real_tokens(self._rig)) as url,
            serving_states(self._enter) as (states_url, failed_states),
        ):
            verifier = Verifier(self.name, host="127.0.0.1").add_transport(url=url)
            verifier.set_request_timeout(60_000).set_coloured_output(enabled=False)
            verifier.state_handler(states_url, body=True).message_handler(self._last_written)
            add_sources(verifier)
            try:
                verifier.verify()
            except RuntimeError:
                errors = json.dumps(verifier.results["errors"], indent=2)
                raise BrokenContract("\n".join([errors, *failed_states])) from None
        return sum(each["result"] == "OK" for each in verifier.results["interactionResults"])

    def _enter(self, state):
        if state not in self._states:
            raise LookupError(f"{self.name} has no state {state!r}")
        tables = self._rig.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        names = {table["tablename"] for table in tables} - _WRITTEN_BY_A_MIGRATION
        emptying = "; ".join(f"DELETE FROM {name}" for name in sorted(names))
        # Past the triggers that keep the books from being changed.
        self._rig.sql(f"SET LOCAL session_replication_role = replica; {emptying}")
        # The hold of an earlier state has gone with its row.
        self._rig.service.database.gate.standing = Standing.CHECKED
        self._states[state](self._rig)

    def _last_written(self, name):
        """The outbox's newest row of the type that the interaction's name starts with."""
        rows = self._rig.sql("SELECT * FROM outbox ORDER BY position DESC")
        type_ = name.split()[0]
        if not (row := next((row for row in rows if fnmatch(row["type"], type_)), None)):
            raise LookupError(f"{self.name} has sent no {type_}")
        headers = {header: str(row[column]) for column, header in HEADERS.items() if row[column]}
        return {
            "contents": row["payload"].encode(),
            "content_type": headers.pop("content-type"),
            "metadata": headers | {"topic": row["topic"]},
        }
