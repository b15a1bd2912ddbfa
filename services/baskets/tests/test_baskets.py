from datetime import UTC, datetime

import pytest

from mallbots_baskets import domain
from mallbots_chassis.testing.servers import serving
from tests.support.mall import at_once
from tests.support.rig import key


def hear_of_store(rig, **changes):
    usual = {"id": "grocer", "name": "Grocer", "location": "A1", "participating": True}
    rig.event("stores", "store.described", **usual | {"version": 1} | changes)


def hear_of(rig, id_, **changes):
    usual = {"store_id": "grocer", "name": id_, "price": 300, "currency": "USD", "removed": False}
    rig.event("stores", "product.described", id=id_, **usual | {"version": 1} | changes)


@pytest.fixture
def rig(start_service):
    rig = start_service("baskets", basket_ttl=3600)
    hear_of_store(rig)
    hear_of(rig, "tea")
    hear_of(rig, "jam", price=200)
    return rig


@pytest.fixture
def me(rig):
    return rig.as_("me")


@pytest.fixture
def basket(me):
    """The path of a basket that holds two of tea and one of jam."""
    path = f"/baskets/{me.post('/baskets').json()['id']}"
    for product, quantity in ("tea", 2), ("jam", 1):
        me.put(f"{path}/items/{product}", json={"quantity": quantity}).raise_for_status()
    return path


def lines(answer):
    return [(item["name"], item["quantity"]) for item in answer.json()["items"]]


def check_out(me, basket, **body):
    return me.post(f"{basket}/checkout", json={"payment_id": "hold"} | body, headers=key())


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


def test_a_new_kind_of_event_leaves_an_open_baskets_expiry(monkeypatch):
    now = datetime.now(UTC)
    started = domain.evolve(None, domain.Started("basket", "customer", (), now))
    assert domain.evolve(started, domain.Deleted()).due_at is None

    monkeypatch.setattr(domain, "_apply", lambda basket, _event: basket)
    assert domain.evolve(started, object()).due_at == now


def basket_of(me, **quantities):
    path = f"/baskets/{me.post('/baskets').json()['id']}"
    for product, quantity in quantities.items():
        me.put(f"{path}/items/{product}", json={"quantity": quantity}).raise_for_status()
    return path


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
