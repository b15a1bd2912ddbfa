from mallbots_chassis.ids import id_of
from tests.contracts.provider import SUBJECT, States

state = States()


@state("a customer is registered")
def register(rig, subject="me"):
    details = {"name": "Me", "email": "me@example.com", "phone": "123"}
    rig.as_(subject).post("/customers", json=details)


@state("the caller is registered")
def register_the_caller(rig):
    register(rig, SUBJECT)


@state("authorize-customer has been refused")
def ask(rig):
    rig.command("authorize-customer", order_id="order-1", customer_id=id_of("me"))


@state("authorize-customer has succeeded")
def authorize(rig):
    register(rig)
    ask(rig)


@state("a customer is erased")
def erase(rig):
    register(rig)
    rig.as_("me").delete("/customers/me")


@state("an erased customer has registered again")
def come_back(rig):
    erase(rig)
    register(rig)
