from mallbots_chassis.ids import id_of
from tests.contracts import market
from tests.contracts.provider import States
from tests.support.rig import key

state = States()


@state("a product is known")
def hear_of_tea(rig):
    store = {"name": "Grocer", "location": "Level 1", "participating": True}
    product = {"store_id": "store-1", "name": "Tea", "price": 300, "currency": "USD"}
    rig.event("stores", "store.created", id="store-1", version=1, **store)
    rig.event("stores", "product.added", id="product-1", version=1, removed=False, **product)


@state("an order is placed")
def place(rig):
    hear_of_tea(rig)
    with rig.next_id("order-1"):
        body = {"payment_id": "payment-1", "items": [{"product_id": "product-1", "quantity": 2}]}
        rig.as_("me").post("/orders", json=body, headers=key())


@state("approve-order has succeeded")
def approve(rig):
    place(rig)
    rig.command("approve-order", order_id="order-1")


@state("an order is ready")
def pick(rig):
    approve(rig)
    items = [{"product_id": "product-1", "picked": 1}]
    rig.event("depot", "shopping-list.completed", id="order-1", items=items)


@state("an order is completed")
def collect(rig):
    pick(rig)
    rig.event("payments", "invoice.paid", id="order-1")


@state("an order is rejected")
@state("reject-order has succeeded")
def reject(rig):
    place(rig)
    rig.command("reject-order", order_id="order-1", reason="out_of_stock", reason_detail="No tea.")


@state("an order is cancelled")
def cancel(rig):
    place(rig)
    rig.as_("me").post("/orders/order-1/cancel")


@state("approve-order has been refused")
def approve_too_late(rig):
    cancel(rig)
    rig.command("approve-order", order_id="order-1")


@state("cheese is ordered")
def order_cheese(rig):
    rig.event("baskets", "basket.checked-out", **market.PLACED | {"customer_id": id_of("me")})


@state("cheese is approved")
def approve_cheese(rig):
    order_cheese(rig)
    rig.command("approve-order", order_id="order-1")


@state("cheese is ready")
def pick_cheese(rig):
    approve_cheese(rig)
    rig.event("depot", "shopping-list.completed", **market.READY)


@state("cheese is collected")
def collect_cheese(rig):
    pick_cheese(rig)
    rig.event("payments", "invoice.paid", id="order-1", taken_off=[market.TAKEN_OFF])


@state("cheese is rejected")
def reject_cheese(rig):
    order_cheese(rig)
    rig.command("reject-order", order_id="order-1", reason="slot_full")


@state("cheese is cancelled")
def cancel_cheese(rig):
    order_cheese(rig)
    rig.as_("me").post("/orders/order-1/cancel")


@state("the notes on collected cheese are erased")
def erase_notes(rig):
    collect_cheese(rig)
    rig.event("customers", "customer.erased", id=id_of("me"), name=None)
