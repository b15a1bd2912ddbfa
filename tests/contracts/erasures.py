"""The interactions about an erasure, which several consumers have alike."""

from tests.contracts import market
from tests.contracts.consumer import TIME, exactly


def hears_who_is_erased(consumer, rig):
    for state, name in (
        ("a customer is erased", None),
        ("an erased customer has registered again", "Me"),
    ):
        customer = {"id": "customer-1", "name": name, "erased_at": TIME}
        consumer.receives(rig, "customers", state, "customers.events", "customer.*.v1", customer)


def without_notes(order):
    items = [item | {"terms": item["terms"] | {"note": None}} for item in order["items"]]
    return order | {"items": items}


def hears_that_an_orders_notes_are_erased(consumer, rig):
    state, type_ = "the notes on collected cheese are erased", "order.notes-erased.v1"
    order = without_notes(market.READY) | {"status": exactly("completed")}
    consumer.reads_its_part(rig, "ordering", state, "ordering.events", type_, order)

    assert rig.sql("SELECT * FROM redactions") == [{"key": "order-1", "field": "note"}]
