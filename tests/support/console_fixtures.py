"""People at the console of the shared stack, and a store for them."""

from contextlib import ExitStack

import httpx
import pytest

from tests.support.browser import Person, chromium
from tests.support.mall import answer, unique
from tests.support.network import Network, relaying


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def window():
    """A test may override this, to give every window a size."""
    return {}


@pytest.fixture
def network():
    """For `person("staff", proxy=network.proxy)`."""
    with relaying(Network()) as network:
        yield network


@pytest.fixture
def api_as(stack):
    """api_as("customer") is that account's client of the API."""
    with ExitStack() as clients:

        def client(account):
            token = {"Authorization": f"Bearer {stack.token(account)}"}
            options = {"headers": token, "timeout": 30, "trust_env": False}
            return clients.enter_context(httpx.Client(base_url=f"{stack.url}/api/v1", **options))

        yield client


@pytest.fixture
def person(browser, stack, window, api_as):
    """person("staff") signs in. No page may have a script error, or load from elsewhere."""
    people, accounts = [], set()
    with ExitStack() as windows:

        def arrive(account, **options):
            context = browser.new_context(base_url=stack.url, **window | options)
            people.append(Person(windows.enter_context(context), stack.url))
            accounts.update([account] if account else [])
            return people[-1].sign_in(account) if account else people[-1]

        yield arrive
    # A basket would follow its customer into the next test.
    for api in map(api_as, accounts):
        if (basket := api.get("/baskets/current")).is_success:
            api.delete(f"/baskets/{basket.json()['id']}").raise_for_status()
    assert [fault for each in people for fault in each.faults] == []


@pytest.fixture
def store(mall):
    body = {"name": unique("Shop"), "location": "Level 1", "owner": "merchant"}
    return answer(mall.admin.post("/stores", body), 201)["id"]


@pytest.fixture
def sell(mall, store):
    def add(name, on_hand=10, **fields):
        body = {"sku": unique("sku"), "name": name, "price": 450} | fields
        product = answer(mall.admin.post(f"/stores/{store}/products", body), 201)["id"]
        answer(mall.admin.send("PUT", f"/stock/{product}", {"on_hand": on_hand}))
        return product

    return add
