"""After a restore, an order is taken back from its newest event."""

from dataclasses import fields
from datetime import UTC, datetime, timedelta

import pytest

from mallbots_mall.pickup import Slot
from mallbots_ordering.tables import ORDERS
from tests.support.restoring import recover

SOLD = {"unit": "kg", "tax_rate": 500, "barcode": "40063813", "min_age": 18, "perishable": True}
BRIE = {"product_id": "brie", "name": "Brie", "price": 1000, "tax_rate": 700, "min_age": 16}
NOT_RESTORED = {"due_at": "The picking deadline starts again, so that a picker has time."}


def stored(rig, id_):
    return rig.service.database.run(lambda tx: ORDERS.read(tx, id_))


def is_filled(value, name):
    [field] = [each for each in fields(value) if each.name == name]
    return getattr(value, name) != field.default


def place(mall):
    mall.hear_of_product("cheese", price=2490, terms=SOLD)
    line = {"product_id": "cheese", "quantity": 500, "substitutes": True, "note": "Ripe"}
    slot = Slot.at(datetime.now(UTC) + timedelta(days=1), 30)
    return mall.order(items=[line], slot_id=slot.id).json()["id"]


def complete(mall, *, picked, brie, taken_off):
    id_ = place(mall)
    mall.rig.command("approve-order", order_id=id_)
    item = {"product_id": "cheese", "picked": picked}
    item["substitute"] = BRIE | {"quantity": brie} if brie else None
    bag = {"shelf": "B2", "chilled": True}
    mall.rig.event("depot", "shopping-list.completed", id=id_, items=[item], **bag)
    gone = [
        {"line_id": "cheese", "product_id": product, "quantity": grams, "amount": amount}
        for product, grams, amount in taken_off
    ]
    mall.rig.event("payments", "invoice.paid", id=id_, taken_off=gone)
    return id_


def test_every_field_comes_back(mall, ordering, back_up):
    backup = back_up(ordering)
    both = ("cheese", 100, 249), ("brie", 100, 100)
    ids = [complete(mall, picked=300, brie=200, taken_off=both), place(mall)]
    ordering.command("reject-order", order_id=ids[1], reason="slot_full", reason_detail="Full.")
    completed, rejected = orders = [stored(ordering, id_) for id_ in ids]
    names = [field.name for field in fields(completed) if field.name not in NOT_RESTORED]
    assert all(is_filled(completed, name) or is_filled(rejected, name) for name in names)
    for part in completed.items[0], completed.items[0].terms, completed.stores[0]:
        assert all(is_filled(part, field.name) for field in fields(part))

    restored = backup.restore()
    assert recover(restored) == {}

    for order in orders:
        again = stored(restored, order.id)
        assert {n: getattr(again, n) for n in names} == {n: getattr(order, n) for n in names}


@pytest.mark.parametrize(
    ("picked", "brie", "taken_off", "is_certain"),
    [
        pytest.param(600, 0, ("cheese", 100, 125), True, id="of a heavy piece"),
        pytest.param(0, 400, ("brie", 100, 100), True, id="of the substitute alone"),
        pytest.param(300, 200, ("brie", 200, 200), False, id="all of the substitute"),
        pytest.param(300, 400, ("brie", 200, 50), False, id="of a heavy substitute"),
    ],
)
def test_what_stayed_at_the_counter_is_still_taken_off(
    mall, ordering, back_up, picked, brie, taken_off, is_certain
):
    backup = back_up(ordering)
    id_ = complete(mall, picked=picked, brie=brie, taken_off=[taken_off])

    restored = backup.restore()
    assert recover(restored) == {}

    assert stored(restored, id_) == stored(ordering, id_)
    if is_certain:
        last = "SELECT data FROM order_events WHERE type = 'completed'"
        assert restored.sql(last) == ordering.sql(last)


def test_an_order_that_the_first_release_published_comes_back(mall, ordering, back_up):
    backup = back_up(ordering)
    id_ = mall.order(("tea", 2), release_on_rejection=False).json()["id"]
    ordering.sql(
        """UPDATE outbox SET payload = payload::jsonb - 'release_on_rejection' - 'hold_amount'
               #- '{items,0,line_id}' #- '{items,0,amount}' #- '{items,0,picked_amount}'
           WHERE key = :id""",
        id=id_,
    )

    restored = backup.restore()
    assert recover(restored) == {}

    assert stored(restored, id_) == stored(ordering, id_)
