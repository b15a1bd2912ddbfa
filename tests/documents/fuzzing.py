"""Schemathesis against a running service, steered towards records that exist."""

import os
from collections import Counter, defaultdict
from dataclasses import dataclass, field

import schemathesis
from schemathesis.engine import events, from_schema

from mallbots_chassis.ids import new_id

# For a longer search: FUZZ_EXAMPLES=500 FUZZ_SEED=7 make test ARGS="tests/documents -m slow"
EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 10))
SEED = int(os.environ.get("FUZZ_SEED", 1))

_CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
)


@dataclass
class Findings:
    faults: list = field(default_factory=list)
    succeeded: set = field(default_factory=set)


class Aim:
    """Gives three requests in four real ids, since a made-up one gets no further than a 404.

    Each operation has records of its own, so that a DELETE or a cancel spoils nothing for another.
    """

    def __init__(self, new_records):
        self._ids = defaultdict(new_records)
        self._calls = Counter()

    def steer(self, case):
        label = case.operation.label
        self._calls[label] += 1
        if self._calls[label] % 4 == 0:
            return
        ids = self._ids[label] | self._ids[label].get(label, {})
        case.path_parameters = _with(ids, case.path_parameters)
        case.query = _with(ids, case.query)
        case.body = _with(ids, case.body)
        case.headers.pop("if-match", None)
        if case.method == "POST":
            case.headers["idempotency-key"] = new_id()


def _with(ids, value, name=None):
    match value:
        case dict():
            return {name: _with(ids, member, name) for name, member in value.items()}
        case list():
            return [_with(ids, member) for member in value]
        case str():
            return ids.get(name, value)
        case _:
            return value


def fuzz(document, url, token, new_records, *, boundaries):
    """Sends the document's examples, then boundary values, then random requests, valid or not."""
    coverage = {"enabled": boundaries, "unexpected-methods": []}
    config = schemathesis.Config.from_dict(
        {
            "base-url": url,
            "headers": {"Authorization": f"Bearer {token}"},
            "seed": SEED,
            "suppress-health-check": ["all"],
            "checks": {"enabled": False} | {name: {"enabled": True} for name in _CHECKS},
            "generation": {"max-examples": EXAMPLES, "database": "none", "no-shrink": True},
            "phases": {"stateful": {"enabled": False}, "coverage": coverage},
        }
    )
    schema = schemathesis.openapi.from_dict(document, config=config)
    aim = Aim(new_records)

    @schemathesis.hook
    def before_call(context, case, kwargs):
        aim.steer(case)

    findings = Findings()
    try:
        for event in from_schema(schema).execute():
            _note(event, findings)
    finally:
        schemathesis.hooks.unregister(before_call)
    return findings


def _note(event, findings):
    match event:
        case events.FatalError():
            raise event.exception
        case events.NonFatalError():
            findings.faults.append(f"{event.label}: {event.value!r}")
        case events.ScenarioFinished(recorder=recorder):
            responses = [each.response for each in recorder.interactions.values() if each.response]
            if any(response.status_code < 300 for response in responses):
                findings.succeeded.add(recorder.label)
            findings.faults += [
                f"{check.failure_info.failure}\n{check.failure_info.code_sample}"
                for checks in recorder.checks.values()
                for check in checks
                if check.failure_info
            ]
