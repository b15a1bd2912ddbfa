import pytest


@pytest.fixture
def stores(start_service):
    return start_service("stores", currency="GBP")


@pytest.fixture
def admin(stores):
    return stores.as_("admin", "admin")


@pytest.fixture
def owner(stores):
    return stores.as_("owner", "merchant")


@pytest.fixture
def rival(stores):
    return stores.as_("rival", "merchant")


@pytest.fixture
def store(admin):
    """The path of a store that is `owner`'s."""
    created = admin.post("/stores", json={"name": "Grocer", "location": "A1", "owner": "owner"})
    assert created.status_code == 201
    return created.headers["Location"].removeprefix("/api/v1")
