"""What becomes of the rows that releases 0.1.0 and 0.2.0 stored."""

import json

import pytest
from pydantic_core import to_jsonable_python

from mallbots_chassis.ids import id_of
from mallbots_search.domain import Line, Substitute, Terms
from tests.support.released_schemas import ReleasedSchema

RELEASES = {"0.1.0": ("chassis_0001", "search_0001"), "0.2.0": ("chassis_0005", "search_0004")}
# Each revision of a line, as release 0.2.0 writes it. Release 0.1.0 writes only the first.
STORED_LINES = """[
  {"product_id": "tea", "store_id": "grocer", "name": "Tea", "unit_price": 300, "quantity": 2,
   "picked": 1},
  {"line_id": "2", "product_id": "tea", "store_id": "grocer", "product_name": "Tea",
   "unit_price": 300, "quantity": 2, "amount": 600, "picked": null, "picked_amount": null,
   "revision": 2},
  {"line_id": "3", "product_id": "cheese", "store_id": "grocer", "product_name": "Cheese",
   "unit_price": 2000, "quantity": 250, "amount": 500, "picked": 100, "picked_amount": 450,
   "unit": "kg", "note": "Thin slices", "revision": 3, "substitute":
   {"product_id": "brie", "name": "Brie", "unit_price": 2500, "quantity": 100, "amount": 250}}
]"""
KG, BRIE = Terms("kg", "Thin slices"), Substitute("brie", "Brie", 2500, 100, 250)
LINES = [
    Line("tea", "tea", "grocer", "Tea", 300, 2, 600, 1, 300),
    Line("2", "tea", "grocer", "Tea", 300, 2, 600, None, None),
    Line("3", "cheese", "grocer", "Cheese", 2000, 250, 500, 100, 450, KG, BRIE),
]


@pytest.fixture
def released(databases):
    """A release's database, with one order of these lines."""

    def make(release, lines):
        database = ReleasedSchema(databases, "search", *RELEASES[release])
        database.sql(
            """
            INSERT INTO orders
                (id, code, customer_id, status, items, total, currency, created_at, version)
            VALUES ('order', 'K7M2QX', 'ada', 'ready', %s, 1700, 'USD', now(), 3)
            """,
            json.dumps(json.loads(STORED_LINES)[:lines]),
        )
        for table, value in ("orders_by_store", "grocer"), ("orders_by_product", "tea"):
            database.sql(f"INSERT INTO {table} SELECT %s, created_at, id FROM orders", value)
        return database

    return make


@pytest.mark.parametrize(("release", "lines"), [("0.1.0", 1), ("0.2.0", 3)])
def test_every_line_is_stored_as_todays_code_would_store_it(released, release, lines):
    database = released(release, lines)

    database.migrate()

    assert database.sql("SELECT items FROM orders") == [(to_jsonable_python(LINES[:lines]),)]


@pytest.mark.parametrize("release", RELEASES)
def test_a_name_that_the_first_release_folded_is_found_by_its_words(
    released, start_service, release
):
    database = released(release, 1)
    database.sql("INSERT INTO customers VALUES ('ada', 'Ada', %s, 1)", "ada o\u2019dell")
    database.sql("INSERT INTO product_names VALUES ('name', 'tea', 'red œufs')")

    database.migrate()

    staff = start_service("search", database_url=database.url).as_("clerk", "staff")
    for typed, orders in {"O'Dell Ada": 1, "odell": 1, "oeufs RED": 1, "red odell": 0}.items():
        found = staff.get("/search/orders", params={"q": typed})
        assert len(found.json()["items"]) == orders, typed


@pytest.mark.parametrize(("members_version", "status"), [(2, 200), (1, 404)])
def test_members_count_afterwards_only_if_they_were_up_to_date(
    released, start_service, members_version, status
):
    database, members = released("0.2.0", 1), json.dumps({id_of("cy"): "clerk"})
    store = "INSERT INTO stores VALUES ('grocer', 'Grocer', NULL, 2, %s, %s)"
    database.sql(store, members, members_version)

    database.migrate()

    search = start_service("search", database_url=database.url)
    assert search.as_("cy").get("/search/orders/order").status_code == status
