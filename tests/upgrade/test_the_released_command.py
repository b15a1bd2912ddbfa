"""An operator who still has the last release's `mallbots` can work with today's stack.

Its `audit` cannot, since that reads the services' tables.
"""

import json

import pytest

from tests.upgrade import books

# Without the demo's own `up`, which refuses a newer database: see test_a_running_stack.py.
DEMO_ON_A_RUNNING_STACK = """
from mallbots_cli.development.demo import demo
from mallbots_cli.stack import Stack

Stack.up = lambda stack: None
demo()
"""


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


def test_the_orders_of_its_demo_end_as_they_did(finished):
    before = books.audit(finished)["orders"]
    home = {"MALLBOTS_HOME": str(finished.stack.home)}

    finished.release.run("-c", DEMO_ON_A_RUNNING_STACK, environment=home)

    told = {"completed": 2, "rejected": 1, "cancelled": 1}
    assert books.audit(finished)["orders"] == {end: n + told[end] for end, n in before.items()}
