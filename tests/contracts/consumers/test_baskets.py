from mallbots_baskets.queries import Stores
from tests.contracts import market
from tests.contracts.consumers.test_ordering import PRODUCT, STORE


def total_of_two(baskets):
    me = baskets.as_("me")
    basket = me.post("/baskets").json()["id"]
    return me.put(f"/baskets/{basket}/items/product-1", json={"quantity": 2}).json()["total"]


def test_it_prices_a_basket_from_the_events_of_stores(consumer, start_service):
    baskets, product = start_service("baskets"), PRODUCT | {"removed": False}
    consumer.receives(baskets, "stores", "a store is open", "stores.events", "store.*.v1", STORE)
    consumer.receives(
        baskets, "stores", "a product is on sale", "stores.events", "product.*.v1", product
    )

    assert total_of_two(baskets) == 600


def test_it_asks_for_a_product_that_it_has_not_heard_of(consumer, start_service):
    with consumer.calls(
        Stores.catalogue_of,
        "stores",
        "a product is on sale",
        "POST /api/v1/products/lookup",
        body={"ids": ["product-1"]},
        answer={"products": [PRODUCT], "stores": [STORE]},
    ) as url:
        assert total_of_two(start_service("baskets", stores_url=url)) == 600


def test_it_learns_that_a_product_is_sold_by_weight(consumer, start_service):
    with consumer.calls(
        Stores.catalogue_of,
        "stores",
        "cheese is sold by weight",
        "POST /api/v1/products/lookup",
        body={"ids": ["product-1"]},
        answer={"products": [market.CHEESE | market.PRODUCT_TERMS], "stores": [STORE]},
    ) as url:
        baskets = start_service("baskets", stores_url=url)
        assert total_of_two(baskets) == 4

    baskets.event("stores", "store.created", **STORE)
    state = "cheese is sold by weight"
    consumer.receives(baskets, "stores", state, "stores.events", "product.*.v1", market.PRODUCT)
    assert total_of_two(baskets) == 4
