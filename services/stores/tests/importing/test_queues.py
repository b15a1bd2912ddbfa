import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from mallbots_cli.client import wait_for
from mallbots_stores.importing import api, queues

SMALL = b"sku,name,price,image\na,b,1,"
LARGE = SMALL.ljust(queues.SMALL_BYTES + 1, b"x")


def send(caller, store, file):
    headers = {"Content-Type": "text/csv"}
    return caller.post(f"{store}/products/import", content=file, headers=headers).status_code


@pytest.fixture
def queue(stores):
    return stores.service.state.wiring[queues.ImportQueues].large


def test_large_imports_run_one_at_a_time_and_only_three_wait(store, owner, queue, monkeypatch):
    read, go_on, started = api.read_catalogue, threading.Event(), []

    def read_slowly(body, *rest):
        if body == LARGE:
            started.append(body)
            go_on.wait(60)
        return read(body, *rest)

    monkeypatch.setattr(api, "read_catalogue", read_slowly)
    with ThreadPoolExecutor(4) as pool:
        sent = [pool.submit(send, owner, store, LARGE) for _ in range(4)]
        wait_for("a full queue", lambda: (started and len(queue.tickets) == 4) or None)
        meanwhile = send(owner, store, LARGE), send(owner, store, SMALL), len(started)
        go_on.set()

    assert meanwhile == (503, 200, 1)
    assert [each.result() for each in sent] == [200] * 4


def test_an_import_that_gives_up_or_is_refused_frees_its_place(store, owner, queue, monkeypatch):
    monkeypatch.setattr(queues, "PATIENCE_SECONDS", 0)
    queue.tickets.append("one that never ends")
    assert send(owner, store, LARGE) == 503
    queue.tickets.remove("one that never ends")

    assert send(owner, store, LARGE + b"\nno price,b") == 422
    assert queue.tickets == []


@pytest.mark.parametrize("above", [b"", b"sku,name,price\n"])
def test_a_row_of_countless_cells_is_refused(store, owner, above):
    assert send(owner, store, above + b"a,b,1" + b"," * 500_000) == 422
