import pytest

from mallbots_chassis.ids import id_of
from tests.contracts import market
from tests.contracts.consumer import TIME, exactly


# Between them, each field that may be null is seen with a value.
@pytest.mark.parametrize(
    ("state", "reason", "picked"),
    [("an order is ready", None, 1), ("an order is rejected", "out_of_stock", None)],
)
def test_it_joins_an_order_to_its_customer_and_stores(
    consumer, start_service, state, reason, picked
):
    search = start_service("search")
    item = {"product_id": "product-1", "store_id": "store-1", "name": "Tea", "unit_price": 300}
    item |= {"line_id": "product-1", "amount": 600, "picked_amount": picked and 300}
    order = {
        "id": "order-1",
        "code": "K7M2PQ",
        "customer_id": "customer-1",
        "status": state.split()[-1],
        "reason": reason,
        "reason_detail": reason and "No tea.",
        "items": [item | {"quantity": 2, "picked": picked}],
        "total": 600,
        "picked_total": picked and 300,
        "currency": "USD",
        "created_at": TIME,
        "version": 3,
    }
    customer = {"id": "customer-1", "name": "Me", "version": 1}
    store = {"id": "store-1", "name": "Grocer", "owner_id": "merchant-1", "version": 1}
    store["members"] = {id_of("till-1"): exactly("till")}
    product = {"id": "product-1", "sku": "tea", "version": 1}
    refund = {"id": "r", "order_id": "order-1", "amount": 100, "version": 2}
    refund["status"] = exactly("succeeded")
    consumer.receives(search, "ordering", state, "ordering.events", "order.*.v1", order)
    consumer.receives(
        search,
        "customers",
        "a customer is registered",
        "customers.events",
        "customer.*.v1",
        customer,
    )
    consumer.receives(search, "stores", "a store has a team", "stores.events", "store.*.v1", store)
    consumer.receives(
        search, "stores", "a product is on sale", "stores.events", "product.*.v1", product
    )
    consumer.receives(
        search, "payments", "a refund has succeeded", "payments.events", "refund.*.v1", refund
    )

    found = search.as_("clerk", "staff").get("/search/orders/order-1").json()
    assert (found["customer_name"], found["items"][0]["store_name"]) == ("Me", "Grocer")
    assert (found["reason"], found["items"][0]["picked"]) == (reason, picked)
    assert (found["items"][0]["sku"], found["refunded"]) == ("tea", 100)


def test_it_forgets_an_erased_customers_name(consumer, start_service):
    search = start_service("search")
    search.event("customers", "customer.registered", id="customer-1", name="Me", version=1)
    erased = {"id": "customer-1", "name": None, "version": 2}
    consumer.receives(
        search, "customers", "a customer is erased", "customers.events", "customer.*.v1", erased
    )

    assert search.sql("SELECT name, folded_name FROM customers") == [
        {"name": None, "folded_name": ""}
    ]


def test_it_shows_a_slot_a_weight_and_a_substitute(consumer, start_service):
    search, state = start_service("search"), "cheese is ready"

    consumer.reads_its_part(
        search, "ordering", state, "ordering.events", "order.*.v1", market.READY
    )

    found = search.as_("clerk", "staff").get("/search/orders/order-1").json()
    assert (found["slot"]["id"], found["shelf"]) == (market.SLOT, "B2")
    assert (found["items"][0]["unit"], found["items"][0]["substitute"]["name"]) == ("kg", "Brie")


def test_it_shows_what_was_taken_off_and_what_came_back(consumer, start_service):
    search = start_service("search")
    invoice = {"id": "order-1", "status": exactly("open"), "version": 2}
    invoice["taken_off"] = [market.TAKEN_OFF]
    share = {"line_id": "product-1", "paid": 200, "kept": 200}
    refund = market.RETURNED | {"status": exactly("succeeded"), "shares": [share]}
    search.event("ordering", "order.ready", **market.READY)

    consumer.receives(
        search, "payments", "cheese is amended", "payments.events", "invoice.*.v1", invoice
    )
    consumer.reads_its_part(
        search, "payments", "cheese is returned", "payments.events", "refund.*.v1", refund
    )

    [cheese] = search.as_("clerk", "staff").get("/search/orders/order-1").json()["items"]
    assert (cheese["taken_off"], cheese["returned"], cheese["refunded"]) == (100, 100, 200)
