"""Stocking a rig's copy of the catalogue, and filling and checking out a basket."""

from tests.support.rig import key


def hear_of_store(rig, **changes):
    usual = {"id": "grocer", "name": "Grocer", "location": "A1", "participating": True}
    rig.event("stores", "store.described", **usual | {"version": 1} | changes)


def hear_of(rig, id_, **changes):
    usual = {"store_id": "grocer", "name": id_, "price": 300, "currency": "USD", "removed": False}
    rig.event("stores", "product.described", id=id_, **usual | {"version": 1} | changes)


def basket_of(me, **quantities):
    path = f"/baskets/{me.post('/baskets').json()['id']}"
    for product, quantity in quantities.items():
        me.put(f"{path}/items/{product}", json={"quantity": quantity}).raise_for_status()
    return path


def check_out(me, basket, **body):
    return me.post(f"{basket}/checkout", json={"payment_id": "hold"} | body, headers=key())
