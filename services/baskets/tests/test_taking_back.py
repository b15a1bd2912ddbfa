"""After a restore, a basket that was checked out is taken back from its event."""

from dataclasses import fields

from mallbots_baskets.tables import BASKETS
from tests.support.restoring import recover
from tests.support.shopping import basket_of, check_out, hear_of

SOLD = {"unit": "kg", "tax_rate": 500, "barcode": "40063813", "min_age": 18, "perishable": True}


def stored(rig, path):
    return rig.service.database.run(lambda tx: BASKETS.read(tx, path.removeprefix("/baskets/")))


def ham_with_a_note(rig, me):
    hear_of(rig, "ham", terms=SOLD)
    basket = basket_of(me)
    me.put(f"{basket}/items/ham", json={"quantity": 500, "substitutes": True, "note": "Thin"})
    check_out(me, basket, slot_id="20260131T0900Z-30").raise_for_status()
    return basket


def test_every_field_comes_back(rig, me, back_up):
    backup = back_up(rig)
    path = ham_with_a_note(rig, me)
    basket = stored(rig, path)
    for part in basket, basket.lines[0], basket.checkout, basket.checkout.items[0].terms:
        assert all(getattr(part, field.name) != field.default for field in fields(part))

    restored = backup.restore()
    assert recover(restored) == {}

    assert stored(restored, path) == basket


def test_a_basket_that_was_checked_out_is_not_open_again(rig, me, back_up):
    paths = [basket_of(me, jam=1)]
    backup = back_up(rig)
    me.delete(f"{paths[0]}/items/jam")
    paths.append(basket_of(me))
    for path in paths:
        for quantity in 1, 2, 3:
            me.put(f"{path}/items/tea", json={"quantity": quantity})
        check_out(me, path).raise_for_status()

    restored = backup.restore()
    assert recover(restored) == {}

    assert [restored.as_("me").get(p).json() for p in paths] == [me.get(p).json() for p in paths]


def test_notes_that_were_erased_in_the_lost_time_do_not_come_back(rig, me, back_up):
    backup = back_up(rig)
    path = ham_with_a_note(rig, me)
    in_kafka = rig.sql("SELECT position, payload FROM outbox")
    rig.event("customers", "customer.erased", id=stored(rig, path).customer_id, name=None)
    for row in in_kafka:
        rig.sql("UPDATE outbox SET payload = :payload WHERE position = :position", **row)

    restored = backup.restore()
    assert recover(restored) == {}

    assert stored(restored, path).checkout
    assert "Thin" not in str(restored.sql("SELECT data FROM basket_events"))


def test_a_checkout_that_the_first_release_published_comes_back(rig, me, basket, back_up):
    backup = back_up(rig)
    me.delete(f"{basket}/items/jam")
    check_out(me, basket, release_on_rejection=False)
    rig.sql(
        """UPDATE outbox SET payload = payload::jsonb - 'release_on_rejection'
               #- '{items,0,line_id}' #- '{items,0,amount}' #- '{items,0,terms}'
           WHERE topic = 'mallbots.baskets.events'"""
    )

    restored = backup.restore()
    assert recover(restored) == {}

    assert stored(restored, basket) == stored(rig, basket)
