import socket
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from fastapi import FastAPI
from fastapi.testclient import TestClient

from mallbots_chassis.calls.breaker import Breaker
from mallbots_chassis.observability.http_metrics import measure
from mallbots_chassis.service import Service
from mallbots_chassis.settings import Settings
from tests.support.monitoring import scrape


def requests(app):
    name = "mallbots_http_request_duration_seconds_count"
    return {key[1:]: count for key, count in scrape(app).items() if key[0] == name}


def test_requests_are_counted_by_template_and_each_service_counts_its_own(rig, start_notes):
    client = TestClient(rig.service)
    for n in range(2):
        client.put(f"/api/v1/notes/{n}", json={"text": "x"})
        client.get(f"/nothing/{n}")
        client.request(f"BREW{n}", "/nothing")
    client.get("/readyz")

    assert requests(rig.service) == {
        ("PUT", "/api/v1/notes/{id_}", "401"): 2,
        ("GET", "other", "404"): 2,
        ("other", "other", "404"): 2,
    }
    assert requests(start_notes().service) == {}
    assert "/metrics" not in rig.service.openapi()["paths"]


def test_any_app_can_be_measured_and_its_faults_count_as_500():
    app = FastAPI()
    measure(app)
    app.get("/divide/{by}")(lambda by: 1 / int(by))
    TestClient(app, raise_server_exceptions=False).get("/divide/0")

    assert requests(app) == {("GET", "/divide/{by}", "500"): 1}


def test_without_kafka_a_scrape_still_gives_what_the_database_knows(rig):
    for data in {"id": "a", "text": "poison"}, {"unreadable": True}:
        rig.receive(rig.envelope("mallbots.other.events", "mallbots.rumour.spread.v1", data))
    sent_at = datetime.now(UTC) - timedelta(seconds=100)
    rig.sql("INSERT INTO pulse VALUES ('latest', :at, :at)", at=sent_at)

    found = scrape(rig.service)
    assert [found["mallbots_source_up", source] for source in ("database", "kafka")] == [1, 0]
    assert found["mallbots_parked_messages",] == found["mallbots_dead_letters",] == 1
    assert found["mallbots_slot_state", "missing"] == 1
    assert 100 <= found["mallbots_pulse_age_seconds",] < 110
    assert ("mallbots_consumer_lag_records",) not in found


def test_a_scrape_does_not_wait_for_a_database_that_is_silent(nowhere):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"postgresql://notes@127.0.0.1:{silent.getsockname()[1]}/notes"
        settings = Settings(
            database_url=url, kafka_bootstrap=nowhere, oidc_issuer=f"http://{nowhere}"
        )
        service = Service("notes", settings, [])
        started = time.monotonic()
        found = scrape(service)

    assert time.monotonic() - started < 4
    assert found["mallbots_source_up", "database"] == 0
    assert found["process_cpu_seconds_total",] > 0


def test_a_breaker_shows_as_open():
    app, breaker = FastAPI(), Breaker("The oracle")
    measure(app)
    before = scrape(app)["mallbots_breaker_open", "oracle"]
    for _ in range(5):
        with suppress(OSError), breaker.calling():
            raise OSError

    assert (before, scrape(app)["mallbots_breaker_open", "oracle"]) == (0, 1)
