"""However little of the catalogue a search scans, it pages through what ranking all of it gives."""

import random
from urllib.parse import urlencode

import pytest

from mallbots_stores.products import shortlist
from mallbots_stores.products.indexing import word_columns
from mallbots_stores.products.queries import Search

WORDS = ["tea", "teapot", "steak", "te", "a", "чай", "緑茶", "50%", "a\\b", "x&y:*", "jam", "red"]
CATEGORIES = [None, "Tea", "Tea > Red", "Food > Jam", "Teas"]
_STOCK = """
    INSERT INTO products (id, store_id, sku, name, category, "group", price, currency, removed,
                          version, name_words, words)
    VALUES (:id, :store, :id, :name, :category, :group, :price, 'GBP', :removed, 1,
            :name_words, :words)
"""


@pytest.fixture
def store_ids(stores, admin):
    """Of two stores, with 90 products between them."""
    bodies = ({"name": name, "location": "A1"} for name in ("Grocer", "Red tea house"))
    ids, draw = [admin.post("/stores", json=body).json()["id"] for body in bodies], random.Random(1)
    for n in range(90):
        name, description = (" ".join(draw.sample(WORDS, draw.randint(1, 3))) for _ in "12")
        row = {"id": f"p{n}", "store": draw.choice(ids), "name": name, "removed": n % 10 == 0}
        row |= {"category": draw.choice(CATEGORIES), "price": draw.randint(1, 9)}
        row |= {"group": draw.choice([None, f"g{n % 7}"])}
        stores.sql(_STOCK, **row, **word_columns(name, (), row["category"], description))
    return ids


def test_the_pages_of_a_search_hold_every_match_once_and_in_order(stores, store_ids, monkeypatch):
    anyone = stores.as_(None)

    def found(query, limit):
        ids, cursor = [], ""
        while cursor is not None:
            page = anyone.get("/products", params=query | {"limit": limit, "cursor": cursor}).json()
            ids, cursor = ids + [each["id"] for each in page["items"]], page["next_cursor"]
        return ids

    typed = ["tea", "ea", "a", "ЧА", "茶", "0%", "a\\b", "&y:*", "red tea", "t a e", "a t e r"]
    queries = [{"q": q} for q in typed] + [
        {"q": "te jam", "collapse": True},
        {"q": "tea", "store_id": store_ids[0]},
        {"q": "a", "category": "Tea"},
        {"q": "red", "category": "Food > Jam"},
        *({"q": "jam", "sort": sort, "collapse": True} for sort in ("name", "-price", "newest")),
    ]
    monkeypatch.setattr(shortlist, "ROWS_SCANNED", 15)
    paged = {urlencode(query): found(query, limit=4) for query in queries}
    monkeypatch.setattr(Search, "needs_shortlist", False)

    assert paged == {urlencode(query): found(query, limit=200) for query in queries}
    assert all(paged.values())


def test_a_name_of_any_length_can_be_indexed(stores, store, owner):
    draw = random.Random(1)
    texts = ["".join(chr(draw.randrange(0xAC00, 0xD7A3)) for _ in range(200)) for _ in range(4)]
    body = {"sku": "s", "name": texts[0], "price": 1, "options": dict(zip("abc", texts[1:], strict=True))}
    owner.post(f"{store}/products", json=body).raise_for_status()

    assert len(stores.as_(None).get("/products", params={"q": texts[3]}).json()["items"]) == 1
