from datetime import UTC, datetime

import pytest

from mallbots_baskets import domain
from mallbots_chassis.testing.servers import serving
from tests.support.shopping import basket_of, check_out, hear_of, hear_of_store


def lines(answer):
    return [(item["name"], item["quantity"]) for item in answer.json()["items"]]


def test_lines_keep_their_places_through_many_changes(me, basket):
    for quantity in range(1, 30):  # Past a snapshot.
        me.put(f"{basket}/items/tea", json={"quantity": quantity})

    assert lines(me.get(basket)) == [("tea", 29), ("jam", 1)]
    assert [lines(me.delete(f"{basket}/items/tea")) for _ in range(2)] == [[("jam", 1)]] * 2


@pytest.mark.parametrize(
    ("withdraw", "reason", "total"),
    [
        (lambda rig: hear_of(rig, "tea", removed=True, version=2), "unknown_product", 200),
        (
            lambda rig: hear_of_store(rig, participating=False, version=2),
            "store_not_participating",
            0,
        ),
    ],
)
def test_a_line_that_cannot_be_bought_is_named(rig, me, basket, withdraw, reason, total):
    withdraw(rig)

    shown, refusal = me.get(basket).json(), check_out(me, basket).json()

    tea = shown["items"][0]
    assert (tea["name"], tea["available"], tea["reason"]) == ("tea", False, reason)
    assert shown["total"] == total
    assert (refusal["code"], refusal["product_id"]) == (reason, "tea")
    assert rig.sent() == []


def test_a_basket_expires_once_it_is_left_alone_and_can_be_reopened(rig, me, basket):
    rig.pass_time(minutes=50)
    me.delete(f"{basket}/items/jam")
    rig.pass_time(minutes=50)
    assert me.post(f"{basket}/reopen").status_code == 200

    rig.pass_time(minutes=11)

    assert me.get(basket).json()["status"] == "expired"
    assert check_out(me, basket).json()["code"] == "basket_closed"
    again = me.post(f"{basket}/reopen")
    assert (again.status_code, lines(again)) == (201, [("tea", 2)])


@pytest.mark.parametrize("is_deleted", [True, False])
def test_an_abandoned_basket_is_pruned_after_90_days(rig, me, basket, is_deleted):
    if is_deleted:
        me.delete(basket)
    rig.pass_time(hours=2)
    rig.pass_time(days=89)
    rig.prune()
    assert me.get(basket).status_code == 200

    rig.pass_time(days=2)
    rig.prune()

    assert me.get(basket).status_code == 404
    assert rig.sql("SELECT 1 FROM basket_events UNION SELECT 1 FROM basket_streams") == []


def test_a_checked_out_basket_never_expires(rig, me, basket):
    check_out(me, basket)
    rig.pass_time(days=100)
    rig.prune()

    assert me.get(basket).json()["status"] == "checked_out"


def test_while_stores_is_down_known_products_still_go_in(me, basket):
    assert me.put(f"{basket}/items/new", json={"quantity": 1}).status_code == 503
    assert me.put(f"{basket}/items/jam", json={"quantity": 5}).json()["total"] == 1600


def test_a_product_too_new_for_the_copy_is_asked_of_stores(start_service):
    stores = start_service("stores")
    admin = stores.as_("admin", "admin")
    store = admin.post("/stores", json={"name": "Grocer", "location": "A1"}).json()["id"]
    tea = {"sku": "tea", "name": "Tea", "price": 300}
    product = admin.post(f"/stores/{store}/products", json=tea).json()["id"]
    with serving(stores.service) as url:
        me = start_service("baskets", stores_url=url).as_("me")
        basket = f"/baskets/{me.post('/baskets').json()['id']}"

        assert me.put(f"{basket}/items/absent", json={"quantity": 1}).status_code == 422
        assert me.put(f"{basket}/items/{product}", json={"quantity": 2}).json()["total"] == 600
        assert check_out(me, basket).status_code == 202


def test_a_customer_may_start_fill_and_check_out_baskets_only_so_often(start_service):
    limits = {"baskets_per_minute": 2, "basket_changes_per_minute": 2, "checkouts_per_minute": 1}
    rig = start_service("baskets", **limits)
    hear_of_store(rig)
    hear_of(rig, "tea")
    me = rig.as_("me")
    first, second = (f"/baskets/{me.post('/baskets').json()['id']}" for _ in "ab")
    puts = [me.put(f"{b}/items/tea", json={"quantity": 1}) for b in (first, second, second)]
    checkouts = [check_out(me, basket) for basket in (first, second, first)]

    assert [answer.status_code for answer in puts] == [200, 200, 429]
    assert [answer.status_code for answer in checkouts] == [202, 429, 202]
    assert [me.post(path).status_code for path in ("/baskets", f"{first}/reopen")] == [429, 429]


def test_a_new_kind_of_event_leaves_an_open_baskets_expiry(monkeypatch):
    now = datetime.now(UTC)
    started = domain.Basket("basket", "customer", (), now)
    assert domain.evolve(started, domain.Deleted()).due_at is None

    monkeypatch.setattr(domain, "_apply", lambda basket, _event: basket)
    assert domain.evolve(started, object()).due_at == now


def test_a_line_that_cannot_be_bought_keeps_its_unit_and_its_note(rig, me):
    hear_of(rig, "ham", terms={"unit": "kg"})
    basket = basket_of(me)
    me.put(f"{basket}/items/ham", json={"quantity": 500, "substitutes": True, "note": "Thin"})
    hear_of(rig, "ham", terms={"unit": "kg", "on_sale": False}, version=2)

    [ham] = me.get(basket).json()["items"]

    assert (ham["available"], ham["unit"], ham["substitutes"], ham["note"]) == (
        False,
        "kg",
        True,
        "Thin",
    )


def test_a_note_leaves_the_quantity_and_brings_no_removed_line_back(rig, me, basket):
    me.patch(f"{basket}/items/tea", json={"substitutes": True})
    me.delete(f"{basket}/items/jam")

    [tea] = me.patch(f"{basket}/items/tea", json={"note": "Green"}).json()["items"]

    assert (tea["quantity"], tea["substitutes"], tea["note"]) == (2, True, "Green")
    assert me.patch(f"{basket}/items/jam", json={"note": "Red"}).status_code == 404
    assert rig.as_("another").patch(f"{basket}/items/tea", json={}).status_code == 404
    check_out(me, basket)
    assert me.patch(f"{basket}/items/tea", json={"note": None}).json()["code"] == "basket_closed"
