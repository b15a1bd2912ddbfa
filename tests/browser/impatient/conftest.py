import pytest

from tests.browser.impatient.hurry import SEEDS, Erratic, Hurried
from tests.support.browser import PHONE
from tests.support.network import relaying


@pytest.fixture
def window():
    return {"viewport": PHONE}


@pytest.fixture(params=SEEDS)
def hurried(request, person):
    """hurried("staff", "/depot/…") is at that page, once for each seed."""
    with relaying(Erratic(request.param)) as network:

        def arrive(account, path):
            return Hurried(person(account, proxy=network.proxy), network, request.param, path)

        yield arrive
