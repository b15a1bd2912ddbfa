import pytest

from tests.support.browser import SMALLEST_PHONE
from tests.support.shopper import Shopper


@pytest.fixture
def window():
    return {"viewport": SMALLEST_PHONE}


@pytest.fixture
def shopper(api_as, mall):
    return Shopper(api_as("customer"), mall)


@pytest.fixture
def loaf(shopper, sell):
    """One is in the basket, at $4.50, and ten are in stock."""
    shopper.put(loaf := sell("Loaf"), 1)
    return loaf


@pytest.fixture
def customer(person, shopper, network):
    return person("customer", proxy=network.proxy)


@pytest.fixture
def scriptless(person, shopper):
    return person("customer", java_script_enabled=False)
