import json

from mallbots_mall.catalogue_copy import Stores
from tests.contracts import erasures, market
from tests.contracts.consumers.test_ordering import FOUND, PRODUCT, STORE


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
        Stores.price_list,
        "stores",
        "a product is on sale",
        "POST /api/v1/products/lookup",
        body={"ids": ["product-1"]},
        answer={"products": [FOUND], "stores": [STORE]},
    ) as url:
        assert total_of_two(start_service("baskets", stores_url=url)) == 600


def test_it_learns_that_a_product_is_sold_by_weight(consumer, start_service):
    with consumer.calls(
        Stores.price_list,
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


def test_it_learns_who_is_erased(consumer, start_service):
    baskets = start_service("baskets")
    line = {"product_id": "product-1", "name": "Cheese", "quantity": 1} | market.WISHES
    started = {"id": "basket-1", "customer_id": "customer-1", "lines": [line]}
    data = json.dumps(started | {"due_at": "2099-01-01T00:00:00Z"})
    baskets.sql("INSERT INTO basket_streams (id) VALUES ('basket-1')")
    baskets.sql(
        "INSERT INTO basket_events VALUES ('basket-1', 1, 'started', 2, :data, '2026-01-01')",
        data=data,
    )

    erasures.hears_who_is_erased(consumer, baskets)

    [event] = baskets.sql("SELECT data FROM basket_events")
    assert event["data"]["lines"] == [line | {"note": None}]
