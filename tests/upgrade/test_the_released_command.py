"""An operator who still has the last release's `mallbots` can work with today's stack.

Its `audit` cannot, since that reads the services' tables.
"""

import json

import pytest

from tests.upgrade import books
from tests.upgrade.stored_mall import SETTINGS


@pytest.fixture
def run(finished):
    return finished.released_command


def test_it_finds_the_stack(finished, run):
    status = json.loads(run("status", "--json"))

    assert status["url"] == finished.stack.url
    assert {component["state"] for component in status["components"].values()} == {"running"}


def test_it_reads_sagas_and_dead_letters_with_a_token_of_its_own(finished, run):
    token = run("token", "--subject", "operator", "--role", "admin").strip()
    remote = ["--json", "--url", finished.stack.url, "--token", token]
    purchase = finished.purchases["dead letter"]

    sagas = json.loads(run("sagas", "list", "--all", *remote))
    letters = json.loads(run("dead-letters", "list", "--status", "resolved", *remote))

    assert [s["status"] for s in sagas if s["order_id"] == purchase.order] == ["completed"]
    assert purchase.order in [letter["headers"]["ce_subject"] for letter in letters]


def test_it_imports_a_catalogue(finished, run, tmp_path):
    store = finished.api.post("/stores", {"name": "Teas", "location": "Level 2"}, 201)["id"]
    (tmp_path / "teas.csv").write_text("sku,name,price\nassam,Assam,3.50\n")

    run("import", tmp_path / "teas.csv", "--store", store)

    [tea] = finished.api.read(f"/stores/{store}/products")["items"]
    assert (tea["sku"], tea["price"]) == ("assam", 350)


def test_it_runs_its_demo(finished, run):
    before = books.audit(finished)["orders"]
    try:
        run("demo")
    finally:
        # The demo's `up` has given the topics and the connectors the release's settings.
        finished.stack.up(SETTINGS)

    told = {"completed": 2, "rejected": 1, "cancelled": 1}
    assert books.audit(finished)["orders"] == {end: n + told[end] for end, n in before.items()}
