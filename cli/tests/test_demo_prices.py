from iso4217 import Currency

from mallbots_cli.development.demo import prices
from mallbots_mall.currencies import minimum_in


def smallest_order(**settings):
    """The third story orders two loaves."""
    loaf, _ = prices({f"MALLBOTS_{name.upper()}": value for name, value in settings.items()})
    return 2 * loaf


def test_the_demo_orders_at_least_the_minimum_in_every_currency():
    codes = {currency.code for currency in Currency}

    assert "HUF" in codes
    assert {code for code in codes if smallest_order(currency=code) < minimum_in(code)} == set()


def test_the_demo_orders_at_least_a_minimum_that_is_set():
    assert smallest_order(currency="USD") == 900
    assert smallest_order(currency="USD", minimum_charge="5000") == 5400
    assert smallest_order(currency="USD", minimum_charge="100", least_order="1000") == 1800
