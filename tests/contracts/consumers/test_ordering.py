import pytest

from mallbots_chassis.ids import id_of
from mallbots_mall.catalogue_copy import Stores
from tests.contracts import erasures, market
from tests.support.rig import key

STORE = {
    "id": "store-1",
    "name": "Grocer",
    "location": "Level 1",
    "participating": True,
    "version": 1,
}
PRODUCT = {
    "id": "product-1",
    "store_id": "store-1",
    "name": "Tea",
    "price": 300,
    "currency": "USD",
    "version": 1,
}
FOUND = PRODUCT | {"unit": "each", "tax_rate": 0, "barcode": None, "min_age": None}
FOUND |= {"perishable": False, "substitutable": True, "on_sale": True}


def place(ordering, quantity=2):
    body = {"payment_id": "payment-1", "items": [{"product_id": "product-1", "quantity": quantity}]}
    with ordering.next_id("order-1"):
        return ordering.as_("me").post("/orders", json=body, headers=key()).json()


def read(ordering):
    return ordering.as_("me").get("/orders/order-1").json()


@pytest.fixture
def ordering(consumer, start_service):
    """With a pending order, priced from the events of stores."""
    ordering, product = start_service("ordering"), PRODUCT | {"removed": False}
    consumer.receives(ordering, "stores", "a store is open", "stores.events", "store.*.v1", STORE)
    consumer.receives(
        ordering, "stores", "a product is on sale", "stores.events", "product.*.v1", product
    )
    assert place(ordering)["total"] == 600
    return ordering


@pytest.fixture
def ready(consumer, ordering):
    consumer.receives(
        ordering,
        "cosec",
        "a saga has reached ApproveOrder",
        "ordering.commands",
        "ordering.approve-order.v1",
        {"order_id": "order-1"},
    )
    consumer.receives(
        ordering,
        "depot",
        "a list is picked",
        "depot.events",
        "shopping-list.completed.v1",
        {
            "id": "order-1",
            "items": [{"line_id": "product-1", "product_id": "product-1", "picked": 1}],
        },
    )
    assert read(ordering)["picked_total"] == 300
    return ordering


def test_a_paid_invoice_completes_the_order(consumer, ready):
    invoice = {"id": "order-1"}
    consumer.receives(
        ready, "payments", "an invoice is paid", "payments.events", "invoice.paid.v1", invoice
    )

    assert read(ready)["status"] == "completed"


def test_a_cancelled_invoice_cancels_the_order(consumer, ready):
    consumer.receives(
        ready,
        "payments",
        "an invoice is cancelled",
        "payments.events",
        "invoice.cancelled.v1",
        {"id": "order-1", "reason": "not_collected"},
    )

    assert read(ready)["reason"] == "not_collected"


def test_it_rejects_an_order_with_the_sagas_reason(consumer, ordering):
    consumer.receives(
        ordering,
        "cosec",
        "a saga has reached RejectOrder",
        "ordering.commands",
        "ordering.reject-order.v1",
        {"order_id": "order-1", "reason": "out_of_stock", "reason_detail": "No tea."},
    )

    assert (read(ordering)["reason"], read(ordering)["reason_detail"]) == (
        "out_of_stock",
        "No tea.",
    )


def test_it_asks_for_a_product_that_it_has_not_heard_of(consumer, start_service):
    with consumer.calls(
        Stores.price_list,
        "stores",
        "a product is on sale",
        "POST /api/v1/products/lookup",
        body={"ids": ["product-1"]},
        answer={"products": [FOUND], "stores": [STORE]},
    ) as url:
        assert place(start_service("ordering", stores_url=url))["total"] == 600


def test_it_makes_the_order_of_a_basket(consumer, start_service):
    ordering = start_service("ordering")
    item = {"product_id": "product-1", "store_id": "store-1", "name": "Tea", "unit_price": 300}
    basket = {
        "id": "order-1",
        "customer_id": id_of("me"),
        "payment_id": "payment-1",
        "release_on_rejection": True,
        "items": [item | {"line_id": "product-1", "quantity": 2, "amount": 600}],
        "stores": [{"id": "store-1", "name": "Grocer", "location": "Level 1", "version": 1}],
        "product_versions": {"product-1": 1},
        "currency": "USD",
    }
    consumer.receives(
        ordering,
        "baskets",
        "a basket is checked out",
        "baskets.events",
        "basket.checked-out.v1",
        basket,
    )

    assert (read(ordering)["total"], read(ordering)["release_on_rejection"]) == (600, True)


def test_it_learns_that_a_product_is_sold_by_weight(consumer, start_service):
    with consumer.calls(
        Stores.price_list,
        "stores",
        "cheese is sold by weight",
        "POST /api/v1/products/lookup",
        body={"ids": ["product-1"]},
        answer={"products": [market.CHEESE | market.PRODUCT_TERMS], "stores": [STORE]},
    ) as url:
        assert place(start_service("ordering", stores_url=url), 500)["total"] == 1000

    ordering, state = start_service("ordering"), "cheese is sold by weight"
    ordering.event("stores", "store.created", **STORE)
    consumer.receives(ordering, "stores", state, "stores.events", "product.*.v1", market.PRODUCT)
    assert place(ordering, 500)["total"] == 1000


def test_it_follows_an_order_with_a_slot_a_weight_and_a_substitute(consumer, start_service):
    ordering = start_service("ordering")

    def hears(provider, state, type_, example):
        consumer.reads_its_part(ordering, provider, state, f"{provider}.events", type_, example)

    basket = market.PLACED | {"customer_id": id_of("me")}
    hears("baskets", "a basket of cheese is checked out", "basket.checked-out.v1", basket)
    ordering.command("approve-order", order_id="order-1")
    hears("depot", "cheese is picked", "shopping-list.completed.v1", market.READY)
    invoice = {"id": "order-1", "taken_off": [market.TAKEN_OFF]}
    hears("payments", "cheese is paid", "invoice.paid.v1", invoice)

    order = read(ordering)
    assert (order["slot"]["id"], order["shelf"], order["picked_total"]) == (market.SLOT, "B2", 600)


def test_it_learns_who_is_erased(consumer, start_service):
    ordering = start_service("ordering")
    ordering.pass_time(days=-10_000)
    ordering.event("baskets", "basket.checked-out", **market.PLACED)

    erasures.hears_who_is_erased(consumer, ordering)

    assert ordering.sent()[-1].data["items"][0]["terms"]["note"] is None


def test_it_erases_the_notes_that_a_basket_has_lost(consumer, start_service):
    ordering, basket = start_service("ordering"), market.PLACED | {"customer_id": id_of("me")}
    ordering.event("baskets", "basket.checked-out", **basket)
    state = "the notes in a checked-out basket of cheese are erased"
    erased = erasures.without_notes(basket)

    consumer.reads_its_part(
        ordering, "baskets", state, "baskets.events", "basket.notes-erased.v1", erased
    )

    assert read(ordering)["items"][0]["note"] is None
