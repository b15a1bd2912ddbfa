import pytest

from tests.support.mall import at_once
from tests.support.shopping import basket_of, check_out, hear_of


def test_simultaneous_checkouts_publish_once_and_fix_the_prices(rig, me, basket):
    answers = at_once(lambda _: check_out(me, basket, expected_total=800), range(10))
    hear_of(rig, "tea", price=999, version=2)

    [event] = rig.sent()
    assert {(a.status_code, a.json()["order_id"]) for a in answers} == {(202, event.key)}
    assert [item["unit_price"] for item in event.data["items"]] == [300, 200]
    assert me.get(basket).json()["total"] == 800
    assert me.put(f"{basket}/items/tea", json={"quantity": 1}).json()["code"] == "basket_closed"
    assert me.delete(basket).status_code == 409


def test_a_checkout_needs_lines_a_hold_and_a_total_within_the_limit(me, basket):
    empty = f"/baskets/{me.post('/baskets').json()['id']}"

    assert "empty" in check_out(me, empty).json()["detail"]
    assert "card hold" in check_out(me, basket, payment_id=None).json()["detail"]
    me.put(f"{basket}/items/tea", json={"quantity": 1_000_000})
    assert "over the limit" in check_out(me, basket).json()["detail"]


@pytest.mark.parametrize("release", [False, True])
def test_a_checkout_publishes_its_amounts(rig, me, basket, release):
    def amounts(holder):
        return [(item["line_id"], item["amount"]) for item in holder["items"]]

    before = me.get(basket).json()
    check_out(me, basket, release_on_rejection=release)

    [event] = rig.sent()
    assert event.data["release_on_rejection"] is release
    for holder in before, event.data, me.get(basket).json():
        assert amounts(holder) == [("tea", 600), ("jam", 200)]


def test_a_basket_under_the_least_order_says_what_it_lacks_and_is_not_checked_out(rig, me):
    hear_of(rig, "gum", price=30)
    basket = basket_of(me, gum=1)

    shown, refusal = me.get(basket).json(), check_out(me, basket).json()

    assert (shown["least_order"], shown["lacking"]) == (50, 20)
    assert (refusal["status"], refusal["code"], refusal["lacking"]) == (422, "order_too_small", 20)
    assert me.put(f"{basket}/items/gum", json={"quantity": 2}).json()["lacking"] == 0
    assert check_out(me, basket).status_code == 202


@pytest.mark.parametrize(("others", "lacking"), [({}, 50), ({"tea": 1}, 0)])
def test_a_weight_that_would_cost_nothing_is_marked_and_is_not_checked_out(
    rig, me, others, lacking
):
    hear_of(rig, "flour", price=399, terms={"unit": "kg"})
    basket = basket_of(me, flour=1, **others)

    shown = me.get(basket).json()

    assert shown["lacking"] == lacking
    assert [item["name"] for item in shown["items"] if item["too_little"]] == ["flour"]
    assert check_out(me, basket, payment_id=None).json()["code"] == "order_too_small"


def test_a_customer_books_only_a_few_slots_a_day_with_no_card(rig, me, basket):
    hear_of(rig, "leaflet", price=0)
    booking = {"payment_id": None, "slot_id": "20260131T0900Z-30"}

    free = [check_out(me, basket_of(me, leaflet=1), **booking) for _ in range(4)]

    assert [answer.status_code for answer in free] == [202, 202, 202, 429]
    assert check_out(me, basket_of(me, leaflet=1), payment_id=None).status_code == 202
    assert check_out(me, basket).status_code == 202


def test_a_checkout_names_the_version_of_each_product_that_it_saw(rig, me, basket):
    hear_of(rig, "tea", version=7)

    check_out(me, basket)

    assert rig.sent()[0].data["product_versions"] == {"tea": 7, "jam": 1}
