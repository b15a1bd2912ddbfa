from functools import cache

import pytest

from tests.contracts.consumer import Consumer

_afresh = cache(Consumer)


@pytest.fixture(scope="module")
def consumer(request):
    """Between them, test_depot.py and test_depot_*.py write the pacts of depot, afresh."""
    return _afresh(request.path.stem.split("_")[1])


@pytest.fixture
def consumer_named():
    return _afresh
