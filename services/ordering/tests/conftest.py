import pytest

from tests.support.rig import key


class Mall:
    """Ordering, once it has heard of a grocer with tea at 300 and jam at 200."""

    def __init__(self, rig):
        self.rig = rig
        self.customer = rig.as_("customer")
        self.hear_of_store()
        self.hear_of_product("tea", price=300)
        self.hear_of_product("jam", price=200)

    def hear_of_store(self, **changes):
        usual = {"id": "grocer", "name": "Grocer", "location": "A1", "participating": True}
        self.rig.event("stores", "store.described", **usual | {"version": 1} | changes)

    def hear_of_product(self, id_, **changes):
        usual = {"store_id": "grocer", "name": id_, "price": 1, "currency": "USD", "removed": False}
        self.rig.event("stores", "product.described", id=id_, **usual | {"version": 1} | changes)

    def order(self, *lines, by=None, **changes):
        items = [{"product_id": id_, "quantity": quantity} for id_, quantity in lines]
        body = {"payment_id": "hold", "items": items} | changes
        return (by or self.customer).post("/orders", json=body, headers=key())


@pytest.fixture
def open_mall(start_service):
    return lambda **settings: Mall(start_service("ordering", **settings))


@pytest.fixture
def mall(open_mall):
    return open_mall(picking_deadline=3600)


@pytest.fixture
def ordering(mall):
    return mall.rig
