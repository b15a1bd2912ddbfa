import pytest

TEA = {"sku": "T-1", "name": "Green tea", "price": 350}


@pytest.fixture
def tea(store, owner):
    """The path of a product."""
    added = owner.post(f"{store}/products", json=TEA)
    assert added.status_code == 201
    return added.headers["Location"].removeprefix("/api/v1")


def test_anyone_reads_a_product_and_only_its_merchant_changes_it(stores, store, tea, rival):
    assert stores.as_(None).get(tea).json().items() >= (TEA | {"currency": "GBP"}).items()
    assert stores.as_(None).delete(tea).status_code == 401
    assert stores.as_("owner").delete(tea).status_code == 403
    assert rival.post(f"{store}/products", json=TEA | {"sku": "T-2"}).status_code == 404
    assert rival.patch(tea, json={"price": 1}).status_code == 404
    assert rival.delete(tea).status_code == 404
    assert rival.get(f"{tea}/history").status_code == 404


def test_a_sku_is_unique_among_what_one_store_has_on_sale(store, tea, owner, admin):
    other = admin.post("/stores", json={"name": "Other", "location": "B1"}).json()["id"]
    second = owner.post(f"{store}/products", json=TEA | {"sku": "T-2"}).json()["id"]

    for answer in (
        owner.post(f"{store}/products", json=TEA),
        owner.patch(f"/products/{second}", json={"sku": "T-1"}),
    ):
        assert (answer.status_code, answer.json()["code"]) == (409, "sku_taken")
    assert admin.post(f"/stores/{other}/products", json=TEA).status_code == 201
    owner.delete(tea)
    assert owner.post(f"{store}/products", json=TEA).status_code == 201


def test_each_change_is_published_with_the_whole_product(stores, tea, owner):
    seen = {"If-Match": owner.get(tea).headers["ETag"]}
    stores.sent()

    owner.patch(tea, json={"name": "Sencha", "price": 400}, headers=seen)
    assert owner.patch(tea, json={"price": 1}, headers=seen).status_code == 412
    assert owner.delete(tea, headers=seen).status_code == 412
    assert [
        (e.type, e.data["name"], e.data["price"], e.data["version"]) for e in stores.sent()
    ] == [
        ("mallbots.product.described.v1", "Sencha", 350, 2),
        ("mallbots.product.repriced.v1", "Sencha", 400, 3),
    ]


def test_a_removed_product_leaves_only_its_history(stores, store, tea, owner):
    assert [owner.delete(tea).status_code for _ in range(2)] == [204, 204]

    assert stores.sent()[-1].data["removed"] is True
    assert owner.get(tea).status_code == 404
    assert owner.patch(tea, json={"price": 1}).status_code == 404
    assert owner.get("/products").json()["items"] == []
    assert owner.get(f"{store}/products").json()["items"] == []
    assert [e["type"] for e in owner.get(f"{tea}/history").json()["items"]] == ["added", "removed"]


def test_a_price_is_a_whole_number_within_the_limits(tea, owner):
    for price, status in [(0, 200), (99_999_999, 200), (-1, 422), (10**8, 422), (3.0, 422)]:
        assert owner.patch(tea, json={"price": price}).status_code == status, price


def test_products_are_found_by_id_or_by_part_of_a_name_or_sku(store, tea, owner):
    juice = owner.post(f"{store}/products", json={"sku": "J-1", "name": "100% juice", "price": 1})

    def skus(**query):
        return [found["sku"] for found in owner.get("/products", params=query).json()["items"]]

    assert skus(q="GREEN") == ["T-1"]
    assert skus(q="j-1") == ["J-1"]
    assert skus(q="%") == ["J-1"]
    assert skus(id=[juice.json()["id"], "absent"]) == ["J-1"]


def test_a_lookup_gives_what_is_on_sale_and_whether_the_caller_owns_it(tea, owner, rival):
    body = {"ids": [owner.get(tea).json()["id"], "absent"]}
    for caller, owned in [(owner, True), (rival, False)]:
        found = caller.post("/products/lookup", json=body).json()
        assert [product["sku"] for product in found["products"]] == ["T-1"]
        assert [store["owned"] for store in found["stores"]] == [owned]
    owner.delete(tea)
    assert owner.post("/products/lookup", json=body).json() == {"products": [], "stores": []}
