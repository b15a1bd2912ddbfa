"""The catalogue's indexes take any product, and come back from a backup."""

import random
import subprocess

import pytest

from mallbots_cli.stack import tools


def found(stores, **query):
    answer = stores.as_(None).get("/products", params=query)
    return [product["sku"] for product in answer.json()["items"]]


def add(owner, store, sku, name, **more):
    body = {"sku": sku, "name": name, "price": 1, **more}
    owner.post(f"{store}/products", json=body).raise_for_status()


def test_a_name_of_any_length_can_be_indexed(stores, store, owner):
    draw = random.Random(1)
    name, *values = (
        "".join(chr(draw.randrange(0xAC00, 0xD7A3)) for _ in range(200)) for _ in "1234"
    )
    add(owner, store, "long", name, options=dict(zip("abc", values, strict=True)))

    assert found(stores, q=values[-1]) == ["long"]


@pytest.mark.parametrize("q", ["", "n"])
def test_names_that_differ_only_after_what_is_indexed_are_in_order(stores, store, owner, q):
    for size in "bca":
        add(owner, store, size, "n" * 200, options={"Size": size})

    assert found(stores, q=q, sort="name") == ["a", "b", "c"]


def test_a_restored_catalogue_is_searched(stores, store, owner, databases, start_service, tmp_path):
    """pg_restore builds the index of grams with an empty search_path."""
    add(owner, store, "tea", "Green tea", category="Drinks > Hot")
    programs, dump, copy = tools.install_programs(), tmp_path / "dump", databases.empty()
    original = stores.service.database.engine.url.set(drivername="postgresql")

    backup = ["--format=custom", f"--file={dump}", original.render_as_string(hide_password=False)]
    subprocess.run([programs / "pg_dump", *backup], check=True)
    restore = ["--single-transaction", "--no-owner", f"--dbname={copy}", dump]
    subprocess.run([programs / "pg_restore", *restore], check=True)

    restored = start_service("stores", currency="GBP", database_url=copy)
    assert found(restored, q="ree", category="Drinks") == ["tea"]
