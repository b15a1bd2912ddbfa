"""A mall in forints, whose prices release 0.1.0 stored as whole forints."""

import pytest
from alembic import command
from prometheus_client import generate_latest
from structlog.testing import capture_logs

from mallbots_chassis.ids import new_id
from mallbots_chassis.schema import alembic_config, upgrade
from mallbots_chassis.settings import DatabaseSettings
from mallbots_cli.client import Client, wait_for
from mallbots_cli.failure import Failure
from mallbots_cli.operator import prices
from mallbots_stores import old_prices
from mallbots_stores.domain import ProductAdded
from mallbots_stores.publishing import (
    append_to_product,
    start_product,
)
from mallbots_stores.tables import PRODUCTS
from tests.support.mall import answer, at_once

WARNING = "prices from release 0.1.0 may be far too low"


@pytest.fixture
def stores(start_service):
    return start_service("stores", currency="HUF")


def add_as_before(stores, store, price, currency="HUF"):
    """What release 0.1.0 writes, before the upgrade or during it."""
    id_ = new_id()
    added = ProductAdded(id_, store.removeprefix("/stores/"), id_, "Tea", None, price, currency)
    return stores.service.database.run(lambda tx: start_product(tx, added)).id


@pytest.fixture
def tea(stores, store):
    return add_as_before(stores, store, 5000)


@pytest.fixture
def correct_prices(stores, capsys):
    """The command, against this service. It gives what was printed."""
    with Client("http://127.0.0.1", "replaced") as api:
        api._http.close()
        api._http = stores.as_("admin", "admin")

        def run(store=None, keep=False, dry_run=False):
            capsys.readouterr()
            prices.decide_old_prices(api, store, keep=keep, dry_run=dry_run)
            return capsys.readouterr().out

        yield run


def price_of(admin, product):
    return answer(admin.get(f"/products/{product}"))["price"]


def waiting(stores):
    [gauge] = stores.service.database.run(lambda tx: list(old_prices.gauges(tx)))
    return gauge.samples[0].value


def test_an_old_price_is_corrected_once_and_every_copy_is_told(stores, admin, tea, correct_prices):
    stores.sent()
    assert "Tea: HUF50.00 becomes HUF5,000.00" in correct_prices(dry_run=True)
    assert (price_of(admin, tea), waiting(stores), stores.sent()) == (5000, 1, [])

    assert "Prices: 1 corrected" in correct_prices()
    assert "No price from release 0.1.0 is waiting" in correct_prices()

    [event] = stores.sent()
    assert (event.type, event.data["price"]) == ("mallbots.product.repriced.v1", 500_000)
    assert (price_of(admin, tea), waiting(stores)) == (500_000, 0)


def test_corrections_at_once_correct_once(admin, tea):
    def correct(_):
        return answer(admin.post("/ops/stores/old-prices/correct", json={"ids": [tea]}))

    outcomes = sorted(each["outcomes"][tea] for each in at_once(correct, range(4)))

    assert outcomes == ["corrected", "not_old", "not_old", "not_old"]
    assert price_of(admin, tea) == 500_000


def test_more_than_a_page_is_corrected(stores, store, correct_prices):
    for _ in range(201):
        add_as_before(stores, store, 7)

    assert "Prices: 201 corrected" in correct_prices()
    assert stores.sql("SELECT DISTINCT price FROM products") == [{"price": 700}]


def test_kept_prices_are_never_corrected_and_each_store_can_differ(
    stores, admin, store, tea, correct_prices
):
    other = answer(admin.post("/stores", json={"name": "Bots", "location": "B"}), 201)["id"]
    right = add_as_before(stores, other, 123_400)

    assert "Prices: 1 kept" in correct_prices(store=other, keep=True)
    correct_prices()

    assert (price_of(admin, right), price_of(admin, tea)) == (123_400, 500_000)


def test_a_price_set_after_the_upgrade_is_left_alone(stores, admin, store, correct_prices):
    patched, imported, repeated = (add_as_before(stores, store, 5000) for _ in range(3))
    admin.post(f"{store}/products", json={"sku": "new", "name": "New", "price": 100})
    admin.patch(f"/products/{patched}", json={"price": 200})
    file = f'sku,name,price\n{imported},Tea,"1,200"\n{repeated},Tea,50\nfiled,Tea,3.50'
    answer(admin.post(f"{store}/products/import", content=file))

    assert "No price" in correct_prices()
    stored = stores.sql("SELECT price FROM products ORDER BY price")
    assert [row["price"] for row in stored] == [100, 200, 350, 5000, 120_000]


def test_a_form_that_sends_the_old_price_back_does_not_vouch_for_it(admin, tea, correct_prices):
    admin.patch(f"/products/{tea}", json={"name": "Chai", "price": 5000})

    correct_prices()

    assert price_of(admin, tea) == 500_000


def test_a_price_that_an_old_pod_sets_after_the_correction_is_old_too(stores, tea, correct_prices):
    def reprice_as_before(tx):
        product = PRODUCTS.lock(tx, tea)
        append_to_product(tx, product, product.change(price=6000))

    correct_prices()
    stores.service.database.run(reprice_as_before)

    assert "HUF60.00 becomes HUF6,000.00" in correct_prices()


def test_only_prices_that_could_be_wrong_are_old(stores, admin, store, tea):
    add_as_before(stores, store, 5000, "JPY")
    add_as_before(stores, store, 0)
    admin.delete(f"/products/{tea}")

    assert waiting(stores) == 0


def test_a_price_too_high_to_correct_fails_the_command_and_goes_on_waiting(
    stores, admin, store, tea, correct_prices
):
    piano = add_as_before(stores, store, 1_000_000)

    with pytest.raises(Failure, match="1 would be higher than a price may be"):
        correct_prices()

    assert (price_of(admin, tea), price_of(admin, piano)) == (500_000, 1_000_000)
    assert waiting(stores) == 1


def test_a_merchant_sees_only_their_own_and_decides_nothing(owner, rival, store, tea):
    assert [old["id"] for old in answer(owner.get(f"{store}/old-prices"))["items"]] == [tea]
    assert rival.get(f"{store}/old-prices").status_code == 404
    assert owner.get("/ops/stores/old-prices").status_code == 403
    for action in ("correct", "keep"):
        assert (
            owner.post(f"/ops/stores/old-prices/{action}", json={"ids": [tea]}).status_code == 403
        )


def test_the_migration_and_the_start_both_warn(databases, start_service):
    settings = DatabaseSettings(database_url=(url := databases.empty()))
    with alembic_config("mallbots_stores", settings) as config:
        command.upgrade(config, "chassis_0001")
        command.upgrade(config, "stores_0001")
        config.attributes["connection"].exec_driver_sql(
            "INSERT INTO products VALUES ('tea', 'store', 't', 'Tea', NULL, 5000, 'HUF', false, 1)"
        )
    stores = start_service("stores", currency="HUF", database_url=url)

    with capture_logs() as logs:

        def warnings():
            return [line["products"] for line in logs if line["event"] == WARNING]

        upgrade("mallbots_stores", settings)
        assert warnings() == [1]
        with stores.as_(None):  # Entering a test client starts the service.
            wait_for("the second warning", lambda: warnings() == [1, 1] or None, 30)
        assert "mallbots_old_prices 1.0" in generate_latest(stores.service.metrics).decode()
