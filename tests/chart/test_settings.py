"""Settings that several containers must agree on."""

import pytest

from tests.chart.rendering import helm, pods, settings_of
from tests.support.chart import render

MINIMUM = {"settings": {"MINIMUM_CHARGE": 80}}


@pytest.mark.parametrize("values", [MINIMUM, {"services": {"payments": MINIMUM}}])
def test_those_who_take_orders_know_the_minimum_charge_of_payments(values):
    resources = render(helm(), values)

    for name in "payments", "ordering", "baskets":
        assert settings_of(resources, name)["MINIMUM_CHARGE"] == "80"


def test_a_migration_is_given_the_currency_of_its_service():
    resources = render(helm(), {"settings": {"CURRENCY": "EUR"}})

    [migration] = dict(pods(resources))["ledger"]["initContainers"]
    assert {"name": "MALLBOTS_CURRENCY", "value": "EUR"} in migration["env"]
