"""What becomes of the products that releases 0.1.0 and 0.2.0 stored."""

import pytest

from mallbots_chassis.storage.errors import UnfitDatabase
from tests.support.released_schemas import ReleasedSchema

RELEASES = {"0.1.0": ("chassis_0001", "stores_0001"), "0.2.0": ("chassis_0005", "stores_0006")}
COLUMNS = "SELECT table_name, column_name FROM information_schema.columns ORDER BY 1, 2"


@pytest.fixture(params=RELEASES)
def database(request, databases):
    return ReleasedSchema(databases, "stores", *RELEASES[request.param])


@pytest.fixture
def of_0_2_0(databases):
    return ReleasedSchema(databases, "stores", *RELEASES["0.2.0"])


def add(database, id_, price=5000, currency="HUF", removed=False):
    """As release 0.1.0 does, which knows none of the later columns."""
    insert = "INSERT INTO products VALUES (%s, 'store', %s, 'Crème brûlée', NULL, %s, %s, %s, 1)"
    database.sql(insert, id_, id_, price, currency, removed)


def test_a_price_that_may_be_in_whole_units_stops_the_migration_and_nothing_changes(database):
    add(database, "tea")
    before = database.sql(COLUMNS), database.sql("SELECT * FROM products")

    with pytest.raises(UnfitDatabase, match=r"1 of the prices.*0\.2\.0.*correct-prices.*--keep"):
        database.migrate()

    assert (database.sql(COLUMNS), database.sql("SELECT * FROM products")) == before


def test_prices_that_cannot_be_wrong_stop_nothing(database):
    add(database, "yen", currency="JPY")
    add(database, "pounds", currency="GBP")
    add(database, "free", price=0)
    add(database, "removed", removed=True)

    database.migrate()

    assert database.sql("SELECT price FROM products ORDER BY id") == [(0,), *[(5000,)] * 3]


def test_a_price_that_has_been_decided_about_stays_as_it_is(of_0_2_0):
    add(of_0_2_0, "tea")
    of_0_2_0.sql("INSERT INTO trusted_prices VALUES ('tea', 5000, 'HUF', 1)")

    of_0_2_0.migrate()

    assert of_0_2_0.sql("SELECT price, to_regclass('trusted_prices') FROM products") == [
        (5000, None)
    ]


def test_a_decision_about_an_earlier_price_does_not_count(of_0_2_0):
    add(of_0_2_0, "tea", price=6000)
    of_0_2_0.sql("INSERT INTO trusted_prices VALUES ('tea', 5000, 'HUF', 1)")

    with pytest.raises(UnfitDatabase):
        of_0_2_0.migrate()


def test_every_product_is_found_by_its_words_at_once(database, start_service):
    database.sql("""
        INSERT INTO products
        SELECT n, 'store', n, 'Crème brûlée', 'For Zoë', 1, 'GBP', false, 1
        FROM generate_series(1, 150) n
    """)

    database.migrate()

    stores = start_service("stores", currency="GBP", database_url=database.url)
    found = stores.as_(None).get("/products", params={"q": "zoe creme", "limit": 200})
    assert len(found.json()["items"]) == 150


def test_a_product_that_was_renamed_after_it_was_indexed_is_indexed_again(of_0_2_0):
    add(of_0_2_0, "tea", currency="GBP")
    of_0_2_0.sql("""
        UPDATE products SET words = 'tea', name_words = ' tea ', indexed_version = 1, version = 2,
            options = '[["Size", "Large"]]', category = 'Puddings'
    """)

    of_0_2_0.migrate()

    assert of_0_2_0.sql("SELECT name_words, words FROM products") == [
        (" creme brulee large ", "creme brulee large tea puddings")
    ]
