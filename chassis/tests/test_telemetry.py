import json
import os
import subprocess
import sys

import pytest
from structlog.testing import capture_logs

from chassis.tests import notes
from mallbots_chassis.observability import telemetry
from mallbots_chassis.observability.logged_id import LoggedId
from mallbots_chassis.testing.servers import serving
from tests.support.rig import key
from tests.support.traces import Trace, Traces

ONE_FAILING_SPAN = """
import contextlib, os, sys
from mallbots_chassis.observability import telemetry
telemetry.start_logging("notes", "INFO")
telemetry.start_tracing("notes")
with contextlib.suppress(KeyError), telemetry.resume_trace("work", sys.argv[1], {}):
    telemetry.log.info("working")
    raise KeyError("alice")
telemetry.flush_spans()
os._exit(0)
"""


@pytest.mark.parametrize(
    ("settings", "exported"),
    [
        ({}, True),
        ({"OTEL_SDK_DISABLED": "TRUE"}, False),
        ({"OTEL_TRACES_EXPORTER": "none"}, False),
        ({"OTEL_TRACES_SAMPLER": "always_off"}, False),
        ({"OTEL_EXPORTER_OTLP_PROTOCOL": "grpc"}, False),
    ],
)
def test_the_standard_settings_say_whether_spans_are_sent(settings, exported):
    traces = Traces()
    trace = traces.follow()
    usual = {name: value for name, value in os.environ.items() if not name.startswith("OTEL_")}
    with serving(traces.app) as url:
        environment = usual | {"OTEL_EXPORTER_OTLP_ENDPOINT": url, "no_proxy": "127.0.0.1"}
        command = [sys.executable, "-c", ONE_FAILING_SPAN, trace.traceparent]
        log = subprocess.check_output(command, env=environment | settings)

    expected = [("notes", {"error.type": "KeyError"})] if exported else []
    assert [(span.service, span.attributes) for span in trace.connected()] == expected
    assert json.loads(log.splitlines()[-1])["trace_id"] == trace.id


PASSING_ON = """
import sys
from mallbots_chassis.observability import telemetry
telemetry.start_tracing("notes")
for parent in sys.argv[1:]:
    with telemetry.resume_trace("work", parent, {}):
        print(telemetry.traceparent())
print(telemetry.traceparent())
"""


def test_with_no_exporter_a_sound_parent_is_passed_on_and_any_other_starts_a_trace():
    sound = Trace().traceparent
    unsound = ["", "nonsense", f"00-{'0' * 32}-{'1' * 16}-01", sound[:-1]]
    usual = {name: value for name, value in os.environ.items() if not name.startswith("OTEL_")}
    command = [sys.executable, "-c", PASSING_ON, sound, *unsound]

    first, *fresh, outside = subprocess.check_output(command, env=usual, text=True).split()

    assert (first, outside) == (sound, "None")
    assert len({each.split("-")[1] for each in [sound, unsound[2], *fresh]}) == 2 + len(unsound)


@pytest.fixture
def logged(rig):
    about = LoggedId("note_id", key_of=("mallbots.rumour.",), id_of=(notes.Note, notes.NoteView))
    rig.service.provide(about)
    with capture_logs([telemetry.add_ids]) as lines:
        yield lambda event: [line for line in lines if line["event"] == event]


def test_the_lines_of_a_failing_message_name_its_subject_and_its_trace(rig, logged):
    trace, data = Trace(), {"id": "a", "text": "poison"}
    for type_ in "mallbots.rumour.spread.v1", "mallbots.rumour.spread.v9":
        rig.receive(
            rig.envelope("mallbots.other.events", type_, data, traceparent=trace.traceparent)
        )
    rig.pass_time(seconds=2)

    lines = logged("message parked") + logged("dead letter")
    assert [(line["note_id"], line["trace_id"]) for line in lines] == [("a", trace.id)] * 3


def test_the_lines_of_a_request_and_of_its_timer_name_what_it_made(rig, logged, trouble):
    note = rig.as_("me").post("/notes", json={"text": "x", "rings_in": 1}, headers=key()).json()
    trouble.add("x")
    rig.pass_time(seconds=2)

    lines = logged("request") + logged("timer failed")
    assert [line["note_id"] for line in lines] == [note["id"]] * 2


def test_what_is_left_for_after_the_commit_stays_in_its_trace(rig):
    trace, seen = Trace(), []

    def work(tx):
        with telemetry.resume_trace("work", trace.traceparent, {}):
            tx.after_commit(lambda: seen.append(telemetry.traceparent()))

    rig.service.database.run(work)
    assert trace.id in seen[0]
