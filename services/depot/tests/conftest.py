import pytest

from mallbots_chassis.ids import id_of
from services.depot.tests.shop import Shop, audit


@pytest.fixture
def depot(start_service):
    """It has heard of tea and jam, which a store of `owner`'s sells."""
    rig = start_service("depot", bot_lease=600)
    rig.event("stores", "store.created", id="grocer", owner_id=id_of("owner"), version=1)
    for product_id in ("tea", "jam"):
        rig.event("stores", "product.added", id=product_id, store_id="grocer", version=1)
    return rig


@pytest.fixture
def staff(depot):
    return depot.as_("staff", "staff")


@pytest.fixture
def shop(depot):
    """Whatever the test does, the audit must find nothing afterwards."""
    yield Shop(depot)
    assert audit(depot) == set()


@pytest.fixture
def reserve(depot):
    """reserve("order", tea=2) gives the reason for the refusal, if there is one."""

    def reserve(order_id, **wanted):
        items = [
            {"product_id": id_, "store_id": "grocer", "name": id_, "quantity": quantity}
            for id_, quantity in wanted.items()
        ]
        stores = [{"id": "grocer", "name": "Grocer", "location": "A1"}]
        reply = depot.command("create-shopping-list", order_id=order_id, items=items, stores=stores)
        return reply.data.get("reason")

    return reserve
