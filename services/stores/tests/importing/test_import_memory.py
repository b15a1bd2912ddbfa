"""A real stores process, sent the largest files, must stay inside the chart's memory limit."""

import os
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support.mall import answer, at_once
from tests.support.rig import key

LIMIT_MIB = 512
SIZE = 19 * 2**20
# One such character makes Python keep the whole text at four bytes a character.
WIDE = "\N{TEACUP WITHOUT HANDLE}"


def filled(header, row):
    count = min(100_000, SIZE // len(row(0).encode()))
    return (header + "".join(map(row, range(count)))).encode()


FILES = {
    "many rows": lambda: filled(
        "sku,name,price,description\n", lambda n: f"{n:06},Tea {n:06},2.55,{'d' * 170}{WIDE}\n"
    ),
    "long names": lambda: filled("sku,name,price\n", lambda n: f"{n:06},{'n' * 182}{WIDE},2.55\n"),
    "long descriptions": lambda: filled(
        "sku,name,price,description\n", lambda n: f"{n:06},Tea,2.55,{'d' * 19_000}{WIDE}\n"
    ),
    "variants that share a description": lambda: (
        f"Handle,Title,Body (HTML),Variant SKU,Variant Price\nh,Tea,{'d' * 19_000}{WIDE},first,1\n"
        + "".join(f"h,,,{n},1\n" for n in range(2000))
    ).encode(),
    "one cell": lambda: f"sku,name,price,image\na,b,1,{WIDE}".encode().ljust(SIZE, b"x"),
    "one row of cells": lambda: f"sku,name,price\n{WIDE},b,1".encode() + b",xy" * (SIZE // 3),
}


@pytest.fixture
def server(databases, issuer, nowhere):
    """Its process, and an admin's client."""
    database = databases.migrated("stores")
    environment = os.environ | {
        "MALLBOTS_DATABASE_URL": database,
        "MALLBOTS_KAFKA_BOOTSTRAP": nowhere,
        "MALLBOTS_OIDC_ISSUER": issuer.url,
        "MALLOC_ARENA_MAX": "1",  # As in the image.
    }
    with socket.create_server(("127.0.0.1", 0)) as listener:
        serve = ["--factory", "mallbots_stores.app:create_app", "--fd", str(listener.fileno())]
        process = subprocess.Popen(
            [sys.executable, "-m", "uvicorn", *serve, "--lifespan=off", "--no-access-log"],
            env=environment,
            pass_fds=[listener.fileno()],
        )
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/api/v1"
    headers = {"Authorization": f"Bearer {issuer.token('admin', ['admin'])}"}
    try:
        with httpx.Client(base_url=url, headers=headers, timeout=500, trust_env=False) as admin:
            yield process, admin
    finally:
        process.kill()
        process.wait()
        databases.drop(database)


def peak_mib(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) // 1024


@pytest.mark.slow
@pytest.mark.parametrize("shape", FILES)
def test_four_of_the_largest_imports_at_once_fit_in_the_charts_memory(server, shape):
    process, admin = server
    file = FILES[shape]()
    stores = [
        answer(admin.post("/stores", json={"name": f"Store {n}", "location": "A1"}), 201)["id"]
        for n in range(4)
    ]

    def send(store):
        headers = {"Content-Type": "text/csv"} | key()
        return admin.post(f"/stores/{store}/products/import", content=file, headers=headers)

    statuses = [response.status_code for response in at_once(send, stores)]

    print(f"\n{shape}: {peak_mib(process)} MiB, {statuses}")
    assert statuses == [422 if shape == "one row of cells" else 200] * 4
    assert peak_mib(process) < LIMIT_MIB
