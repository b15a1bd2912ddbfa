from functools import cache

import pytest

from tests.contracts.consumer import Consumer

_afresh = cache(Consumer)


@pytest.fixture(scope="module")
def consumer(request):
    """Between them, test_cli.py and test_cli_*.py write the pacts of cli, afresh."""
    return _afresh(request.path.stem.split("_")[1])
