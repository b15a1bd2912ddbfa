"""However little of the catalogue a search scans, it pages through what ranking all of it gives."""

import random

import pytest

from mallbots_stores.products import shortlist
from mallbots_stores.products.indexing import word_columns
from mallbots_stores.products.queries import Search

WORDS = ["tea", "teapot", "steak", "te", "a", "чай", "緑茶", "50%", "a\\b", "x&y:*", "jam", "red"]
STORES = ["Grocer", "Red tea house", "Jam's"]
CATEGORIES = [None, "Tea", "Tea > Red", "Food > Jam", "Teas", "Чай"]
SORTS = ["oldest", "newest", "name", "price", "-price"]
_STOCK = """
    INSERT INTO products (id, store_id, sku, name, category, "group", price, currency, removed,
                          terms, version, name_words, words)
    VALUES (:id, :store, :id, :name, :category, :group, :price, 'GBP', :removed,
            jsonb_build_object('on_sale', :on_sale), 1, :name_words, :words)
"""


def stock(stores, admin, draw):
    """Returns the ids of the stores. The first is `owner`'s, and the last has left the mall."""
    bodies = ({"name": name, "location": "A1", "owner": "rival"} for name in STORES[1:])
    bodies = [{"name": STORES[0], "location": "A1", "owner": "owner"}, *bodies]
    ids = [admin.post("/stores", json=body).json()["id"] for body in bodies]
    stores.sql("UPDATE stores SET participating = id <> :last", last=ids[-1])
    for n in range(60):
        name, description = (" ".join(draw.sample(WORDS, draw.randint(1, 3))) for _ in "12")
        description += draw.choice(["", " house food"])
        row = {"id": f"p{n}", "store": draw.choice(ids), "name": name, "price": draw.randint(1, 9)}
        row |= {"category": draw.choice(CATEGORIES), "group": draw.choice([None, f"g{n % 4}"])}
        row |= {"removed": draw.random() < 0.1, "on_sale": draw.random() < 0.8}
        stores.sql(_STOCK, **row, **word_columns(name, (), row["category"], description))
    return ids


def any_query(draw, sort, store_ids):
    def typed():
        word = draw.choice([*WORDS, "grocer"])
        start = draw.randrange(len(word))
        return draw.choice([word, word.upper(), word[start : start + draw.randint(1, 3)], "e"])

    filters = {
        "store_id": draw.choice(store_ids),
        "category": draw.choice(["Tea", "Tea > Red", "Food", "Чай"]),
        "participating": draw.random() < 0.7,
        "off_sale": True,
    }
    return {
        "q": " ".join(typed() for _ in range(draw.choice([1, 1, 1, 2, 2, 3, 4]))),
        "sort": sort,
        "collapse": draw.random() < 0.5,
        "limit": draw.choice([2, 3, 7]),
        **{name: value for name, value in filters.items() if draw.random() < 0.2},
    }


def pages(client, query):
    found = [{"next_cursor": ""}]
    while (cursor := found[-1]["next_cursor"]) is not None:
        answer = client.get("/products", params=query | {"cursor": cursor})
        found.append(answer.raise_for_status().json())
    return found[1:]


@pytest.mark.parametrize("seed", range(3))
def test_a_shortlist_gives_the_pages_of_the_plain_query(stores, admin, owner, monkeypatch, seed):
    draw = random.Random(seed)
    store_ids = stock(stores, admin, draw)
    queries = [any_query(draw, sort, store_ids) for sort in [*SORTS, *["relevance"] * 12]]
    # In no product's name, so a store's name or a category is the best place to be found in.
    queries += [{"q": q, "limit": limit} for q in ("house", "food") for limit in (4, 7)]
    # More words than are ranked.
    queries.append({"q": "t e a te ea tea r re ed red", "limit": 7})
    with monkeypatch.context() as plainly:
        plainly.setattr(Search, "needs_shortlist", False)
        expected = [pages(owner, query) for query in queries]

    for query, plain in zip(queries, expected, strict=True):
        monkeypatch.setattr(shortlist, "ROWS_SCANNED", draw.choice([2, 10, 15, 15, 20, 60]))
        assert pages(owner, query) == plain, query
    assert sum(len(plain) > 1 for plain in expected) > len(queries) / 3


@pytest.fixture
def teas(stores, admin):
    store = admin.post("/stores", json={"name": "Grocer", "location": "A1"}).json()["id"]
    for n in range(1, 8):
        tea = {"sku": f"s{n}", "name": "Tea", "price": n}
        admin.post(f"/stores/{store}/products", json=tea).raise_for_status()


@pytest.mark.usefixtures("teas")
def test_a_change_between_the_shortlist_and_its_page_hides_no_other_product(stores, monkeypatch):
    ids = shortlist.Shortlist.ids

    def ids_and_then_new_prices(self):
        found = ids(self)
        stores.sql("UPDATE products SET price = price + 100 WHERE price <= 3")
        return found

    monkeypatch.setattr(shortlist.Shortlist, "ids", ids_and_then_new_prices)
    query, anyone = {"q": "tea", "sort": "price", "limit": 3}, stores.as_(None)
    first = anyone.get("/products", params=query).json()
    second = anyone.get("/products", params=query | {"cursor": first["next_cursor"]}).json()

    assert [x["sku"] for x in first["items"] + second["items"]] == [f"s{n}" for n in range(1, 7)]


@pytest.mark.usefixtures("teas")
def test_words_that_thousands_of_stores_have_in_their_names_are_found(stores):
    stores.sql("""
        INSERT INTO stores SELECT gen_random_uuid(), 'Grocer of the quick jam', '', NULL, true, 1
        FROM generate_series(1, 3000)
    """)
    stores.sql("UPDATE stores SET name = 'Grocer of the quick jam'")

    found = stores.as_(None).get("/products", params={"q": " ".join("grocefthquikjam")})
    assert len(found.json()["items"]) == 7
