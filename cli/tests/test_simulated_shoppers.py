from random import Random

from mallbots_chassis.testing.servers import serving
from mallbots_cli.client import Client
from mallbots_cli.development.simulate.people import fill_a_basket


def test_a_shopper_fills_the_basket_up_to_the_least_order(start_service, issuer):
    baskets, products = start_service("baskets", least_order=5000), ["a", "b", "c", "d"]
    store = {"id": "grocer", "name": "Grocer", "location": "A1", "participating": True}
    baskets.event("stores", "store.created", **store, version=1)
    for id_ in products:
        product = {"store_id": "grocer", "name": id_, "price": 200, "currency": "USD"}
        baskets.event("stores", "product.added", id=id_, **product, removed=False, version=1)

    with serving(baskets.service) as url, Client(url, issuer.token("me", [])) as shopper:
        assert fill_a_basket(shopper, products, Random(1)).total >= 5000
