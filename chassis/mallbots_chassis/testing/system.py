"""Several services, with the test carrying each one's outbox to the others' inboxes."""

from collections.abc import Mapping
from datetime import timedelta
from fnmatch import fnmatchcase
from typing import Any

from structlog.processors import format_exc_info
from structlog.testing import capture_logs

from mallbots_chassis.messages import Envelope, Event
from mallbots_chassis.packages import declared_in
from mallbots_chassis.testing.rig import Rig, Row, Sent
from mallbots_chassis.wiring import WiringError, name_of

# The header that Debezium makes of each column of the outbox.
HEADERS = {
    "specversion": "ce_specversion",
    "id": "ce_id",
    "type": "ce_type",
    "source": "ce_source",
    "key": "ce_subject",
    "time": "ce_time",
    "content_type": "content-type",
    "traceparent": "traceparent",
    "correlation_id": "ce_correlationid",
    "causation_id": "ce_causationid",
    "data_ref": "ce_dataref",
    "reply_to": "ce_replyto",
    "reply_context": "ce_replycontext",
}
_MOST_ROUNDS = 200


class System:
    """`system["trips"]` is a service's rig. Nothing moves between services until `settle`."""

    def __init__(self, rigs: Mapping[str, Rig]) -> None:
        self.rigs = rigs
        self._carried_up_to = dict.fromkeys(rigs, 0)

    def __getitem__(self, name: str) -> Rig:
        return self.rigs[name]

    def settle(self, *, allow_failures: bool = False) -> list[Sent]:
        """Deliver messages and fire due timers until nothing is left. Returns what was sent.

        A handler or a timer that fails also fails the test, unless `allow_failures` is given.
        """
        sent: list[Sent] = []
        for _ in range(_MOST_ROUNDS):
            with capture_logs([format_exc_info]) as logs:
                carried = self._round()
            failures = [
                each for each in logs if each.get("exception") or each["log_level"] == "error"
            ]
            if failures and not allow_failures:
                raise AssertionError("\n".join(f"{k}: {v}" for k, v in failures[0].items()))
            if not carried:
                return sent
            sent += carried
        raise AssertionError(f"The services never settle. The last message was {sent[-1].type}.")

    def pass_time(self, *, allow_failures: bool = False, **duration: float) -> list[Sent]:
        """Settle, move every service's clock on, and settle again."""
        sent = self.settle(allow_failures=allow_failures)
        for rig in self.rigs.values():
            rig.ahead += timedelta(**duration)
        return sent + self.settle(allow_failures=allow_failures)

    def _round(self) -> list[Sent]:
        rows: list[Row] = []
        for name, rig in self.rigs.items():
            rig.pass_time()
            if new := rig.outbox_after(self._carried_up_to[name]):
                self._carried_up_to[name] = new[-1]["position"]
                rows += new
        for rig in self.rigs.values():
            topics = rig.service.inbox.handlers.topics
            rig.receive(*(envelope_of(row) for row in rows if row["topic"] in topics))
        return [Sent.of(row) for row in rows]


def envelope_of(row: Mapping[str, Any]) -> Envelope:
    """An outbox row as its readers get it from Kafka."""
    values = {**row, "time": row["time"].isoformat()}
    headers = {header: str(values[name]) for name, header in HEADERS.items() if values[name]}
    return Envelope(row["topic"], headers, row["payload"].encode())


def events_must_have_senders(rigs: Mapping[str, Rig]) -> None:
    """Given each package's rig. A service skips unknown events, so a misspelt type is silent."""
    sent = [
        (model.topic, model.type.replace("*", name))
        for package in rigs
        for model in declared_in(package)
        if isinstance(model, type) and issubclass(model, Event) and hasattr(model, "type")
        for name in model.event_names
    ]
    for rig in rigs.values():
        for (topic, type_), reader in rig.service.inbox.handlers.subscriptions.items():
            # Any version will do, since a reader keeps its handlers for the old ones.
            wanted = type_.rpartition(".")[0] + ".*"
            if topic.endswith(".events") and not any(
                topic == sent_on and fnmatchcase(sent_type, wanted) for sent_on, sent_type in sent
            ):
                raise WiringError(
                    f"{name_of(reader.function)} waits for {type_} on {topic}, which no service "
                    "declares. Compare it with the sender's `type` and `event_names`."
                )
