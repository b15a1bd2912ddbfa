"""What a store's team sees of an order."""

import pytest

from mallbots_chassis.ids import id_of
from tests.contracts.providers.search import READY, TEA


@pytest.fixture
def search(start_service):
    search, members = start_service("search"), {id_of(role): role for role in ("clerk", "till")}
    store = {"id": "store-1", "name": "Grocer", "owner_id": None, "members": members}
    search.event("stores", "store.member-changed", version=1, **store)
    search.event("stores", "product.added", id="product-1", sku="T-1", version=1)
    return search


def refund(search, *others):
    search.event("ordering", "order.ready", **READY | {"items": [*READY["items"], *others]})
    made = {"order_id": "order-1", "amount": 95, "status": "succeeded", "version": 2}
    search.event("payments", "refund.succeeded", id="refund", **made)


def test_a_clerk_finds_an_order_by_its_id_and_exports_it_in_major_units(search):
    refund(search)

    file = search.as_("clerk").get("/search/orders.csv?units=major&q=order-1").text

    assert file.splitlines()[1].endswith(",Grocer,T-1,Tea,3.00,2,6.00,1,3.00,0.95,USD,each,,0,0,0,")
    assert search.as_("till").get("/search/orders").json()["items"] == []


def test_a_shared_orders_refund_without_shares_is_shown_without_its_amount(search):
    refund(search, TEA | {"product_id": "jam", "store_id": "other", "quantity": 1, "picked": 1})

    found = search.as_("clerk").get("/search/orders/order-1").json()

    assert (len(found["items"]), found["has_refunds"], found["refunded"]) == (1, True, None)
