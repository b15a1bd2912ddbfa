"""One open basket for each customer, and a checkout of just what was shown."""

import pytest

from tests.contracts.providers.ordering import hear_of_tea
from tests.support.mall import at_once
from tests.support.rig import key


@pytest.fixture
def baskets(start_service):
    baskets = start_service("baskets")
    hear_of_tea(baskets)
    return baskets


@pytest.fixture
def me(baskets):
    return baskets.as_("me")


def fill(me, quantity):
    path = f"/baskets/{me.post('/baskets/current').json()['id']}"
    return path, me.put(f"{path}/items/product-1", json={"quantity": quantity}).json()


def test_requests_at_once_get_one_basket(baskets, me):
    assert me.get("/baskets/current").status_code == 404

    answers = at_once(lambda _: baskets.as_("me").post("/baskets/current"), range(8))

    assert sorted(answer.status_code for answer in answers) == [200] * 7 + [201]
    assert {answer.json()["id"] for answer in answers} == {me.get("/baskets/current").json()["id"]}
    assert baskets.as_("another").get("/baskets/current").status_code == 404


def test_it_is_the_newest_open_one_however_it_was_started(baskets, me):
    older, newer = (me.post("/baskets").json()["id"] for _ in "ab")
    assert me.post("/baskets/current").json()["id"] == newer

    me.delete(f"/baskets/{newer}")
    assert me.post("/baskets/current").json()["id"] == older

    baskets.pass_time(days=8)
    assert me.post("/baskets/current").status_code == 201


def test_a_basket_that_changed_at_the_same_total_is_not_checked_out(me):
    path, seen = fill(me, 2)
    fill(me, 1)
    _, now = fill(me, 2)
    body = {"payment_id": "hold", "expected_total": seen["total"]}

    stale = me.post(f"{path}/checkout", json=body | {"expected_version": seen["version"]})

    assert (stale.status_code, stale.json()["code"]) == (409, "basket_changed")
    for _ in "once", "again":
        fresh = me.post(f"{path}/checkout", json=body | {"expected_version": now["version"]})
        assert fresh.status_code == 202


def test_lines_that_are_put_back_join_those_in_the_basket(baskets, me):
    path, _ = fill(me, 2)
    me.post(f"{path}/checkout", json={"payment_id": "hold"})
    current, _ = fill(me, 1)

    assert baskets.as_("another").post(f"{path}/put-back", headers=key()).status_code == 404
    assert me.post(f"{path}/put-back").json()["code"] == "idempotency_key_required"
    one_key = key()
    for put_back in path, path, current:
        assert me.post(f"{put_back}/put-back", headers=one_key).status_code == 200

    assert [item["quantity"] for item in me.get(current).json()["items"]] == [3]


def test_reopening_twice_leaves_no_second_basket_to_come_back_after_the_checkout(me):
    path, _ = fill(me, 2)
    me.delete(path)

    first, repeat = (me.post(f"{path}/reopen") for _ in "ab")
    me.post(f"/baskets/{repeat.json()['id']}/checkout", json={"payment_id": "hold"})

    assert (first.status_code, repeat.json()) == (201, first.json())
    assert me.get("/baskets/current").status_code == 404


def test_a_checkout_has_its_hold_released_on_rejection_unless_it_says_otherwise(baskets, me):
    path, _ = fill(me, 2)

    me.post(f"{path}/checkout", json={"payment_id": "hold"})

    assert baskets.sent()[0].data["release_on_rejection"] is True


def test_the_newest_is_not_one_whose_id_came_from_a_fast_clock(baskets, me):
    with baskets.next_id("ffffffff-ffff-7fff-8fff-ffffffffffff"):
        me.post("/baskets")

    newer = me.post("/baskets").json()["id"]

    assert me.get("/baskets/current").json()["id"] == newer


def test_a_line_that_is_put_back_overrules_no_newer_wish(me):
    old, _ = fill(me, 1)
    me.put(f"{old}/items/product-1", json={"quantity": 1, "substitutes": True})
    me.delete(old)
    new, _ = fill(me, 2)
    me.put(f"{new}/items/product-1", json={"quantity": 2, "note": "Green"})

    me.post(f"{old}/put-back", headers=key())

    [item] = me.get(new).json()["items"]
    assert (item["quantity"], item["substitutes"], item["note"]) == (3, False, "Green")
