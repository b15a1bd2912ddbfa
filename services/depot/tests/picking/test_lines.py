"""Lists with two lines of one product."""

import pytest

from services.depot.tests.picking.test_shopping_lists import cancel, claim, count

TEA = {"product_id": "tea", "store_id": "grocer", "name": "Tea"}
STORES = [{"id": "grocer", "name": "Grocer", "location": "A1"}]


@pytest.fixture(autouse=True)
def _five_of_tea(depot, staff):
    staff.put("/stock/tea", json={"on_hand": 5})
    assert [event.type for event in depot.sent()] == ["mallbots.stock.counted.v1"]


@pytest.fixture
def assigned(depot, staff):
    assert reserve(depot, ("a", 2), ("b", 2)) is None
    depot.command("initiate-shopping", order_id="order")
    claim(staff)


def list_events(depot):
    return [each for each in depot.sent() if ".shopping-list." in each.type]


def reserve(depot, *lines):
    """A line with no id is sent as release 0.1.0 sent it."""
    items = [TEA | {"quantity": n} | ({"line_id": id_} if id_ else {}) for id_, n in lines]
    reply = depot.command("create-shopping-list", order_id="order", items=items, stores=STORES)
    return reply.data.get("detail")


def complete(staff, *missing):
    return staff.post("/shopping-lists/order/complete", json={"bot_id": "bot", "missing": missing})


@pytest.mark.parametrize("ids", [("a", "b"), (None, None)])
def test_two_lines_of_four_do_not_fit_in_five(depot, staff, ids):
    assert reserve(depot, *((id_, 4) for id_ in ids)) == "Not enough in stock: Tea."
    assert count(staff, "tea") == (5, 0)


@pytest.mark.usefixtures("assigned")
def test_both_lines_are_reserved_and_given_back(depot, staff):
    assert count(staff, "tea") == (5, 4)
    cancel(depot)
    assert count(staff, "tea") == (5, 0)


@pytest.mark.usefixtures("assigned")
@pytest.mark.parametrize(
    ("missing", "picked"),
    [
        ([{"line_id": "a", "quantity": 1}], [1, 2]),
        ([{"product_id": "tea", "quantity": 3}], [1, 0]),
        ([{"product_id": "tea", "quantity": 1}, {"line_id": "b", "quantity": 2}], [1, 0]),
    ],
)
def test_a_pick_names_a_line_or_a_product(depot, staff, missing, picked):
    assert [complete(staff, *missing).status_code for _ in range(2)] == [200, 200]

    [event] = list_events(depot)
    assert {i["line_id"]: i["picked"] for i in event.data["items"]} == {
        "a": picked[0],
        "b": picked[1],
    }
    assert count(staff, "tea") == (1, 0)
    cancel(depot)
    assert count(staff, "tea") == (1 + sum(picked), 0)


@pytest.mark.usefixtures("assigned")
def test_a_pick_cannot_miss_what_is_not_on_the_list(staff):
    for missing, cause in (
        ({"line_id": "a", "quantity": 3}, "the list has 2 of a, not 3"),
        ({"line_id": "tea", "quantity": 1}, "the list has 0 of tea, not 1"),
        ({"product_id": "tea", "quantity": 5}, "the list has 4 of tea, not 5"),
        ({"line_id": "a", "product_id": "tea", "quantity": 1}, "either line_id or product_id"),
        ({"quantity": 1}, "either line_id or product_id"),
    ):
        assert cause in complete(staff, missing).json()["detail"]
