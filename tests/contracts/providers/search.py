from mallbots_chassis.ids import id_of
from tests.contracts import market
from tests.contracts.provider import SUBJECT, States

state = States()

TEA = {"product_id": "product-1", "store_id": "store-1", "name": "Tea", "unit_price": 300}
READY = {
    "id": "order-1",
    "code": "K7M2PQ",
    "customer_id": id_of(SUBJECT),
    "status": "ready",
    "reason": None,
    "reason_detail": None,
    "items": [TEA | {"quantity": 2, "picked": 1}],
    "total": 600,
    "picked_total": 300,
    "currency": "USD",
    "created_at": "2026-01-31T09:00:00Z",
    "version": 3,
}


@state("the caller's order is ready")
def hear_of_order(rig):
    rig.event("customers", "customer.registered", id=id_of(SUBJECT), name="Me", version=1)
    rig.event("stores", "product.added", id="product-1", sku="tea", version=1)
    rig.event("ordering", "order.ready", **READY)


@state("the caller's store has an order")
def hear_of_a_sale(rig):
    store = {"id": "store-1", "name": "Grocer", "owner_id": id_of(SUBJECT), "version": 1}
    rig.event("stores", "store.created", **store)
    rig.event("customers", "customer.registered", id="customer-1", name="Ann", version=1)
    rig.event("stores", "product.added", id="product-1", sku="tea", version=1)
    rig.event("ordering", "order.ready", **READY | {"customer_id": "customer-1"})


@state("cheese is ready")
def hear_of_cheese(rig):
    rig.event("ordering", "order.ready", **market.READY)
