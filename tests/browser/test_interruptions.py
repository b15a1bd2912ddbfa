"""What is typed stays its owner's, and no outage or refusal leaves a page that is wrong."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, Person
from tests.support.console import fill_basket


@pytest.fixture
def window():
    return {"viewport": PHONE}


def test_a_draft_is_not_shown_to_whoever_signs_in_next(customer, stack):
    customer.open("/account")
    customer.fill("Email", "private@example.com")
    other_tab = Person(customer.page.context, stack.url)
    other_tab.open("/")
    other_tab.button("Sign out").click()
    other_tab.sees("You are signed out")
    other_tab.sign_in("merchant2")

    customer.button("Save").click()

    expect(customer.page.locator(".who")).to_contain_text("merchant2")
    expect(customer.page.get_by_label("Email")).not_to_have_value("private@example.com")


def test_a_change_that_is_refused_for_its_token_is_not_sent_again(customer, store, sell):
    sell("Loaf")
    fill_basket(customer, store, 1)
    refusal = {"status": 401, "json": {"done": False, "warning": "Sign in again."}}
    customer.page.route("**/basket/items/*", lambda route: route.fulfill(**refusal), times=1)

    customer.button("One more Loaf").click()

    customer.has_in_view("A change is not saved.")
    customer.has_in_view("Not saved. Sign in again.")
    customer.sees("Total\n$4.50")


def test_a_warning_about_the_total_goes_when_the_basket_is_changed(person, network, store, sell):
    sell("Loaf")
    customer = person("customer", proxy=network.proxy)
    fill_basket(customer, store, 1)
    with network.holding_answers("POST /basket/items"):
        customer.button("One more Loaf").click()
        customer.button("Place order").click()
    customer.has_in_view("The total is now $9.00")

    customer.button("One more Loaf").click()

    customer.sees("Total\n$13.50")
    customer.does_not_see("The total is now")


def test_with_payments_down_no_amount_is_shown_that_may_be_wrong(person, mall, sell, stopped):
    buyer = mall.customer()
    order = buyer.order({sell("Loaf"): 1}, buyer.hold(450))
    mall.picker().pick(order)
    mall.until(f"/invoices/{order}", "open")
    clerk = person("staff")

    with stopped("payments"):
        clerk.open(f"/counter/{order}")
        clerk.sees("The amount cannot be shown just now")
        clerk.does_not_see("To pay")


def test_a_typed_refund_outlives_an_outage_of_payments(person, mall, sell, stopped):
    buyer = mall.customer()
    order = buyer.order({sell("Loaf"): 1}, buyer.hold(450))
    mall.picker().pick(order)
    mall.counter.hand_over(order)
    clerk = person("staff")
    clerk.open(f"/counter/{order}")
    clerk.fill("Reason", "Stale")

    with stopped("payments"):
        clerk.sees("Part of this page is missing")

    expect(clerk.page.get_by_label("Reason")).to_have_value("Stale")
