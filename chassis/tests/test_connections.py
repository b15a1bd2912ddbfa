import select
import socket
import threading
from contextlib import suppress

import pytest
import uvicorn
from fastapi import FastAPI, Request

from mallbots_chassis.http.limits.connections import ImpatientProtocol
from tests.support.slow_clients import answer_on, begun, post_head
from tests.support.waiting import eventually

GET = b"GET /nothing HTTP/1.1\r\nHost: service\r\n\r\n"


@pytest.fixture
def url(monkeypatch):
    monkeypatch.setattr(ImpatientProtocol, "head_seconds", 0.3)
    app = FastAPI()

    @app.post("/length")
    async def length(request: Request):
        return len(await request.body())

    server = uvicorn.Server(
        uvicorn.Config(app, http=ImpatientProtocol, timeout_keep_alive=1, log_level="critical")
    )
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        eventually(lambda: server.started)
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


def is_closed(connection, drip):
    with suppress(ConnectionError):
        connection.sendall(drip)
        return bool(select.select([connection], [], [], 0)[0]) and connection.recv(9999) == b""
    return True


@pytest.mark.parametrize(
    ("start", "drip"),
    [
        pytest.param(b"", b"", id="silence"),
        pytest.param(b"GET / HTTP/1.1\r\nX: ", b"a", id="endless headers"),
        pytest.param(GET + b"GET / HTTP/1.1\r\nX: ", b"a", id="endless second headers"),
        pytest.param(GET, b"\r\n", id="blank lines"),
        pytest.param(post_head("/nothing", 10**6), b"a", id="the rest of a refused body"),
    ],
)
def test_a_connection_that_makes_no_request_is_closed(url, start, drip):
    with begun(url, start) as [connection]:
        assert eventually(lambda: is_closed(connection, drip), 20)


def test_headers_past_a_mebibyte_close_the_connection(url, monkeypatch):
    monkeypatch.setattr(ImpatientProtocol, "head_seconds", 600)
    with begun(url, b"GET / HTTP/1.1\r\nX: ") as [connection]:
        assert eventually(lambda: is_closed(connection, b"a" * 200_000), 20)


def test_a_request_in_hand_outlasts_both_limits_and_its_connection_is_used_again(url):
    with begun(url, GET + post_head("/length", 2) + b"a") as [connection]:
        assert answer_on(connection)[0] == 404
        with begun(url, b"") as [idle]:
            eventually(lambda: is_closed(idle, b""))
        connection.sendall(b"b")
        assert answer_on(connection) == (200, "2")

        connection.sendall(GET)
        assert answer_on(connection)[0] == 404
