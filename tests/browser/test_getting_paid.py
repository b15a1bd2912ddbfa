"""An owner says where their store is paid: at its own Stripe account, or at its bank."""

import pytest
from playwright.sync_api import expect

from tests.support.mall import answer
from tests.support.waiting import eventually


@pytest.fixture
def at_settings(person, store):
    def arrive(account):
        someone = person(account)
        someone.open(f"/merchant/stores/{store}/settings")
        return someone

    return arrive


@pytest.fixture
def stored(mall, store):
    return lambda field: mall.admin.read(f"/stores/{store}/settings")[field]


def set_up_stripe(owner):
    owner.button("Set up a Stripe account").click()
    owner.button("Finish the setup").click()


def test_an_owner_sets_up_stripe_in_two_sittings_and_can_then_save_the_details(at_settings, stored):
    owner = at_settings("merchant")
    owner.sees("This store cannot be paid yet")

    owner.button("Set up a Stripe account").click()
    owner.follow("Leave it for later")
    owner.has_in_view("Stripe needs more details")
    assert stored("payout_account") is None
    owner.button("Continue at Stripe").click()
    owner.button("Finish the setup").click()

    owner.has_in_view("This store can be paid, through Stripe.")
    owner.sees(stored("payout_account"))
    owner.fill("Tax number", "GB1")
    owner.button("Save these details").click()
    owner.has_in_view("details are saved")


def test_an_admins_page_from_before_the_account_came_does_not_clear_it(at_settings, stored):
    admin, other_admin = at_settings("admin"), at_settings("admin")
    admin.fill("Commission", "5")
    set_up_stripe(at_settings("merchant"))
    account = eventually(lambda: stored("payout_account"))

    other_admin.button("Save this account").click()
    other_admin.has_in_view("changed elsewhere")
    expect(other_admin.page.get_by_label("Its Stripe account")).to_have_value(account)
    admin.button("Save these details").click()
    admin.sees("This store can be paid, through Stripe.")
    admin.button("Save these details").click()
    admin.has_in_view("details are saved")

    assert (stored("payout_account"), stored("commission_rate")) == (account, 500)


def test_an_account_that_an_admin_has_removed_is_used_again_only_if_its_owner_asks(
    at_settings, stored, mall, store
):
    set_up_stripe(at_settings("merchant"))
    account = eventually(lambda: stored("payout_account"))
    answer(mall.admin.send("PATCH", f"/stores/{store}", {"payout_account": None}))

    owner = at_settings("merchant")
    owner.sees("This store cannot be paid yet")
    owner.button("Use this account").click()
    owner.follow("Leave it for later")

    owner.sees("This store can be paid, through Stripe.")
    assert stored("payout_account") == account


def test_an_owner_corrects_a_mistyped_iban_and_later_removes_it(at_settings, stored):
    owner = at_settings("merchant")
    owner.page.on("dialog", lambda dialog: dialog.accept())
    owner.fill("Account holder", "Grocer Ltd")
    owner.fill("IBAN, or", "gb82 west 1234 5698 7654 23")
    owner.button("Save the bank details").click()
    owner.has_in_view("look for a typing mistake")
    expect(owner.page.get_by_label("IBAN, or")).to_have_attribute("aria-invalid", "true")

    owner.fill("IBAN, or", "gb82 west 1234 5698 7654 32")
    owner.button("Save the bank details").click()
    owner.sees("This store can be paid, by bank transfer.")
    assert stored("bank_account")["number"] == "GB82WEST12345698765432"

    owner.button("Remove them").click()
    owner.sees("This store cannot be paid yet")
    expect(owner.page.get_by_label("IBAN, or")).to_have_value("")


@pytest.mark.parametrize("component", ["payments", "cards"])
def test_the_settings_work_while_payments_or_stripe_is_down(at_settings, stopped, component):
    owner = at_settings("merchant")
    owner.button("Set up a Stripe account").click()
    owner.follow("Leave it for later")
    owner.sees("Stripe needs more details")

    with stopped(component):
        owner.page.reload()
        owner.sees("cannot be checked just now")
        owner.fill("Account holder", "Grocer Ltd")
        owner.fill("IBAN, or", "31926819")
        owner.fill("Bank code", "60-16-13")
        owner.button("Save the bank details").click()

        owner.sees("This store can be paid, by bank transfer.")
