"""A store's bank account is for its owner and the mall's admins alone."""

import pytest

from mallbots_stores.tables import STORES

IBAN = "GB82WEST12345698765432"
ACCOUNT = {"holder": "Grocer Ltd", "number": IBAN, "bank_code": None}


def account_of(person, store):
    return person.get(f"{store}/settings").raise_for_status().json()["bank_account"]


def enter(person, store, number, **more):
    account = {"holder": "Grocer Ltd", "number": number, **more}
    return person.patch(store, json={"bank_account": account})


@pytest.fixture
def manager(stores, owner, store):
    owner.put(f"{store}/members/nephew", json={"role": "manager"}).raise_for_status()
    return stores.as_("nephew")


@pytest.mark.parametrize(
    "typed",
    [
        IBAN,
        " gb82 west 1234 5698 7654 32 ",
        "GB82\u00a0WEST\u00a01234\u00a05698\u00a07654\u00a032",
        "IBAN: GB82-WEST-1234-5698-7654-32",
    ],
)
def test_an_iban_is_taken_as_people_type_it(owner, store, typed):
    enter(owner, store, typed).raise_for_status()

    assert account_of(owner, store) == ACCOUNT


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        (("0001 2345 6789", "110000000"), ("000123456789", "110000000")),
        (("31926819", "60-16-13"), ("31926819", "60-16-13")),
        (("12345-x", "001/1234"), ("12345-X", "001/1234")),
        (("NO93 8601 1117 947", "dnba no kk"), ("NO9386011117947", "DNBANOKK")),
    ],
)
def test_a_number_is_taken_with_its_banks_code(owner, store, typed, stored):
    enter(owner, store, typed[0], bank_code=typed[1]).raise_for_status()

    account = account_of(owner, store)
    assert (account["number"], account["bank_code"]) == stored


@pytest.mark.parametrize(
    ("number", "bank_code", "field", "words"),
    [
        ("GB82 WEST 1234 5698 7654 23", None, "number", "check digits"),
        ("GB82 WEST 1234 5698 7654 3", "WESTGB22", "number", "check digits"),
        ("GB8Z WEST 1234 5698 7654 32", "WESTGB22", "number", "two digits"),
        ("GB82 WEST", None, "number", "11 to 30"),
        (" ", "601613", "number", "enter an IBAN"),
        ("=1+1", "601613", "number", "enter an IBAN"),
        ("31926819", None, "bank_code", "needs its bank's code"),
        ("31926819", "?", "bank_code", "digits and letters"),
    ],
)
def test_a_mistake_is_refused_with_its_field_and_its_cause(
    owner, store, number, bank_code, field, words
):
    refused = enter(owner, store, number, bank_code=bank_code)

    assert refused.status_code == 422
    [error] = refused.json()["errors"]
    assert error["field"] == f"bank_account.{field}"
    assert words in error["message"]


def test_an_admin_opens_a_store_with_one_and_its_owner_removes_it(admin, owner):
    kiosk = {"name": "Kiosk", "location": "B1", "owner": "owner", "bank_account": ACCOUNT}
    store = f"/stores/{admin.post('/stores', json=kiosk).json()['id']}"
    assert account_of(admin, store) == ACCOUNT

    owner.patch(store, json={"bank_account": None}).raise_for_status()

    assert account_of(admin, store) is None


def test_it_is_published_once_for_the_ledger(stores, owner, store):
    stores.sent()

    for typed in IBAN, IBAN.lower():
        enter(owner, store, typed).raise_for_status()

    [event] = stores.sent()
    assert event.type == "mallbots.store.bank-account-changed.v1"
    assert event.data["bank_account"] == ACCOUNT


@pytest.mark.parametrize("sent", [ACCOUNT, ACCOUNT | {"holder": "Nephew"}, None])
def test_a_manager_can_neither_change_it_nor_test_a_guess(owner, manager, store, sent):
    enter(owner, store, IBAN)

    assert manager.patch(store, json={"bank_account": sent}).status_code == 403
    assert account_of(owner, store) == ACCOUNT


def test_a_managers_other_changes_leave_it_alone(owner, manager, store):
    enter(owner, store, IBAN)

    manager.patch(store, json={"name": "Greengrocer"}).raise_for_status()

    assert account_of(owner, store) == ACCOUNT


def test_only_its_owner_and_an_admin_see_it(stores, admin, owner, manager, store):
    enter(owner, store, IBAN)

    for path in f"{store}/settings", f"{store}/history", "/stores/mine":
        assert IBAN in owner.get(path).text
        assert IBAN in admin.get(path).text
        assert IBAN not in manager.get(path).raise_for_status().text
    for path in store, "/stores":
        assert "bank_account" not in stores.as_(None).get(path).raise_for_status().text


def test_a_manager_sees_in_the_history_only_that_it_changed(owner, manager, store):
    enter(owner, store, IBAN)

    last = manager.get(f"{store}/history").json()["items"][-1]

    assert (last["type"], last["data"]) == ("bank-account-changed", {})


def test_a_store_that_is_printed_in_a_log_does_not_show_it(stores, owner, store):
    enter(owner, store, IBAN)

    state = stores.service.database.run(lambda tx: STORES.read(tx, store.removeprefix("/stores/")))

    assert state.bank_account.number == IBAN
    assert IBAN not in repr(state)
