import socket
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from itertools import islice
from threading import Event

import httpx
import pytest
from fastapi import Request

from chassis.tests import notes
from mallbots_chassis.http.auth import Caller
from mallbots_chassis.http.limits.admission import THREADS, Admission
from mallbots_chassis.http.limits.bodies import BYTES_A_SECOND, FREE_BYTES
from mallbots_chassis.http.router import Router
from mallbots_chassis.testing.servers import serving
from mallbots_chassis.wiring import Provided
from tests.support.rig import key
from tests.support.slow_clients import answer_on, begun, post_head
from tests.support.waiting import eventually

NOTES = "/api/v1/notes"
router = Router("waiting")


class Gate(Provided):
    def __init__(self):
        self.entered, self.opened = [], Event()


@router.post("/wait")
def wait(caller: Caller, gate: Gate) -> None:
    gate.entered.append(caller.id)
    gate.opened.wait(60)


@router.post("/hook", status_code=204)
async def hook(request: Request) -> None:
    await request.body()


def create_app():
    service = notes.create_app()
    service.include_router(router, prefix="/api/v1")
    service.provide(Gate())
    return service


class Served:
    def __init__(self, rig, url, http):
        self.rig, self.url, self.http = rig, url, http
        self.admission, self.gate = (rig.service.state.wiring[c] for c in (Admission, Gate))

    def headers(self, subject):
        return {"Authorization": f"Bearer {self.rig.issuer.token(subject)}"} | key()

    def write(self, subject, size=0):
        headers = self.headers(subject) | {"Content-Type": "application/json"}
        return self.http.post(NOTES, content=b'{"text": "a"}'.ljust(size), headers=headers)

    @contextmanager
    def waiting(self, subject, count):
        """Yields requests that stay in their route until the block ends."""
        token = {"Authorization": self.headers(subject)["Authorization"]}
        with ThreadPoolExecutor(count) as pool:
            try:
                yield [
                    pool.submit(self.http.post, "/api/v1/wait", headers=token) for _ in range(count)
                ]
            finally:
                self.gate.opened.set()


@pytest.fixture
def serve(start_service, databases):
    @contextmanager
    def start(**settings):
        url = databases.migrated("customers")
        rig = start_service("notes", create_app, database_url=url, **settings)
        with (
            serving(rig.service) as url,
            httpx.Client(base_url=url, timeout=60, trust_env=False) as http,
        ):
            yield Served(rig, url, http)

    return start


def test_a_missing_token_or_role_is_refused_before_the_body_has_come(serve):
    with serve(body_timeout=600) as service:
        replay = post_head("/api/v1/ops/notes/dead-letters/replay", 100, service.headers("pat"))
        with begun(service.url, post_head(NOTES, 100) + b"{", 200) as connections:
            assert service.write("kim").status_code == 201
            assert {answer_on(connection)[0] for connection in connections} == {401}
        with begun(service.url, replay + b"{") as [connection]:
            assert answer_on(connection)[0] == 403


@pytest.mark.parametrize("path", [NOTES, "/api/v1/hook"])
def test_slow_bodies_take_no_slot_whether_or_not_the_route_takes_a_token(serve, path):
    with serve(max_requests=4, body_timeout=600) as service:
        start = post_head(path, 100, service.headers("pat") | {"Expect": "100-continue"})
        with begun(service.url, start, 10) as connections:
            assert all(b"100 Continue" in connection.recv(100) for connection in connections)
            assert [service.write(name).status_code for name in ("kim", "pat")] == [201, 201]
            assert service.http.post("/api/v1/hook", json={}).status_code == 204


@pytest.mark.parametrize("path", [NOTES, "/api/v1/hook"])
def test_a_body_that_stops_coming_is_given_up_on(serve, path):
    with (
        serve(body_timeout=0.2) as service,
        begun(service.url, post_head(path, 100, service.headers("pat")) + b"{") as [connection],
    ):
        status, body = answer_on(connection)

        assert (status, "request_timeout" in body, connection.recv(1)) == (408, True, b"")


def test_a_large_body_that_keeps_coming_may_take_longer_than_the_timeout(serve):
    first = b'{"text": "a"}'.ljust(30 * BYTES_A_SECOND)
    with serve(body_timeout=1) as service:
        head = post_head(NOTES, len(first) + 1, service.headers("pat"))
        with begun(service.url, head + first) as [connection]:
            eventually(lambda: service.admission.bodies.memory.taken)
            with begun(service.url, head) as [later]:
                assert answer_on(later)[0] == 408
            connection.sendall(b" ")

            assert answer_on(connection)[0] == 201


def test_one_callers_large_bodies_leave_memory_for_others_and_free_it_when_cut(serve):
    with serve(body_timeout=600) as service:
        memory = service.admission.bodies.memory
        memory.total = 4000
        start = post_head(NOTES, 10**6, service.headers("pat")) + b" " * (FREE_BYTES + 3000)
        with begun(service.url, start):
            eventually(lambda: memory.taken == 3000)
            large = [service.write(name, FREE_BYTES + 1000).status_code for name in ("pat", "kim")]

            assert (large, service.write("pat").status_code) == ([503, 201], 201)
        eventually(lambda: memory.taken == 0)


def test_one_caller_cannot_take_every_slot(serve):
    with serve(max_requests=4) as service, service.waiting("pat", 3):
        eventually(lambda: len(service.gate.entered) == 3)

        assert [service.write(name).status_code for name in ("pat", "kim")] == [503, 201]


def test_a_request_that_gets_no_thread_is_told_so_and_never_runs_while_probes_still_answer(serve):
    with serve(queue_timeout=1) as service:
        with service.waiting("pat", THREADS + 5) as requests:
            refused = [request.result() for request in islice(as_completed(requests, 30), 5)]

            assert {(r.status_code, r.headers["Retry-After"]) for r in refused} == {(503, "2")}
            service.rig.sql("INSERT INTO pulse VALUES ('latest', now(), now())")
            assert service.http.get("/readyz").status_code == 200
            assert service.http.get("/deliveryz").status_code == 200
        # The queue is first in, first out, so by this answer it has passed the five.
        assert service.write("kim").status_code == 201
        assert (len(service.gate.entered), service.admission.places.taken) == (THREADS, 0)


def test_requests_that_wait_for_a_silent_issuer_take_no_slot_and_share_one_question(serve):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        keys = f"http://127.0.0.1:{silent.getsockname()[1]}/jwks"
        with (
            serve(max_requests=2, oidc_jwks_url=keys) as service,
            service.waiting("pat", 5) as five,
        ):
            question, _ = silent.accept()
            assert service.http.post("/api/v1/hook", json={}).status_code == 204
            question.close()

            assert {request.result().json()["detail"] for request in five} == {
                "The token issuer's keys cannot be fetched."
            }
