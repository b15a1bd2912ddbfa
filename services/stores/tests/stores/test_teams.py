"""A store's members, and what a till can do by SKU."""

import pytest

CSV = {"Content-Type": "text/csv"}


@pytest.fixture
def till(stores, store, owner):
    for sku in "tea", "jam":
        owner.post(f"{store}/products", json={"sku": sku, "name": sku, "price": 300})
    owner.put(f"{store}/members/tills/1", json={"role": "till"}).raise_for_status()
    return stores.as_("tills/1")


def prices(owner, store):
    return [product["price"] for product in owner.get(f"{store}/products").json()["items"]]


def test_prices_change_together_or_not_at_all(till, store, owner):
    def send(*skus):
        body = {"prices": [{"sku": sku, "price": 350} for sku in skus]}
        return till.post(f"{store}/prices", json=body)

    for bad in ("tea", "nothing"), ("jam", "tea", "tea"):
        assert send(*bad).json()["errors"][0]["field"] == "prices.1.sku"
    assert prices(owner, store) == [300, 300]
    assert send("tea", "jam").json() == {"updated": 2, "unchanged": 0}


def test_a_till_sends_prices_and_counts_and_nothing_else(till, store, owner):
    def send(file):
        return till.post(f"{store}/products/import", content=file, headers=CSV)

    tea = "/products/" + send("sku,price\ntea,4\n").json()["rows"][0]["product_id"]

    assert send("sku,price\njam,9\nnothing,1\n").status_code == 422
    assert [row["stock"] for row in send("sku,stock\njam,4\nx,1\n").json()["rows"]] == [4, None]
    assert send("sku,name,price\ntea,Renamed,1\n").status_code == 403
    assert till.patch(tea, json={"name": "Renamed", "price": 1}).status_code == 403
    assert till.patch(tea, json={"price": 500}).status_code == 200
    assert prices(owner, store) == [500, 300]


def test_a_member_is_published_by_id_and_is_out_once_removed(stores, till, store, owner):
    assert [each["role"] for each in till.get("/stores/mine").json()["items"]] == ["till"]
    assert "tills/1" not in stores.sent()[-1].row["payload"]

    owner.delete(f"{store}/members/tills/1")

    assert till.post(f"{store}/prices", json={"prices": []}).status_code == 403
    assert stores.sent()[-1].data["members"] == {}


def test_anyone_may_ask_whether_a_store_names_them(stores, till, store, owner):
    def access(client):
        answer = client.get("/stores/access").json()
        return answer["has_store"], answer["needs_role"]

    without_the_role = stores.as_(owner.get(f"{store}/settings").json()["owner"])

    assert access(owner) == access(till) == (True, False)
    assert access(without_the_role) == (True, True)
    assert access(stores.as_("shopper")) == (False, False)
