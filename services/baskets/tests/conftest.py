import pytest

from tests.support.shopping import basket_of, hear_of, hear_of_store


@pytest.fixture
def rig(start_service):
    rig = start_service("baskets", basket_ttl=3600)
    hear_of_store(rig)
    hear_of(rig, "tea")
    hear_of(rig, "jam", price=200)
    return rig


@pytest.fixture
def me(rig):
    return rig.as_("me")


@pytest.fixture
def basket(me):
    """The path of a basket that holds two of tea and one of jam."""
    return basket_of(me, tea=2, jam=1)
