"""Finding products as people type them, and listing them by category and by variant."""

import pytest

from mallbots_stores.products.domain import title_of

SHIRT = {"category": "Clothes > Shirts", "images": ["https://pictures.example/a,b.png"]}


@pytest.fixture
def sell(store, owner):
    def add(name, price=100, **fields):
        body = {"sku": f"sku-{len(added)}", "name": name, "price": price} | fields
        added.append(owner.post(f"{store}/products", json=body).raise_for_status().json())
        return added[-1]

    added = []
    return add


@pytest.fixture
def find(stores):
    def names(**query):
        """A product to a page, so that every order is paged through too."""
        found, cursor = [], ""
        while cursor is not None:
            asked = query | {"limit": 1, "cursor": cursor}
            page = stores.as_(None).get("/products", params=asked).raise_for_status().json()
            found, cursor = found + [each["name"] for each in page["items"]], page["next_cursor"]
        return found

    return names


def test_words_are_found_in_any_order_case_and_script_without_accents_or_apostrophes(sell, find):
    typed = {
        "Crème brûlée": ["creme", "BRULEE CRÈME", "cre\u0300me"],
        "Red apples": ["apples red", "apples, red", " apple "],
        "O\u2019Dell jam": ["O'Dell", "odell", "o\u00b4dell"],
        "Straßen-Œuf": ["strassen", "oeuf"],
        "Чёрный чай": ["ЧАЙ черный"],
        "Ελαιόλαδο": ["ΕΛΑΙΟΛΑΔΟ"],
        "静岡の緑茶": ["緑茶", "茶"],
    }
    for name in typed:
        sell(name)

    for name, queries in typed.items():
        assert [find(q=query) for query in queries] == [[name]] * len(queries)
    assert find(q="red jam") == find(q="_") == find(q="'") == []


def test_the_best_match_comes_first(sell, find, store, owner):
    sell("Scones", description="Good with tea.")
    sell("Sencha", category="Tea")
    for name in "Steak", "Teapot", "Tea for two", "Green tea":
        sell(name)

    assert find(q="tea") == ["Green tea", "Tea for two", "Teapot", "Steak", "Sencha", "Scones"]
    owner.patch(store, json={"name": "Zoë's"})
    assert find(q="zoes steak") == ["Steak"]


def test_products_are_filtered_and_sorted(stores, sell, find, store, owner):
    sell("Shirt", 300, **SHIRT)
    sell("Écharpe", 100, category="Clothes")
    store_id = sell("Clothes peg", 200, category="Clothes pegs")["store_id"]

    assert find(category="Clothes") == ["Shirt", "Écharpe"]
    assert find(sort="name", store_id=store_id) == ["Clothes peg", "Écharpe", "Shirt"]
    assert find(sort="price") == find(sort="-price")[::-1] == ["Écharpe", "Clothes peg", "Shirt"]
    assert find(sort="newest")[0] == find(sku="sku-2")[0] == "Clothes peg"
    assert stores.as_(None).get("/products/categories").json()["items"] == [
        {"name": name, "products": 1} for name in ("Clothes", "Clothes > Shirts", "Clothes pegs")
    ]
    owner.patch(store, json={"participating": False})
    assert find(participating=True) == find(store_id="another") == []


def test_variants_collapse_into_the_cheapest_that_matches(stores, sell, find):
    sizes = {"Large": 500, "Small": 400}
    ids = [sell(f"Shirt - {s}", n, group="g", options={"Size": s})["id"] for s, n in sizes.items()]
    sell("Socks")

    assert find(collapse=True) == ["Shirt - Small", "Socks"]
    assert find(collapse=True, q="large") == ["Shirt - Large"]
    assert find(group="g") == ["Shirt - Large", "Shirt - Small"]
    variants = stores.as_(None).get("/products?collapse=true").json()["items"][0]["variants"]
    assert variants == {"title": "Shirt", "ids": ids, "lowest_price": 400, "highest_price": 500}


@pytest.mark.parametrize(
    ("names", "title"),
    [
        (["Tee - Red / S", "Tee - Red / M"], "Tee"),
        (["Tee - Pro - S", "Tee - Pro - M"], "Tee - Pro"),
        (["Tee", "Tee"], "Tee"),
        (["Red tee", "Blue tee"], "Group"),
    ],
)
def test_a_group_is_named_after_what_its_names_share(names, title):
    assert title_of(names, "Group") == title


def test_a_presentation_is_kept_in_order_and_published(stores, sell, owner):
    options = {"Material": "Linen", "Size": "M"}
    shirt = sell("Shirt", group="g", options=options, **SHIRT)

    changed = owner.patch(f"/products/{shirt['id']}", json={"category": None}).json()

    assert changed == shirt | {"category": None, "version": 2}
    assert list(changed["options"]) == list(stores.sent()[-1].data["options"]) == list(options)


@pytest.mark.parametrize(
    "address", ["javascript:alert(1)", "/sign-in", "https://a@b.example/c.png", "shirt.png"]
)
def test_a_picture_must_be_a_web_address(store, owner, address):
    body = {"sku": "s", "name": "Shirt", "price": 1, "images": [address]}
    assert owner.post(f"{store}/products", json=body).json()["errors"][0]["field"] == "images.0"
