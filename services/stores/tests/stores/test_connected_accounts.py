"""The Stripe account that an owner has set up becomes the store's, unless that is out of date."""

import pytest

from tests.support.restoring import beat, recover, resume


def settings_of(rig, store):
    return rig.as_("admin", "admin").get(f"{store}/settings").raise_for_status().json()


def ask_for_setup(rig, store):
    """Returns the event by which payments will say that the account can be paid."""
    asked = settings_of(rig, store)
    event = {"id": "setup", "account": "acct_own", "can_be_paid": True}
    return event | {"store_id": asked["id"], "store_version": asked["version"]}


def account_after(rig, store, event):
    rig.event("payments", "connected-account.changed", **event)
    return settings_of(rig, store)["payout_account"]


def test_it_becomes_the_payout_account_once_it_can_be_paid_and_is_published_once(stores, store):
    ready = ask_for_setup(stores, store)
    stores.sent()

    assert account_after(stores, store, ready | {"can_be_paid": False}) is None
    assert account_after(stores, store, ready) == account_after(stores, store, ready) == "acct_own"

    assert [(each.type, each.data["payout_account"]) for each in stores.sent()] == [
        ("mallbots.store.payout-account-changed.v1", "acct_own")
    ]


def test_it_stays_while_stripe_wants_more_so_that_payouts_wait_for_it(stores, store):
    ready = ask_for_setup(stores, store)
    account_after(stores, store, ready)

    assert account_after(stores, store, ready | {"can_be_paid": False}) == "acct_own"


def test_other_changes_during_the_setup_do_not_stand_in_its_way(stores, owner, store):
    ready = ask_for_setup(stores, store)
    owner.patch(store, json={"name": "Greengrocer"}).raise_for_status()
    owner.put(f"{store}/members/nephew", json={"role": "clerk"}).raise_for_status()

    assert account_after(stores, store, ready) == "acct_own"


@pytest.mark.parametrize("has_arrived_before", [False, True], ids=["late", "repeated"])
@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ([{"payout_account": "acct_other"}], "acct_other"),
        ([{"payout_account": "acct_other"}, {"payout_account": None}], None),
        ([{"owner": "rival"}], None),
        ([{"owner": None}], None),
        ([{"owner": "rival"}, {"owner": "owner"}], None),
    ],
    ids=str,
)
def test_it_never_undoes_an_admins_change_or_passes_to_a_new_owner(
    stores, admin, store, has_arrived_before, changes, expected
):
    ready = ask_for_setup(stores, store)
    if has_arrived_before:
        account_after(stores, store, ready)
    for change in changes:
        admin.patch(store, json=change).raise_for_status()

    assert account_after(stores, store, ready) == expected


def test_one_that_an_admin_has_cleared_comes_back_only_when_the_owner_asks_again(
    stores, admin, store
):
    ready = ask_for_setup(stores, store)
    account_after(stores, store, ready)
    admin.patch(store, json={"payout_account": None}).raise_for_status()

    assert account_after(stores, store, ready) is None
    assert account_after(stores, store, ask_for_setup(stores, store)) == "acct_own"


def test_two_events_in_one_batch_see_each_others_change(stores, store):
    ready = ask_for_setup(stores, store)
    topic, type_ = "mallbots.payments.events", "mallbots.connected-account.changed.v1"

    events = ready, ready | {"account": "acct_second"}
    stores.receive(*(stores.envelope(topic, type_, each) for each in events))

    assert settings_of(stores, store)["payout_account"] == "acct_own"


@pytest.mark.parametrize("unknown", [{"store_id": "lost"}, {"store_version": 9}], ids=str)
def test_a_store_or_a_version_that_a_restore_has_lost_gets_nothing(stores, store, unknown):
    assert account_after(stores, store, ask_for_setup(stores, store) | unknown) is None
    assert stores.sql("SELECT * FROM parked_messages") == []


@pytest.mark.parametrize(
    ("change", "expected"),
    [({}, "acct_own"), ({"payout_account": None}, None), ({"owner": "rival"}, None)],
    ids=str,
)
def test_a_restore_that_handles_it_again_keeps_what_happened_afterwards(
    stores, admin, store, back_up, change, expected
):
    backup = back_up(stores)
    admin.patch(store, json={"name": "Greengrocer"}).raise_for_status()
    ready = ask_for_setup(stores, store)
    account_after(stores, store, ready)
    admin.patch(store, json=change).raise_for_status()
    beat(stores)

    restored = backup.restore(currency="GBP")
    recover(restored)
    resume(restored)

    assert account_after(restored, store, ready) == expected
    assert account_after(restored, store, ask_for_setup(restored, store)) == "acct_own"


def test_the_rest_of_payments_events_are_passed_over_unread_and_with_no_query(stores, watch_sql):
    sql = watch_sql(stores)

    stores.receive(stores.envelope("mallbots.payments.events", "mallbots.invoice.paid.v1", {}))

    assert sql.statements == []
