"""An owner sets up a store's account. The test answers for stores, which has its own pact."""

import pytest
from fastapi import FastAPI, HTTPException

from mallbots_chassis.testing.servers import serving
from services.payments.tests.conftest import published
from tests.support.mall import at_once
from tests.support.rig import key

ACCOUNT, BACK = "/payments/stores/deli/account", {"return_url": "https://mall.example/back"}
CHANGED = "mallbots.connected-account.%"


@pytest.fixture
def store():
    return {"id": "deli", "version": 3, "role": "owner", "owner": "ada", "payout_account": None}


@pytest.fixture
def payments(start_service, cards_settings, store):
    stores = FastAPI()

    @stores.get("/api/v1/stores/{store_id}/settings")
    def settings(store_id: str):
        if store_id != "deli":
            raise HTTPException(404)
        return store

    with serving(stores) as url:
        yield start_service("payments", stores_url=url, **cards_settings)


@pytest.fixture
def owner(payments):
    return payments.as_("ada", "merchant")


def begin(owner):
    return owner.post(f"{ACCOUNT}/onboarding", json=BACK)


def test_the_account_is_announced_when_its_review_ends_though_nobody_looks(payments, cards, owner):
    assert owner.get(ACCOUNT).json()["status"] == "none"
    link = begin(owner).json()["url"]
    found = owner.get(ACCOUNT).json()
    assert (found["status"], found["account"] in link) == ("unfinished", True)
    cards.control(f"accounts/{found['account']}", stage="under_review")
    assert owner.get(ACCOUNT).json()["status"] == "under_review"
    payments.pass_time(days=2)

    cards.control(f"accounts/{found['account']}", stage="ready")
    payments.pass_time(hours=1)

    told = [(x["can_be_paid"], x["store_version"]) for x in published(payments, CHANGED)]
    assert told == [(False, 3), (True, 3)]
    assert payments.sql("SELECT due_at FROM connected_accounts") == [{"due_at": None}]


def test_asking_again_gives_the_same_account_and_a_new_owner_another(payments, owner, store):
    assert len({each.json()["url"] for each in at_once(lambda _: begin(owner), range(3))}) == 1
    first = owner.post(f"{ACCOUNT}/sandbox-onboarding").json()
    assert (first["status"], first["is_in_use"]) == ("ready", False)

    store |= {"owner": "bob", "version": 9}

    assert owner.get(ACCOUNT).json()["status"] == "none"
    assert first["account"] not in begin(owner).json()["url"]
    assert published(payments, CHANGED)[-1]["store_version"] == 9


@pytest.mark.parametrize(("account", "status"), [("acct_1", "ready"), ("acct_missing", "unknown")])
def test_an_account_that_an_admin_gave_is_shown_and_not_replaced(owner, store, account, status):
    store["payout_account"] = account

    found = owner.get(ACCOUNT).json()

    assert (found["status"], found["is_in_use"], found["may_set_up"]) == (status, True, False)
    assert begin(owner).json()["code"] == "has_payout_account"


def test_only_the_owner_is_answered(owner, store):
    assert {owner.get("/payments/stores/other/account").status_code for _ in range(9)} == {404}
    store["role"] = "manager"

    assert [owner.get(ACCOUNT).status_code, begin(owner).status_code] == [403, 403]


def test_a_mall_without_connect_is_told_the_processors_words(cards, owner):
    cards.fail("account", "refuse", code="platform_account_required")

    refusal = begin(owner).json()

    assert refusal["code"] == "connect_refused"
    assert "platform_account_required" in refusal["detail"]
    assert begin(owner).status_code == 200


def test_without_the_address_of_stores_it_names_the_setting(start_service):
    owner = start_service("payments", stores_url="").as_("ada", "merchant")

    assert "MALLBOTS_STORES_URL" in owner.get(ACCOUNT).json()["detail"]


def test_an_account_that_the_processor_no_longer_knows_can_be_replaced(payments, owner):
    begin(owner)
    payments.sql("UPDATE connected_accounts SET account = 'acct_missing'")
    assert owner.get(ACCOUNT).json()["status"] == "none"

    assert begin(owner).status_code == 200

    assert owner.get(ACCOUNT).json()["status"] == "unfinished"
    assert [each["version"] for each in published(payments, CHANGED)] == [1, 2]


def test_a_store_with_no_owner_gets_no_account_that_could_pass_from_one_to_the_next(owner, store):
    store["owner"] = None

    assert (owner.get(ACCOUNT).json()["may_set_up"], begin(owner).json()["code"]) == (
        False,
        "no_owner",
    )


def test_the_link_is_not_kept_under_a_key(payments, owner):
    owner.post(f"{ACCOUNT}/onboarding", json=BACK, headers=key()).raise_for_status()

    assert payments.sql("SELECT * FROM idempotency_keys") == []
