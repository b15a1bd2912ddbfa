"""`mallbots sagas` and `dead-letters` against scripted answers. The drills use a real mall."""

import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import NamedTuple

import pytest

from mallbots_cli.main import main
from mallbots_cli.terminal import printable

NOON = "2026-01-31T12:00:00Z"
HOSTILE, SPELT_OUT = "\x1b[2J[red]\n\x9b\u202e", r"\x1b[2J[red]\n\x9b\u202e"


class Ran(NamedTuple):
    exit: object
    out: str
    err: str


class Scripted(BaseHTTPRequestHandler):
    def answer(self):
        request = f"{self.command} {self.path.removeprefix('/api/v1')}"
        self.server.asked.append(request)
        status, body = self.server.answers.get(request, self.server.otherwise)
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass

    do_GET = do_POST = answer  # noqa: N815 (http.server chooses these names)


def problem(status, code, detail="The cause."):
    return status, {"code": code, "detail": detail}


def page(*items, next_cursor=None):
    return 200, {"items": items, "next_cursor": next_cursor}


def saga(name, awaiting=("ApproveOrder",), error=None):
    usual = {"order_id": "o1", "status": "running", "stuck": True, "attempts": 2}
    history = [{"at": NOON, "kind": "refused", "detail": error}]
    own = {"id": f"{name}-o1", "name": name, "awaiting": awaiting, "last_error": error}
    return usual | own | {"started_at": NOON, "history": history}


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Scripted) as server:
        server.asked, server.answers, server.otherwise = [], {}, problem(404, "not_found")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def run(server, monkeypatch, capsys):
    def command(*arguments):
        where = ["--url", f"http://127.0.0.1:{server.server_port}", "--token", "token"]
        monkeypatch.setattr(sys, "argv", ["mallbots", *arguments, *where])
        with pytest.raises(SystemExit) as ended:
            main()
        return Ran(ended.value.code, *capsys.readouterr())

    return command


@pytest.mark.parametrize(
    ("arguments", "query"),
    [
        ([], "stuck=true&"),
        (["list"], "stuck=true&"),
        (["--all"], ""),
        (["--order", "a&b"], "order_id=a%26b&"),
        (["list", "--status", "running"], "status=running&"),
        (["--status", "running", "--stuck"], "status=running&stuck=true&"),
    ],
)
def test_only_the_stuck_are_listed_unless_a_filter_is_given(server, run, arguments, query):
    server.otherwise = page()
    assert run("sagas", *arguments).exit == 0
    assert server.asked == [f"GET /sagas?{query}limit=200"]


def test_every_page_is_listed(server, run):
    first = "GET /sagas?stuck=true&limit=200"
    server.answers = {first: page(saga("A"), next_cursor="c"), f"{first}&cursor=c": page(saga("B"))}
    assert [each["id"] for each in json.loads(run("sagas", "--json").out)] == ["A-o1", "B-o1"]


@pytest.mark.parametrize("arguments", [["list"], ["show", "o1"]])
def test_control_characters_are_spelt_out(server, run, arguments):
    server.otherwise = page(saga("A", error=HOSTILE))
    server.answers = {"GET /sagas/o1": problem(404, "not_found")}

    text, as_json = run("sagas", *arguments).out, run("sagas", *arguments, "--json").out

    assert SPELT_OUT in text
    assert (text + as_json).replace("\n", "").isprintable()
    assert json.loads(as_json)[0]["last_error"] == HOSTILE


def test_control_characters_in_a_refusal_are_spelt_out(server, run):
    server.otherwise = problem(409, "already_resolved", HOSTILE)
    assert run("dead-letters", "show", "depot", "l1").exit.endswith(SPELT_OUT)


def test_letters_beyond_ascii_are_left_alone():
    assert printable("Crème brûlée, 緑茶") == "Crème brûlée, 緑茶"


def test_an_order_stands_for_its_one_unfinished_saga(server, run):
    server.answers = {
        "GET /sagas?order_id=o1&limit=200": page(saga("A"), saga("B", awaiting=[])),
        "POST /sagas/A-o1/retry": (200, saga("A")),
    }
    assert run("sagas", "retry", "o1").out == "Sent ApproveOrder again for A-o1\n"


@pytest.mark.parametrize(
    ("sagas", "cause"),
    [([saga("A"), saga("B")], "name one: A-o1, B-o1"), ([], "'o1' is neither a saga nor an order")],
)
def test_an_id_that_names_no_single_saga_aborts_none(server, run, sagas, cause):
    server.answers = {"GET /sagas?order_id=o1&limit=200": page(*sagas)}
    assert cause in run("sagas", "abort", "o1").exit
    assert not [request for request in server.asked if request.startswith("POST")]


def test_a_service_that_is_down_is_not_reported_as_having_no_letters(server, run):
    server.otherwise = page()
    server.answers = {"GET /ops/depot/dead-letters?status=dead&limit=200": (502, "")}

    listing = run("dead-letters")

    assert listing.out == ""
    assert "the list is incomplete\n  depot: " in listing.exit


def test_a_bad_token_is_reported_once(server, run):
    server.otherwise = problem(401, "unauthenticated")
    assert run("dead-letters").exit.count("401") == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["replay", "depot"], "either an ID or --all"),
        (["replay", "depot", "l1", "--all"], "either an ID or --all"),
        (["replay", "depot", ""], "'' is not an id"),
        (["replay", "depot", "."], "'.' is not an id"),
        (["archive", "depot", "l1"], "Missing option"),
        (["depto"], "'depto' is not one of"),
        (["--json", "replay", "depot", "--all"], "No such option"),
    ],
)
def test_a_command_that_is_unclear_sends_nothing(server, run, arguments, cause):
    refused = run("dead-letters", *arguments)
    assert cause in f"{refused.exit}{refused.err}"
    assert server.asked == []
