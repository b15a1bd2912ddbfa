import pytest

from mallbots_chassis.ids import id_of

TEA = {"product_id": "tea", "store_id": "grocer", "name": "Thé vert"}
JAM = {"product_id": "jam", "store_id": "grocer", "name": "100% jam"}
BUN = {"product_id": "bun", "store_id": "baker", "name": "Bun"}


@pytest.fixture
def search(start_service):
    return start_service("search")


@pytest.fixture
def staff(search):
    return search.as_("staff", "staff")


def day(number):
    return f"2026-01-{number:02}T00:00:00Z"


def hear_of_order(search, id_, lines=(TEA,), by="first", **changes):
    usual = {
        "code": f"CODE{id_.upper()}",
        "customer_id": id_of(by),
        "status": "pending",
        "reason": None,
        "reason_detail": None,
        "items": [line | {"unit_price": 100, "quantity": 1, "picked": None} for line in lines],
        "total": 100 * len(lines),
        "picked_total": None,
        "currency": "USD",
        "created_at": day(1),
        "version": 1,
    }
    order = usual | changes
    search.event("ordering", f"order.{order['status']}", id=id_, **order)


def found(client, **filters):
    return "".join(o["id"] for o in client.get("/search/orders", params=filters).json()["items"])


def test_each_filter_narrows_the_orders_and_the_newest_comes_first(search, staff):
    search.event("customers", "customer.registered", id=id_of("first"), name="Søren", version=1)
    hear_of_order(search, "a", [TEA], created_at=day(1))
    hear_of_order(search, "b", [TEA, JAM, BUN], created_at=day(2), status="ready")
    hear_of_order(search, "c", [JAM, BUN], created_at=day(3), by="second")

    for filters, expected in [
        ({}, "cba"),
        ({"customer_id": id_of("first")}, "ba"),
        ({"store_id": "baker"}, "cb"),
        ({"store_id": "grocer"}, "cba"),
        ({"product_id": "tea"}, "ba"),
        ({"status": "ready"}, "b"),
        ({"created_from": day(2)}, "cb"),
        ({"created_to": "2026-01-01T23:00:00-01:00"}, "ba"),
        ({"min_total": 200}, "cb"),
        ({"max_total": 200}, "ca"),
        ({"max_total": 0}, ""),
        ({"q": "codec"}, "c"),
        ({"q": "SOREN"}, "ba"),
        ({"q": " the v"}, "ba"),
        ({"q": "%"}, "cb"),
        ({"store_id": "baker", "product_id": "tea", "created_from": day(2), "q": "jam"}, "b"),
    ]:
        assert found(staff, **filters) == expected, filters


def test_a_time_without_an_offset_is_refused_with_the_cause(staff):
    answer = staff.get("/search/orders", params={"created_from": "2026-01-01T00:00:00"})
    assert answer.status_code == 422
    assert "offset" in answer.json()["detail"]


def test_a_customer_finds_only_their_own_orders(search, staff):
    hear_of_order(search, "a", by="first")
    hear_of_order(search, "b", by="second")
    first = search.as_("first")
    assert found(first) == found(first, store_id="grocer") == "a"
    assert found(first, customer_id=id_of("second")) == found(first, q="CODEB") == ""
    statuses = [c.get("/search/orders/b").status_code for c in (search.as_(None), first, staff)]
    assert statuses == [401, 404, 200]


@pytest.mark.parametrize("filters", [{}, {"store_id": "grocer"}, {"product_id": "tea"}])
def test_pages_of_equally_old_orders_hold_still_while_new_ones_arrive(search, staff, filters):
    for id_ in "abcd":
        hear_of_order(search, id_, [TEA, JAM])
    first = staff.get("/search/orders", params=filters | {"limit": 2}).json()
    hear_of_order(search, "e", created_at=day(2))
    assert [order["id"] for order in first["items"]] == ["d", "c"]
    assert found(staff, cursor=first["next_cursor"], **filters) == "ba"


def test_names_are_filled_in_when_they_arrive_and_the_newest_stays(search, staff):
    def names():
        order = staff.get("/search/orders/a").json()
        assert staff.get("/search/orders").json()["items"] == [order]
        return order["customer_name"], order["items"][0]["store_name"]

    hear_of_order(search, "a")
    assert names() == (None, None)
    for name, version in ("New", 2), ("Old", 1):
        search.event("customers", "customer.changed", id=id_of("first"), name=name, version=version)
        search.event(
            "stores",
            "store.described",
            id="grocer",
            name=f"{name} shop",
            owner_id=None,
            version=version,
        )
    assert names() == ("New", "New shop")
    assert (found(staff, q="new"), found(staff, q="old")) == ("a", "")


def test_an_older_version_of_an_order_changes_nothing(search, staff):
    for status, version in ("approved", 2), ("ready", 3), ("pending", 1):
        hear_of_order(search, "a", status=status, version=version)
    assert found(staff, status="ready", product_id="tea") == "a"


@pytest.mark.parametrize("typed", ["k7m 2qx", "K7M", "m2q", "Ann"])
def test_the_counter_finds_a_collector_by_name_or_part_of_a_code_and_not_by_goods(
    search, staff, typed
):
    search.event("customers", "customer.registered", id=id_of("anna"), name="Anna", version=1)
    hear_of_order(search, "hers", by="anna", code="K7M2QX", status="ready")
    hear_of_order(search, "cans", [TEA | {"name": "Canned tomatoes"}], status="ready")

    found = staff.get("/search/orders", params={"q": typed, "match": "collector"}).json()

    assert [order["id"] for order in found["items"]] == ["hers"]
