from mallbots_chassis.ids import id_of
from tests.contracts import market
from tests.contracts.provider import SUBJECT, States
from tests.contracts.providers.ordering import hear_of_tea

state = States()


@state("a basket is empty")
def start(rig):
    hear_of_tea(rig)
    with rig.next_id("basket-1"):
        rig.as_(SUBJECT).post("/baskets")


@state("a basket is filled")
def fill(rig):
    start(rig)
    rig.as_(SUBJECT).put("/baskets/basket-1/items/product-1", json={"quantity": 2})


@state("a basket is checked out")
def check_out(rig):
    fill(rig)
    rig.as_(SUBJECT).post("/baskets/basket-1/checkout", json={"payment_id": "payment-1"})


@state("a basket holds cheese")
def add_cheese(rig):
    start(rig)
    rig.event("stores", "product.added", **market.PRODUCT)
    body = {"quantity": 500} | market.WISHES
    rig.as_(SUBJECT).put("/baskets/basket-1/items/product-1", json=body)


@state("a basket of cheese is checked out")
def check_cheese_out(rig):
    add_cheese(rig)
    body = {"payment_id": "payment-1", "slot_id": market.SLOT}
    rig.as_(SUBJECT).post("/baskets/basket-1/checkout", json=body)


@state("the notes in a checked-out basket of cheese are erased")
def erase_notes(rig):
    check_cheese_out(rig)
    rig.event("customers", "customer.erased", id=id_of(SUBJECT), name=None)
