"""Goods that are off sale, such as next season's, are listed only for their own store."""

import pytest


@pytest.fixture(autouse=True)
def _goods(admin, store):
    """The grocer has tea on sale and jam off sale. The rival's buns are off sale."""
    bakery = admin.post("/stores", json={"name": "Bakery", "location": "B1", "owner": "rival"})
    bakery = f"/stores/{bakery.json()['id']}"
    for seller, name, on_sale in (
        (store, "tea", True),
        (store, "jam", False),
        (bakery, "bun", False),
    ):
        product = {"sku": name, "name": name, "price": 300, "on_sale": on_sale}
        admin.post(f"{seller}/products", json=product).raise_for_status()
    admin.put(f"{store}/members/till", json={"role": "till"}).raise_for_status()


def names(answer):
    return " ".join(product["name"] for product in answer.json()["items"])


@pytest.mark.parametrize(
    ("caller", "in_the_mall", "at_the_grocers"),
    [
        (("admin", "admin"), "tea jam bun", "tea jam"),
        (("owner", "merchant"), "tea jam", "tea jam"),
        (("till",), "tea jam", "tea jam"),
        (("rival", "merchant"), "tea bun", "tea"),
        (("owner",), "tea", "tea"),
        (("picker", "staff"), "tea", "tea"),
        (("customer",), "tea", "tea"),
    ],
)
def test_each_caller_sees_only_their_own_stores_goods_off_sale(
    stores, store, caller, in_the_mall, at_the_grocers
):
    client = stores.as_(*caller)

    assert names(client.get("/products?off_sale=true")) == in_the_mall
    assert names(client.get(f"{store}/products")) == at_the_grocers
    assert names(client.get("/products")) == "tea"


def test_with_no_token_only_goods_on_sale_are_listed(stores, store):
    anyone = stores.as_(None)

    assert names(anyone.get(f"{store}/products")) == "tea"
    assert anyone.get("/products?off_sale=true").status_code == 401


def test_a_bad_token_is_refused_only_where_it_would_change_the_list(stores, store):
    anyone, expired = stores.as_(None), {"Authorization": "Bearer expired"}

    assert anyone.get(f"{store}/products", headers=expired).status_code == 401
    assert names(anyone.get("/products", headers=expired)) == "tea"
