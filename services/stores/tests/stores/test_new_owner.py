"""A store that changes hands keeps its goods, and nothing that was its last owner's own."""

from functools import partial

import pytest

from mallbots_chassis.ids import id_of
from mallbots_stores.publishing import STORE_PUBLISHER
from mallbots_stores.stores.domain import OwnerChanged
from mallbots_stores.tables import STORES

DETAILS = {
    "payout_account": "acct_old",
    "bank_account": {"holder": "Old Ltd", "number": "31926819", "bank_code": "601613"},
    "email": "old@example.com",
    "legal_name": "Old Ltd",
    "address": "1 Old Street",
    "tax_number": "GB 1",
}
CLEARED = dict.fromkeys(DETAILS)


def set_up(admin, store):
    admin.patch(store, json=DETAILS | {"commission_rate": 1000}).raise_for_status()
    admin.put(f"{store}/members/nephew", json={"role": "manager"}).raise_for_status()


def details_and_team(admin, store):
    settings, team = (admin.get(f"{store}/{part}").json() for part in ("settings", "members"))
    return {name: settings[name] for name in DETAILS}, [each["subject"] for each in team["items"]]


@pytest.fixture(autouse=True)
def _trading(admin, store):
    set_up(admin, store)


@pytest.mark.parametrize("new_owner", ["rival", None])
@pytest.mark.parametrize("sent_back", [{}, DETAILS], ids=["alone", "in a form sent back whole"])
def test_a_change_of_owner_clears_the_team_and_the_old_owners_details(
    stores, admin, store, new_owner, sent_back
):
    admin.patch(store, json={"owner": new_owner} | sent_back).raise_for_status()

    assert details_and_team(admin, store) == (CLEARED, [])
    assert stores.as_("nephew").patch(store, json={"name": "Mine"}).status_code == 403
    assert admin.get(f"{store}/settings").json()["commission_rate"] == 1000


def test_the_new_owners_details_may_come_with_them_and_no_event_mixes_the_two(stores, admin, store):
    stores.sent()

    admin.patch(store, json={"owner": "rival", "payout_account": "acct_new"})

    assert details_and_team(admin, store) == (CLEARED | {"payout_account": "acct_new"}, [])
    published = {(each.data["owner_id"], each.data["payout_account"]) for each in stores.sent()}
    assert not published & {(id_of("rival"), "acct_old"), (id_of("owner"), "acct_new")}


def test_naming_the_same_owner_again_clears_nothing(admin, store):
    admin.patch(store, json={"owner": "owner"})

    assert details_and_team(admin, store) == (DETAILS, ["nephew"])


@pytest.mark.parametrize("has_had_an_owner", [False, True])
def test_what_an_admin_set_up_in_a_store_with_no_owner_is_kept(admin, has_had_an_owner):
    kiosk = {"name": "Kiosk", "location": "B1", "owner": "owner" if has_had_an_owner else None}
    store = f"/stores/{admin.post('/stores', json=kiosk).json()['id']}"
    admin.patch(store, json={"owner": None})
    set_up(admin, store)

    admin.patch(store, json={"owner": "rival"})

    assert details_and_team(admin, store) == (DETAILS, ["nephew"])


def test_what_an_owner_left_behind_under_an_earlier_release_is_cleared_too(stores, admin, store):
    def leave(tx, store_id):
        STORE_PUBLISHER.append(tx, STORES.lock(tx, store_id), [OwnerChanged(None)])

    stores.service.database.run(partial(leave, store_id=store.removeprefix("/stores/")))

    admin.patch(store, json={"owner": "rival"})

    assert details_and_team(admin, store) == (CLEARED, [])


def test_only_an_admin_reads_the_history_from_before_the_hand_over(admin, rival, store):
    admin.patch(store, json={"owner": "rival"})

    assert [each["data"] for each in rival.get(f"{store}/history").json()["items"]] == [
        {"owner": "rival"}
    ]
    assert "acct_old" in admin.get(f"{store}/history").text
