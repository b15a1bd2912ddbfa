import csv
import io

import pytest

from mallbots_chassis.ids import id_of
from services.search.tests.test_search import BUN, JAM, TEA, found, hear_of_order


@pytest.fixture
def search(start_service):
    search = start_service("search")
    for store in ("grocer", "baker"):
        search.event(
            "stores", "store.created", id=store, name=store, owner_id=id_of(store), version=1
        )
    hear_of_order(search, "a", [TEA, JAM, BUN], status="rejected", reason_detail="Not enough Bun.")
    hear_of_order(search, "b", [BUN], by="grocer")
    return search


@pytest.fixture
def grocer(search):
    return search.as_("grocer", "merchant")


def exported(client, **filters):
    answer = client.get("/search/orders.csv", params=filters)
    assert answer.headers["Content-Type"] == "text/csv; charset=utf-8"
    return list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"), newline="")))


def test_a_merchant_sees_only_their_own_lines_and_totals(grocer):
    [order] = grocer.get("/search/orders").json()["items"]

    assert [item["product_id"] for item in order["items"]] == ["tea", "jam"]
    assert (order["total"], order["reason_detail"]) == (200, None)
    assert grocer.get("/search/orders/a").json() == order
    assert [(row["name"], row["total"]) for row in exported(grocer)] == [
        ("Thé vert", "200"),
        ("100% jam", "200"),
    ]


def test_no_filter_tells_a_merchant_about_the_rest_of_an_order(grocer):
    for own in ({"store_id": "grocer"}, {"product_id": "tea"}, {"q": "jam"}, {"max_total": 200}):
        assert found(grocer, **own) == "a", own
    for others in ({"store_id": "baker"}, {"product_id": "bun"}, {"q": "bun"}, {"min_total": 201}):
        assert found(grocer, **others) == "", others


def test_a_merchant_is_also_a_customer(grocer):
    assert found(grocer, customer_id="me") == "b"
    assert grocer.get("/search/orders/b").json()["total"] == 100


def test_lines_follow_the_stores_owner_and_the_role(search, grocer):
    assert search.as_("grocer").get("/search/orders/a").status_code == 404
    search.event(
        "stores",
        "store.owner-changed",
        id="baker",
        name="baker",
        owner_id=id_of("grocer"),
        version=2,
    )

    assert found(grocer, min_total=300) == "a"
    assert found(search.as_("baker", "merchant")) == ""
    assert search.as_("baker", "merchant").get("/search/orders/a").status_code == 404


def test_no_cell_of_an_export_can_become_a_formula(search):
    names = ["=1+1", "+1", "-1", "@SUM(A1)", "\tx", " =1", "a;=1", "a\n=1", "\uff1d1", 'a, "b" - c']
    hear_of_order(
        search,
        "c",
        [TEA | {"product_id": str(n), "name": name} for n, name in enumerate(names)],
        by="third",
    )

    assert [row["name"] for row in exported(search.as_("third"))] == [
        *("'=1+1", "'+1", "'-1", "'@SUM(A1)", "'\tx", "' =1", "a;'=1", "a\n'=1", "'\uff1d1"),
        'a, "b" - c',
    ]


def test_an_export_goes_on_past_a_page(search, grocer, monkeypatch):
    monkeypatch.setattr("mallbots_search.api._EXPORT_PAGE", 2)
    for id_ in "cdefg":
        hear_of_order(search, id_)

    assert "".join(row["order_id"] for row in exported(grocer, status="pending")) == "gfedc"


def test_an_erasure_takes_the_customers_dead_letters_with_it(search):
    def customer(id_, version, **data):
        return search.envelope(
            "mallbots.customers.events", f"mallbots.customer.changed.{version}", {"id": id_, **data}
        )

    search.receive(customer("one", "v2", name="Secret"), customer("other", "v2", name="Kept"))
    search.event("customers", "customer.erased", id="one", name=None, version=3)

    assert search.sql("SELECT key FROM parked_messages") == [{"key": "other"}]


def test_a_merchants_totals_add_up_the_published_amounts(search, grocer):
    def line(product, id_, amount, picked_amount):
        counts = {"unit_price": 100, "quantity": 2, "picked": 1}
        return product | counts | {"line_id": id_, "amount": amount, "picked_amount": picked_amount}

    items = [line(TEA, "1", 150, 75), line(JAM, "jam", 200, 100), line(BUN, "bun", 200, 100)]
    hear_of_order(search, "c", [TEA, JAM, BUN], items=items, total=550, picked_total=275)

    order = grocer.get("/search/orders/c").json()
    assert (order["total"], order["picked_total"]) == (350, 175)
    assert found(grocer, min_total=350, max_total=350) == "c"
    rows = exported(grocer, min_total=350)
    assert [(r["line_id"], r["amount"], r["picked_amount"]) for r in rows] == [
        ("1", "150", "75"),
        ("jam", "200", "100"),
    ]
