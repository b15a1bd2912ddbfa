"""Holds that the processor refuses for the mall's own fault, or keeps for less than a week."""

from datetime import datetime, timedelta

import pytest

from services.payments.tests.conftest import Customer
from tests.support.monitoring import scrape

HOUR = 3600


def findings(admin):
    return {each["code"] for each in admin.get("/ops/payments/checkup").json()["findings"]}


def refused(rig):
    return scrape(rig.service)["mallbots_customers_refused",]


def test_keys_of_two_accounts_use_up_no_quota_and_are_reported(start_service, cards_settings):
    rig = start_service("payments", declines_per_hour=2, **cards_settings)
    ada, bob, admin = Customer(rig, "ada"), Customer(rig, "bob"), rig.as_("admin", "admin")

    answers = [ada.ask_for_hold(card="pm_of_another_account").json() for _ in range(4)]
    assert {each["code"] for each in answers} == {"processor_refused"}
    assert "No such PaymentMethod" in answers[0]["detail"]
    assert (refused(rig), "holds_refused" in findings(admin)) == (1, True)
    bob.ask_for_hold(card="pm_of_another_account")
    assert refused(rig) == 2

    assert ada.ask_for_hold().json()["status"] == "authorized"
    assert (refused(rig), "holds_refused" in findings(admin)) == (0, False)


def test_a_refused_confirmation_is_not_the_cards_fault_either(customer, cards):
    cards.fail("confirm", "refuse", code="account_invalid")

    assert customer.ask_for_hold().json()["code"] == "processor_refused"


@pytest.mark.parametrize(("hours", "window"), [(168, 72), (48, 48), (12, 72)])
def test_an_order_is_to_be_collected_while_its_hold_lasts_if_that_leaves_it_a_day(
    customer, cards, ready, admin, hours, window
):
    held = customer.ask_for_hold(card=cards.enter(hold_seconds=hours * HOUR)).json()
    customer.confirm(held["id"])
    ready(600)

    def hours_until(moment):
        start = datetime.fromisoformat(held["created_at"])
        return (datetime.fromisoformat(moment) - start) / timedelta(hours=1)

    assert hours_until(held["capture_before"]) == pytest.approx(hours, abs=0.1)
    assert (
        window - 0.3 < hours_until(admin.get("/invoices/order").json()["collect_by"]) < window + 0.1
    )
    assert ("short_holds" in findings(admin)) == (hours < 168)


def test_no_order_takes_a_hold_whose_time_is_up(payments, customer, cards):
    hold = customer.hold(card=cards.enter(hold_seconds=60))
    payments.pass_time(minutes=2)

    assert customer.confirm(hold) == "payment_refused"
