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
