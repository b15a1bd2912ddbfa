from mallbots_chassis.ids import id_of
from mallbots_depot.queries import Stores
from tests.contracts.provider import SUBJECT, States

state = States()


@state("a product is known")
def hear_of_tea(rig):
    rig.event("stores", "store.created", id="store-1", owner_id=id_of(SUBJECT), version=1)
    rig.event("stores", "product.added", id="product-1", store_id="store-1", version=1)


@state("a product is counted")
def count(rig):
    hear_of_tea(rig)
    rig.as_("clerk", "staff").put("/stock/product-1", json={"on_hand": 5})


@state("create-shopping-list has succeeded")
def reserve(rig, quantity=2):
    count(rig)
    items = [
        {"product_id": "product-1", "store_id": "store-1", "name": "Tea", "quantity": quantity}
    ]
    stores = [{"id": "store-1", "name": "Grocer", "location": "Level 1"}]
    rig.command("create-shopping-list", order_id="order-1", items=items, stores=stores)


@state("stores knows a reserved product")
def hear_from_stores(rig):
    """Depot's own pact with stores covers that call."""
    reserve(rig)
    rig.service.state.wiring[Stores].ids_of = lambda *_: ["product-1"]


@state("create-shopping-list has been refused")
def reserve_too_much(rig):
    reserve(rig, quantity=6)


@state("cancel-shopping-list has succeeded")
def cancel(rig):
    reserve(rig)
    rig.command("cancel-shopping-list", order_id="order-1")


@state("initiate-shopping has succeeded")
def offer(rig):
    reserve(rig)
    rig.command("initiate-shopping", order_id="order-1")


@state("a list is assigned")
def assign(rig):
    offer(rig)
    rig.as_("picker", "staff").post("/shopping-lists/claim", json={"bot_id": "bot-1"})


@state("a list is picked")
def pick(rig):
    assign(rig)
    rig.as_("picker", "staff").post("/shopping-lists/order-1/complete", json={"bot_id": "bot-1"})
