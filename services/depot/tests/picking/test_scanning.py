"""Each scan counts once, and a list is finished only as its picker saw it."""

import pytest

from tests.support.rig import key


@pytest.fixture
def scan(shop):
    for product in "tea", "jam":
        shop.count(product, 9)

    def send(barcode, headers=None):
        body = {"bot_id": "bot", "barcode": barcode}
        path = "/shopping-lists/order/scans"
        return shop.staff.post(path, json=body, headers=key() if headers is None else headers)

    return send


def lines(shop):
    return shop.staff.get("/shopping-lists/order").json()["stops"][0]["items"]


def test_a_repeated_scan_counts_once_and_the_rest_stays_reserved(shop, scan):
    shop.order(tea=3)
    same = key()

    answers = [scan("tea", same), scan("tea", same), scan("00 tea")]

    assert [each.json()["picked"] for each in answers] == [1, 1, 2]
    assert shop.figures("tea") == (9, 3)
    assert scan("tea", {}).json()["code"] == "idempotency_key_required"


def test_a_scan_that_adds_nothing_says_why(shop, scan):
    shop.add("brie", 900)
    shop.order(tea=1, brie=300)
    scan("tea")

    refusals = [scan(barcode).json() for barcode in ("jam", "tea", "brie")]

    assert {each["code"] for each in refusals} == {"not_counted"}
    assert [each["detail"] for each in refusals] == [
        "Nothing on this list has the barcode jam. Put it back.",
        "You have all of tea. Put this one back.",
        "That is brie. Enter what it weighs.",
    ]


def test_a_scan_never_pushes_a_substitute_out(shop, scan):
    shop.order(tea=3)
    shop.mark("tea", 1, instead=("jam", 1), still_looking=True)

    assert scan("tea").json()["picked"] == 2
    assert "2 found, and 1 of jam in its place" in scan("tea").json()["detail"]

    [tea] = lines(shop)
    assert (tea["picked"], tea["substitute"]["quantity"], tea["still_looking"]) == (2, 1, False)


def test_a_list_that_has_changed_since_it_was_read_is_not_completed(shop, scan):
    shop.order(tea=3)
    seen = shop.mark("tea", 3)["version"]
    assert shop.mark("tea", 1)["version"] == seen + 1
    body = {"bot_id": "bot", "expected_version": seen}

    refusal = shop.staff.post("/shopping-lists/order/complete", json=body).json()

    assert (refusal["code"], refusal["version"]) == ("list_changed", seen + 1)
    repeats = [shop.finish(expected_version=seen + 1) for _ in "ab"]
    assert [each["status"] for each in repeats] == ["completed"] * 2
