"""The console in Chromium, and the API, against real Keycloak with the realm file that we ship.

The services run on Postgres, with the test in the place of Kafka.
"""

import json
from contextlib import ExitStack

import httpx
import pytest
from fastapi import Request
from playwright.sync_api import expect

from mallbots_chassis.testing.servers import serving
from mallbots_console.app import create_app
from mallbots_console.cookies import Cookies
from tests.counterparts.keycloak import PASSWORD, Realm
from tests.support.browser import Person, chromium
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

PEOPLE = {"ann": ["merchant"], "bob": ["merchant"], "cat": [], "dan": ["staff"]}
SERVICES = ("stores", "depot", "customers", "ordering")


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def realm(keycloak):
    return Realm(keycloak, PEOPLE)


class Mall:
    """Set up as docs/signing-in.md says."""

    def __init__(self, realm, browser, start_service, monkeypatch, until_the_end):
        self._browser, self._keep, self._patch = browser, until_the_end.enter_context, monkeypatch
        self._realm = realm
        oidc = {"oidc_issuer": realm.url, "oidc_roles_claim": "realm_access.roles"}
        self.rigs = {name: start_service(name, **oidc) for name in SERVICES}
        self.urls = {name: self._keep(serving(rig.service)) for name, rig in self.rigs.items()}
        self.start_console(**oidc, service_urls=json.dumps(self.urls), session_secret="s" * 32)

    def start_console(self, **settings):
        for name, value in settings.items():
            self._patch.setenv(f"MALLBOTS_{name.upper()}", value)
        self._console = create_app()
        self.url = self._keep(serving(self._console))
        self._realm.change_console(rootUrl=self.url)

    def window(self):
        return self._keep(self._browser.new_context(base_url=self.url))

    def person(self, name, path="/account"):
        person = Person(self.window(), self.url)
        person.open(path)
        return log_in(person, name)

    def token_of(self, person):
        sent = "; ".join(f"{c['name']}={c['value']}" for c in person.page.context.cookies(self.url))
        headers = [(b"host", b"console"), (b"cookie", sent.encode())]
        request = Request({"type": "http", "path": "/", "headers": headers})
        return Cookies(request, self._console.state.settings).get("access")

    def call(self, token, service, request, body=None):
        method, path = request.split()
        url, headers = f"{self.urls[service]}/api/v1{path}", {"Authorization": f"Bearer {token}"}
        return httpx.request(method, url, json=body, headers=headers, timeout=60, trust_env=False)

    def tell_depot(self):
        depot = self.rigs["depot"]
        for sent in self.rigs["stores"].sent():
            depot.handle(depot.envelope(sent.topic, sent.type, sent.data))


@pytest.fixture
def mall(realm, browser, start_service, monkeypatch):
    with ExitStack() as until_the_end:
        yield Mall(realm, browser, start_service, monkeypatch, until_the_end)


def log_in(person, name):
    person.page.locator("#username").fill(name)
    person.page.locator("#password").fill(PASSWORD)
    person.page.locator("#kc-login").click()
    return is_signed_in(person, name)


def is_signed_in(person, name):
    expect(person.page.locator(".who a")).to_have_text(name)
    return person


def test_each_of_two_merchants_runs_only_their_own_store(mall, realm):
    def open_store(name, owner):
        body = {"name": name, "location": "Level 1", "owner": realm.id_of(owner)}
        made = mall.call(realm.operators_token(), "stores", "POST /stores", body)
        return made.raise_for_status().json()["id"]

    bakery, _ = open_store("Bakery", "ann"), open_store("Florist", "bob")
    ann, bob = mall.person("ann", "/merchant"), mall.person("bob", "/merchant")
    for merchant, own, other in ((ann, "Bakery", "Florist"), (bob, "Florist", "Bakery")):
        merchant.sees(own)
        expect(merchant.page.locator("main")).not_to_contain_text(other)

    anns, bobs = mall.token_of(ann), mall.token_of(bob)
    loaf, adding = {"sku": "loaf", "name": "Loaf", "price": 300}, f"POST /stores/{bakery}/products"
    assert mall.call(bobs, "stores", adding, loaf).status_code == 404
    product = mall.call(anns, "stores", adding, loaf).raise_for_status().json()["id"]
    mall.tell_depot()
    assert mall.call(bobs, "depot", f"PUT /stock/{product}", {"on_hand": 0}).status_code == 404
    assert mall.call(anns, "depot", f"PUT /stock/{product}", {"on_hand": 7}).is_success

    assert bob.open(f"/merchant/stores/{bakery}").status == 404
    ann.open(f"/merchant/stores/{bakery}")
    ann.fill("Name · loaf", "Rye loaf")
    ann.button("Save").click()
    eventually(lambda: "Rye loaf" in mall.call(bobs, "stores", f"GET /products/{product}").text)


