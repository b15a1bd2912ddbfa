import pytest

from tests.contracts.consumer import Consumer


@pytest.fixture(scope="module")
def consumer(request):
    """test_depot.py writes the pacts of depot, afresh."""
    return Consumer(request.path.stem.removeprefix("test_"))
