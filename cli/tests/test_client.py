import json
import socket
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from mallbots_cli.client import ApiError, Client, Unavailable, wait_for
from mallbots_cli.failure import Failure
from mallbots_mall.money import format_money

HANG_UP = None
HOLD = {"id": "p1", "status": "authorized", "amount": 500, "currency": "USD"}
HOLD |= {"order_id": None, "client_secret": None}


def problem(status, code):
    return status, {"code": code, "detail": "The cause."}


class Scripted(BaseHTTPRequestHandler):
    """Gives the server's answers in turn, and the last one for ever."""

    def answer(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.keys.append(self.headers["Idempotency-Key"])
        answers = self.server.answers
        answer = answers.pop(0) if len(answers) > 1 else answers[0]
        if answer is HANG_UP:
            return
        status, body, *headers = answer
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    do_GET = do_POST = answer  # noqa: N815 (http.server chooses these names)


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Scripted) as server:
        server.keys = []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def api(server):
    with Client(server.url, "token") as api:
        yield api


@pytest.fixture
def closed_url():
    with socket.socket() as bound_but_not_listening:
        bound_but_not_listening.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{bound_but_not_listening.getsockname()[1]}"


@pytest.mark.parametrize(
    "setback",
    [
        HANG_UP,
        (502, ""),
        problem(503, "unavailable"),
        (504, ""),
        problem(409, "request_in_progress"),
        problem(429, "too_many_requests"),
        (429, "", ("Retry-After", "Sat, 31 Jan 2026 09:00:00 GMT")),
    ],
)
def test_a_setback_is_retried_under_the_same_key(server, api, setback):
    server.answers = [setback, (201, {"id": "s1"})]

    assert api.create_store("Bakery", "Ground floor").id == "s1"

    first, second = server.keys
    assert first
    assert first == second


def test_a_limit_is_waited_out_for_as_long_as_the_api_asks(server, api, monkeypatch):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    server.answers = [(*problem(429, "too_many_requests"), ("Retry-After", "42")), (201, HOLD)]

    assert api.hold(500, "pm_card_visa").status == "authorized"
    assert waits == [42]


def test_a_limit_that_outlasts_patience_is_reported_without_waiting(server, api):
    server.answers = [(*problem(429, "too_many_requests"), ("Retry-After", "3600"))]

    with pytest.raises(ApiError, match="429 too_many_requests: The cause"):
        api.hold(500, "pm_card_visa")
    assert len(server.keys) == 1


def test_two_calls_have_two_keys(server, api):
    server.answers = [(201, {"id": "s1"})]
    for _ in range(2):
        api.create_store("Bakery", "Ground floor")
    assert len(set(server.keys)) == 2


def test_a_hold_is_repeated_until_its_outcome_is_known(server, api):
    server.answers = [(202, HOLD | {"status": "processing"}), (201, HOLD)]

    assert api.hold(500, "pm_card_visa").status == "authorized"

    first, second = server.keys
    assert first == second


def test_a_payment_at_the_counter_is_repeated_until_its_outcome_is_known(server, api):
    invoice = {"status": "paid", "amount": 500, "waived": 20, "currency": "USD"}
    server.answers = [(202, invoice | {"status": "paying"}), (200, invoice)]
    assert api.pay("o1").charged == 480


def test_a_replayed_hold_is_shown_as_it_stands_now(server, api):
    replayed = (201, HOLD, ("Idempotent-Replayed", "true"))
    server.answers = [replayed, (200, HOLD | {"status": "released"})]
    assert api.hold(500, "pm_card_visa", key="k").status == "released"


def test_a_refusal_is_not_retried_and_names_its_cause(server, api):
    server.answers = [problem(422, "invalid_request")]

    with pytest.raises(ApiError) as raised:
        api.create_store("Bakery", "Ground floor")

    assert str(raised.value) == "POST /api/v1/stores answered 422 invalid_request: The cause."
    assert len(server.keys) == 1


def test_an_outage_is_reported_when_patience_runs_out(server):
    server.answers = [(502, "")]
    with (
        Client(server.url, "token", patience=0.2) as api,
        pytest.raises(Unavailable, match="502 Bad Gateway"),
    ):
        api.order("o1")


def test_an_address_that_has_never_answered_fails_at_once(closed_url):
    with Client(closed_url, "token") as api, pytest.raises(Failure, match="no answer") as raised:
        api.order("o1")
    assert not isinstance(raised.value, Unavailable)


def test_loopback_is_reached_without_the_proxy(server, closed_url, monkeypatch):
    monkeypatch.setenv("http_proxy", closed_url)
    monkeypatch.setenv("no_proxy", "")
    server.answers = [(200, HOLD)]
    with Client(server.url, "token") as api:
        assert api.payment("p1").amount == 500


def test_only_a_404_from_the_api_itself_means_absent(server, api):
    server.answers = [problem(404, "not_found"), (404, "page not found")]
    assert api.invoice("o1") is None
    with pytest.raises(ApiError, match="404 Not Found"):
        api.invoice("o1")


def test_an_answer_without_a_needed_field_names_the_field(server, api):
    server.answers = [(200, {"on_hand": 1, "reserved": 0})]
    with pytest.raises(Failure, match="available: Field required"):
        api.stock("p1")


def test_a_wait_that_runs_out_says_what_it_was_for():
    with pytest.raises(Failure, match="gave up waiting for the invoice"):
        wait_for("the invoice", lambda: None, patience=0)


@pytest.mark.parametrize(
    ("currency", "text"), [("GBP", "£1,234.56"), ("JPY", "¥123,456"), ("KWD", "KWD123.456")]
)
def test_money_is_shown_with_the_decimals_of_its_currency(currency, text):
    assert format_money(123456, currency) == text
