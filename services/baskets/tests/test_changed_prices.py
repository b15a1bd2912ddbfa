"""A line keeps the price at which it was added, beside today's."""

from tests.support.restoring import recover
from tests.support.rig import key
from tests.support.shopping import check_out, hear_of


def prices_of_tea(me, basket):
    [tea] = (item for item in me.get(basket).json()["items"] if item["name"] == "tea")
    return tea["price_when_added"], tea["unit_price"]


def test_it_outlives_any_change_but_taking_the_line_out(rig, me, basket):
    hear_of(rig, "tea", price=350, version=2)
    me.put(f"{basket}/items/tea", json={"quantity": 3}).raise_for_status()
    me.patch(f"{basket}/items/tea", json={"note": "Green"}).raise_for_status()
    assert prices_of_tea(me, basket) == (300, 350)

    me.delete(f"{basket}/items/tea")
    me.put(f"{basket}/items/tea", json={"quantity": 1})

    assert prices_of_tea(me, basket) == (350, 350)


def test_what_is_put_back_is_compared_with_its_checkout(rig, me, basket):
    hear_of(rig, "tea", price=350, version=2)
    check_out(me, basket).raise_for_status()
    hear_of(rig, "tea", price=400, version=3)

    me.post(f"{basket}/put-back", headers=key()).raise_for_status()

    assert prices_of_tea(me, "/baskets/current") == (350, 400)


def test_a_checkout_at_a_new_price_comes_back_from_a_restore(rig, me, basket, back_up):
    backup = back_up(rig)
    hear_of(rig, "tea", price=350, version=2)
    check_out(me, basket).raise_for_status()

    restored = backup.restore()
    assert recover(restored) == {}

    assert restored.as_("me").get(basket).json() == me.get(basket).json()


def test_a_line_of_an_earlier_release_has_none_and_can_be_ordered(rig, me, basket):
    rig.sql(
        """UPDATE basket_events SET revision = 2, data = data::jsonb #- '{line,price_when_added}'
           WHERE type = 'line-set'"""
    )
    me.put(f"{basket}/items/tea", json={"quantity": 3}).raise_for_status()

    assert prices_of_tea(me, basket) == (None, 300)
    assert check_out(me, basket, expected_total=1100).status_code == 202
