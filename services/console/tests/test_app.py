import json
import re
import socket
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest
from fastapi.testclient import TestClient

from mallbots_console.app import create_app


@pytest.fixture
def console(tmp_path, monkeypatch):
    """Of its services, stores answers, depot talks nonsense and search is down."""
    stores = {"paths": {"/api/v1/stores": {"get": {"responses": {}}}}}
    for service, text in {"stores": json.dumps(stores), "depot": "<html>"}.items():
        (tmp_path / service).mkdir()
        (tmp_path / service / "openapi.json").write_text(text)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), handler) as server, socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        Thread(target=server.serve_forever, args=[0.01]).start()
        urls = {
            "stores": f"http://127.0.0.1:{server.server_port}/stores",
            "depot": f"http://127.0.0.1:{server.server_port}/depot",
            "search": f"http://127.0.0.1:{deaf.getsockname()[1]}",
        }
        monkeypatch.setenv("MALLBOTS_SERVICE_URLS", json.dumps(urls))
        monkeypatch.setenv("MALLBOTS_OIDC_ISSUER", urls["search"])
        monkeypatch.setenv("MALLBOTS_SESSION_SECRET", "s" * 32)
        try:
            yield TestClient(create_app())
        finally:
            server.shutdown()


def test_the_document_shows_the_services_that_answer_and_names_the_rest(console):
    document = console.get("/openapi.json").json()
    assert list(document["paths"]) == ["/api/v1/stores"]
    assert "left out: depot, search" in document["info"]["description"]


def test_the_docs_page_loads_everything_from_under_its_own_path(console):
    assets = re.findall(r'(?:src|href)="([^"]+)"', console.get("/docs").text)
    assert len(assets) == 3
    for asset in assets:
        assert asset.startswith("/docs/")
        assert console.get(asset).status_code == 200


@pytest.mark.parametrize("probe", ["/healthz", "/readyz"])
def test_it_is_healthy_while_a_service_is_down(console, probe):
    assert console.get(probe).status_code == 200


@pytest.mark.parametrize("probe", ["/healthz", "/readyz", "/metrics"])
def test_a_probe_is_hidden_from_what_comes_through_the_ingress(console, probe):
    assert console.get(probe).status_code == 200
    assert console.get(probe, headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 404


def test_a_route_that_the_ingress_has_dropped_is_unavailable_and_not_unknown(console):
    console.app.state.settings.service_routes["ordering"] = ["/api/v1/orders"]

    for answer in console.get("/api/v1/orders/1"), console.post("/api/v1/orders", json={}):
        assert (answer.status_code, answer.headers["Retry-After"]) == (503, "2")
        assert "The ordering service" in answer.json()["detail"]
    assert console.get("/api/v1/ordersheets").status_code == 404


def test_an_unknown_api_route_gets_a_problem_and_an_unknown_page_gets_a_page(console):
    assert console.get("/api/v1/nothing").json()["code"] == "not_found"
    assert "There is no such page." in console.get("/nothing").text
