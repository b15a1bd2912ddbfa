"""A mall in forints that comes straight from 0.1.0, and does what `migrate` tells it to."""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

from tests.support.mall import answer
from tests.upgrade.releases import TODAY, install


@pytest.fixture
def environment(databases, issuer, nowhere):
    return {
        "MALLBOTS_DATABASE_URL": databases.empty(),
        "MALLBOTS_CURRENCY": "HUF",
        "MALLBOTS_KAFKA_BOOTSTRAP": nowhere,
        "MALLBOTS_OIDC_ISSUER": issuer.url,
        "MALLBOTS_TOKEN": issuer.token("admin", ["admin"]),
        "no_proxy": "127.0.0.1",
    }


@contextmanager
def stores_of(release, environment):
    """An admin's client of that release's stores, once it has migrated the database."""
    release.mallbots("migrate", "stores", environment=environment)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        serve = ["--factory", "mallbots_stores.app:create_app", "--fd", str(listener.fileno())]
        process = subprocess.Popen(
            [release.python, "-I", "-m", "uvicorn", *serve, "--lifespan=off"],
            env=os.environ | environment,
            pass_fds=[listener.fileno()],
        )
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    headers = {"Authorization": f"Bearer {environment['MALLBOTS_TOKEN']}"}
    try:
        with httpx.Client(base_url=url, headers=headers, timeout=120, trust_env=False) as admin:
            yield admin
    finally:
        process.kill()
        process.wait()


@pytest.mark.parametrize(("options", "price"), [([], 500_000), (["--keep"], 5000)])
def test_migrate_refuses_until_the_step_that_it_names_is_taken(environment, options, price):
    first, second = install("0.1.0"), install("0.2.0")
    with stores_of(first, environment) as admin:
        store = answer(admin.post("/api/v1/stores", json={"name": "Bolt", "location": "A1"}), 201)
        tea = {"sku": "tea", "name": "Zöld tea", "price": 5000}
        answer(admin.post(f"/api/v1/stores/{store['id']}/products", json=tea), 201)

    refused = subprocess.run(
        [sys.executable, "-m", "mallbots_cli", "migrate", "stores"],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=False,
    )

    assert refused.returncode == 1
    [line] = refused.stderr.splitlines()
    assert "release 0.2.0's stores and its `mallbots correct-prices`" in line

    with stores_of(second, environment) as admin:
        url = ["--url", str(admin.base_url)]
        second.mallbots("correct-prices", *options, *url, environment=environment)
    with stores_of(TODAY, environment) as admin:
        [found] = answer(admin.get("/api/v1/products?q=zold"))["items"]
    assert found["price"] == price
