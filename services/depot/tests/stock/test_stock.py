from fastapi import Response

from mallbots_chassis.ids import id_of
from mallbots_chassis.testing.servers import serving
from tests.support.rig import key

FIVE = {"on_hand": 5}


def adjust(client, delta):
    body = {"delta": delta, "reason": "recount"}
    return client.post("/stock/tea/adjustments", json=body, headers=key())


def test_a_product_is_not_counted_until_it_is_given_a_count(staff):
    assert staff.get("/stock/tea").status_code == 404
    refused = adjust(staff, 1)
    assert (refused.status_code, refused.json()["code"]) == (404, "not_found")
    assert "Count it first, with PUT /stock/tea" in refused.json()["detail"]
    staff.put("/stock/tea", json=FIVE)
    expected = {"product_id": "tea", "on_hand": 5, "reserved": 0, "available": 5, "version": 1}
    assert staff.get("/stock/tea").json() == expected | {"short": 0, "unit": "each"}


def test_a_count_never_falls_below_what_is_reserved(depot, staff, reserve):
    staff.put("/stock/tea", json=FIVE)
    reserve("order", tea=3)

    for answer in staff.put("/stock/tea", json={"on_hand": 2}), adjust(staff, -3):
        assert (answer.status_code, answer.json()["code"]) == (409, "below_reserved")
    assert adjust(staff, -2).json()["available"] == 0
    assert depot.sql("SELECT sum(delta) FROM stock_movements") == [{"sum": 3}]


def test_a_reservation_makes_an_earlier_etag_stale(staff, reserve):
    seen = {"If-Match": staff.put("/stock/tea", json=FIVE).headers["ETag"]}
    reserve("order", tea=1)
    assert staff.put("/stock/tea", json={"on_hand": 9}, headers=seen).status_code == 412


def test_an_adjustment_needs_a_key_and_stays_within_the_limit(staff):
    staff.put("/stock/tea", json={"on_hand": 1_000_000_000})
    assert (
        staff.post("/stock/tea/adjustments", json={"delta": -1, "reason": "x"}).status_code == 400
    )
    assert adjust(staff, 1).status_code == 422


def test_a_merchant_manages_the_stock_of_the_stores_they_own_now(depot):
    owner, rival = depot.as_("owner", "merchant"), depot.as_("rival", "merchant")
    assert owner.put("/stock/tea", json=FIVE).status_code == 200
    assert depot.as_("owner").get("/stock/tea").status_code == 403
    assert rival.put("/stock/tea", json=FIVE).status_code == 404
    assert adjust(rival, 1).status_code == 404

    depot.event("stores", "store.owner-changed", id="grocer", owner_id=id_of("rival"), version=3)
    depot.event("stores", "store.described", id="grocer", owner_id=id_of("owner"), version=2)
    assert [caller.get("/stock/tea").status_code for caller in (owner, rival)] == [404, 200]


def test_many_products_are_read_at_once_without_those_that_are_not_counted(depot, staff):
    staff.put("/stock/tea", json=FIVE)

    found = depot.as_("owner", "merchant").get("/stock?product_id=jam&product_id=tea&product_id=x")

    assert found.json()["items"] == [staff.get("/stock/tea").json()]


def test_one_product_of_another_store_has_the_whole_read_refused(depot, staff):
    depot.event("stores", "store.created", id="baker", owner_id=id_of("rival"), version=1)
    depot.event("stores", "product.added", id="bun", store_id="baker", version=1)
    for product_id in "tea", "bun", "jam":
        staff.put(f"/stock/{product_id}", json=FIVE)
    callers = staff, depot.as_("owner", "merchant"), depot.as_("customer")

    path = "/stock?product_id=tea&product_id=bun&product_id=jam"
    assert [caller.get(path).status_code for caller in callers] == [200, 404, 403]


def test_stores_is_asked_whose_an_unheard_of_product_is(start_service):
    stores = start_service("stores")
    admin = stores.as_("admin", "admin")
    store = admin.post("/stores", json={"name": "Baker", "location": "B1", "owner": "owner"}).json()
    bun = admin.post(
        f"/stores/{store['id']}/products", json={"sku": "B", "name": "Bun", "price": 1}
    )

    with serving(stores.service) as url:
        depot = start_service("depot", stores_url=url)
        for subject, role, product_id, status in [
            ("owner", "merchant", bun.json()["id"], 200),
            ("rival", "merchant", bun.json()["id"], 404),
            ("staff", "staff", bun.json()["id"], 200),
            ("staff", "staff", "absent", 404),
        ]:
            answer = depot.as_(subject, role).put(f"/stock/{product_id}", json=FIVE)
            assert answer.status_code == status, (subject, product_id)


def test_five_failures_open_the_breaker_and_known_products_are_still_counted(start_service):
    calls = []

    async def failing(scope, receive, send):
        calls.append(scope["path"])
        await Response(status_code=502)(scope, receive, send)

    with serving(failing) as url:
        depot = start_service("depot", stores_url=url)
        depot.event("stores", "product.added", id="tea", store_id="grocer", version=1)
        staff = depot.as_("staff", "staff")
        assert [staff.put("/stock/new", json=FIVE).status_code for _ in range(6)] == [503] * 6
        assert staff.put("/stock/tea", json=FIVE).status_code == 200
    assert len(calls) == 5