def test_the_realms_roles_open_pages_and_routes(mall):
    customer, staff = mall.person("cat"), mall.person("dan")

    assert [each.open("/depot").status for each in (customer, staff)] == [403, 200]
    assert staff.open("/ops").status == 403
    lists = [mall.call(mall.token_of(e), "depot", "GET /shopping-lists") for e in (customer, staff)]
    assert [answer.status_code for answer in lists] == [403, 200]


def test_a_newcomer_registers_and_has_no_role(mall):
    eve = Person(mall.window(), mall.url)
    eve.open("/account")
    eve.follow("Register")
    details = {"username": "eve", "email": "eve@example.com", "firstName": "Eve", "lastName": "E"}
    for field, text in (details | {"password": PASSWORD, "password-confirm": PASSWORD}).items():
        eve.page.locator(f"#{field}").fill(text)
    eve.button("Register").click()

    for page in "/ops", "/depot", "/counter":
        assert is_signed_in(eve, "eve").open(page).status == 403
    expect(eve.page.get_by_role("link", name="Merchant")).to_have_count(0)


def test_without_the_audience_mapper_the_page_names_the_missing_claim(mall, realm):
    client = realm.client("mallbots-console")
    [mapper] = client["protocolMappers"]
    realm.admin("DELETE", f"/clients/{client['id']}/protocol-mappers/models/{mapper['id']}")

    mall.person("cat").sees('missing the "aud" claim')


def test_two_tabs_sign_in_at_once(mall):
    window = mall.window()
    first, second = Person(window, mall.url), Person(window, mall.url)
    first.open("/account")
    second.open("/merchant")
    expect(second.page.locator("#username")).to_be_visible()

    log_in(first, "ann")
    # Keycloak's page notices the other tab's sign-in, and goes on by itself.
    second.page.bring_to_front()
    is_signed_in(second, "ann")
    paths = [tab.page.url.removeprefix(mall.url) for tab in (first, second)]
    assert paths == ["/account", "/merchant"]


@pytest.mark.parametrize("confidential", [False, True])
def test_after_signing_out_at_a_shared_counter_the_next_person_needs_a_password(
    mall, realm, confidential
):
    if confidential:
        secret = f"{PASSWORD} +%:/"
        realm.change_console(publicClient=False, secret=secret)
        mall.start_console(oidc_client_secret=secret)
    counter, sessions = mall.person("dan"), f"/users/{realm.id_of('dan')}/sessions"
    assert len(realm.admin("GET", sessions)) == 1

    counter.button("Sign out").click()
    counter.sees("You are signed out.")
    assert realm.admin("GET", sessions) == []

    # Without this cookie, the console does not ask Keycloak to prompt.
    counter.page.context.clear_cookies(name="mallbots-left")
    counter.open("/account")
    log_in(counter, "cat")


def test_a_refresh_token_that_works_once_survives_live_updates_and_parallel_requests(mall, realm):
    # So short that every request renews it.
    realm.admin("PUT", "", {"accessTokenLifespan": 29, "refreshTokenMaxReuse": 0})
    cat = mall.person("cat")
    tokens = [mall.token_of(cat)]

    for paths in (["/orders/none/live"], [f"/account?tab={tab}" for tab in "1234"], ["/account"]):
        cat.page.evaluate("paths => Promise.all(paths.map((path) => fetch(path)))", paths)
        tokens.append(mall.token_of(cat))
    assert len(set(tokens)) == 4


def test_a_token_too_large_for_one_cookie_signs_in(mall, realm):
    config = {"claim.name": "groups", "claim.value": "g" * 5000, "access.token.claim": "true"}
    mapper = {"protocol": "openid-connect", "protocolMapper": "oidc-hardcoded-claim-mapper"}
    mappers = f"/clients/{realm.client('mallbots-console')['id']}/protocol-mappers/models"
    realm.admin("POST", mappers, mapper | {"name": "large", "config": config})

    dan = mall.person("dan")
    assert len(mall.token_of(dan)) > 4096
    assert dan.open("/depot").status == 200


def test_the_services_follow_a_rotation_of_the_realms_key(mall, realm):
    def status_for(token):
        return mall.call(token, "customers", "GET /customers").status_code

    old = realm.operators_token()
    assert status_for(old) == 200
    key = {"providerId": "rsa-generated", "providerType": "org.keycloak.keys.KeyProvider"}
    realm.admin("POST", "/components", key | {"name": "next", "config": {"priority": ["200"]}})
    new = realm.operators_token()

    assert new.partition(".")[0] != old.partition(".")[0]
    eventually(lambda: status_for(new) == 200)
    assert status_for(old) == 200
