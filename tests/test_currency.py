"""A database keeps its currency, so that no setting can turn USD 100 into EUR 100."""

import os
import subprocess
import sys

import psycopg
import pytest
import sqlalchemy as sa
from alembic import command

from mallbots_chassis.schema import alembic_config, migrating
from mallbots_chassis.settings import DatabaseSettings
from mallbots_chassis.storage.errors import DatabaseDown
from mallbots_mall.recorded_currency import settle
from tests.support.waiting import eventually

GBP_NOT_EUR = "is in GBP, but MALLBOTS_CURRENCY is EUR"
PRODUCT = """
    INSERT INTO products (id, store_id, name, price, currency, removed, version)
    VALUES ('{0}', 'grocer', 'Tea', 300, '{0}', false, 1)
"""
ORDER = """
    INSERT INTO order_streams (id) VALUES ('{0}');
    INSERT INTO order_events (stream_id, version, type, revision, data, recorded_at)
    VALUES ('{0}', 1, 'created', 1, '{{"currency": "{0}"}}', now())
"""


def migrate(url, currency=None):
    with migrating("mallbots_ordering", DatabaseSettings(database_url=url)) as migration:
        settle(migration, currency)


def sql(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def recorded(url):
    return [code for (code,) in sql(url, "SELECT value FROM recorded_settings")]


@pytest.fixture
def released(databases):
    """Ordering's database as release 0.2.0 had it, with these rows in it."""

    def make(*statements):
        url = databases.empty()
        with alembic_config("mallbots_ordering", DatabaseSettings(database_url=url)) as config:
            for revision in "chassis_0005", "ordering_0002":
                command.upgrade(config, revision)
        for statement in statements:
            sql(url, statement)
        return url

    return make


@pytest.mark.parametrize("name", ["migrate", "serve"])
def test_a_command_with_another_currency_ends_with_a_sentence_that_names_both(
    databases, issuer, nowhere, name
):
    url = databases.empty()
    migrate(url, "GBP")
    settings = {"DATABASE_URL": url, "CURRENCY": "EUR", "PORT": "0", "KAFKA_BOOTSTRAP": nowhere}
    settings |= {"OIDC_ISSUER": issuer.url, "STORES_URL": f"http://{nowhere}"}

    run = subprocess.run(
        [sys.executable, "-m", "mallbots_cli", name, "ordering"],
        env=os.environ | {f"MALLBOTS_{setting}": value for setting, value in settings.items()},
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )

    assert (run.returncode, recorded(url)) == (1, ["GBP"])
    assert GBP_NOT_EUR in run.stderr
    assert "Traceback" not in run.stderr


@pytest.mark.parametrize("row", [PRODUCT, ORDER], ids=["in a column", "in an event"])
def test_a_released_database_gets_the_currency_of_its_data(released, row):
    url = released(row.format("GBP"))

    with pytest.raises(DatabaseDown, match=GBP_NOT_EUR):
        migrate(url, "EUR")
    assert ("chassis_0005",) in sql(url, "SELECT * FROM alembic_revisions")

    migrate(url)
    assert recorded(url) == ["GBP"]


def test_data_in_two_currencies_opens_under_either_and_under_no_third(released):
    url = released(PRODUCT.format("GBP"), PRODUCT.format("USD"))

    with pytest.raises(DatabaseDown, match="is in GBP and USD, but MALLBOTS_CURRENCY is EUR"):
        migrate(url, "EUR")
    migrate(url, "GBP")

    with pytest.raises(DatabaseDown, match="is in GBP, but MALLBOTS_CURRENCY is USD"):
        migrate(url, "USD")


def test_a_wrong_setting_at_the_upgrade_can_be_corrected_where_the_data_names_no_currency(released):
    url = released()
    migrate(url, "EUR")

    migrate(url, "GBP")

    assert recorded(url) == ["GBP"]
    sql(url, PRODUCT.format("GBP"))
    with pytest.raises(DatabaseDown, match=GBP_NOT_EUR):
        migrate(url, "EUR")


def test_a_service_records_its_currency_if_the_migration_was_not_told(databases, start_service):
    url = databases.migrated("ordering")
    assert recorded(url) == []

    start_service("ordering", database_url=url, currency="GBP").service.check_before_serving()

    assert recorded(url) == ["GBP"]


def test_a_service_that_started_in_an_outage_does_no_work_in_another_currency(
    databases, start_service
):
    url = databases.empty()
    migrate(url, "GBP")
    allow = f"ALTER DATABASE {sa.make_url(url).database} ALLOW_CONNECTIONS "
    databases.execute(allow + "false")
    rig = start_service("ordering", database_url=url, currency="EUR")
    rig.service.check_before_serving()
    databases.execute(allow + "true")
    store = {
        "id": "grocer",
        "name": "Grocer",
        "location": "A1",
        "participating": True,
        "version": 1,
    }

    for path in "http://service/readyz", "/orders/any":
        answer = rig.as_("me").get(path)
        assert (answer.status_code, GBP_NOT_EUR in answer.json()["detail"]) == (503, True)
    with pytest.raises(DatabaseDown, match=GBP_NOT_EUR):
        rig.receive(rig.envelope("mallbots.stores.events", "mallbots.store.created.v1", store))
    assert sql(url, "SELECT id FROM inbox UNION SELECT id FROM parked_messages") == []


def test_a_service_waits_for_the_migration_that_records_the_currency(released, start_service):
    url = released()
    rig = start_service("ordering", database_url=url)
    rig.service.check_before_serving("mallbots_ordering")
    me = rig.as_("me")

    assert "mallbots migrate" in me.get("/orders/any").json()["detail"]
    migrate(url, "USD")
    eventually(lambda: me.get("/orders/any").status_code == 404)
