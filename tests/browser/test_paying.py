"""A card is held once, and only for what the customer saw and can have."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import Person
from tests.support.console import fill_basket
from tests.support.mall import answer
from tests.support.waiting import eventually

HELD, CONFIRMED = "requires_capture", "our pickers will fetch it"


def test_no_hold_is_taken_for_what_has_sold_out(customer, mall, store, sell, new_holds):
    loaf = sell("Loaf")
    fill_basket(customer, store, 1)
    answer(mall.admin.send("PUT", f"/stock/{loaf}", {"on_hand": 0}))

    customer.button("Place order").click()

    customer.sees("Sold out: Loaf. Nothing is ordered")
    expect(customer.button("Place order")).to_be_disabled()
    assert new_holds() == []
    customer.open(f"/stores/{store}")
    customer.sees("Sold out")


def test_an_outage_and_a_reload_make_one_hold(customer, store, sell, stopped, new_holds):
    sell("Loaf")
    fill_basket(customer, store, 1)
    with stopped("cards"):
        customer.button("Place order").click()
        customer.sees("Your bank has not answered yet")
    eventually(lambda: new_holds() == [HELD])

    customer.page.reload()
    customer.button("Place order").click()

    customer.sees(CONFIRMED)
    assert new_holds() == [HELD]


def test_a_swap_in_another_tab_is_not_ordered_unseen(customer, stack, store, sell, new_holds):
    sell("Loaf"), sell("Mug")
    fill_basket(customer, store, 1)
    other = Person(customer.page.context, stack.url)
    other.open(f"/stores/{store}")
    other.button("Add Mug").click()
    other.sees("2 items")
    other.button("One less Loaf").click()
    other.sees("1 item ")

    customer.button("Place order").click()

    customer.sees("The basket has changed")
    customer.sees("Mug")
    assert new_holds() == []


def test_a_new_price_is_named_before_any_hold(customer, mall, api_as, store, sell, new_holds):
    loaf = sell("Loaf")
    fill_basket(customer, store, 1)
    answer(mall.admin.send("PATCH", f"/products/{loaf}", {"price": 500}))
    api = api_as("customer")
    eventually(lambda: api.get("/baskets/current").json()["total"] == 500)

    customer.button("Place order").click()

    customer.sees("Loaf was $4.50, and is now $5.00")
    customer.sees("$5.00 each")
    assert new_holds() == []
    customer.button("Place order").click()
    customer.sees(CONFIRMED)


def test_erased_details_are_asked_for_before_any_hold(customer, api_as, store, sell, new_holds):
    sell("Loaf")
    fill_basket(customer, store, 1)
    api_as("customer").delete("/customers/me").raise_for_status()

    customer.button("Place order").click()

    customer.sees("Please give your name and email")
    assert new_holds() == []
    customer.fill("Name", "A Customer")
    customer.fill("Email", "customer@example.com")
    customer.button("Place order").click()
    customer.sees(CONFIRMED)


def test_3d_secure_is_refused_and_then_approved(customer, store, sell, new_holds):
    sell("Loaf")
    fill_basket(customer, store, 1)

    for choice, said in ("Refuse", "Your bank did not confirm"), ("Approve", CONFIRMED):
        customer.page.get_by_label("3-D Secure").check()
        customer.button("Place order").click()
        customer.sees("asks to hold $4.50")
        customer.button(choice).click()
        customer.sees(said)

    eventually(lambda: new_holds() == [HELD, "canceled"])


@pytest.mark.parametrize(
    ("label", "typed", "said"),
    [("Email", "ada@example", "whole email address"), ("Phone", "555-1234 ext 5", "no extension")],
)
def test_a_bad_detail_gets_a_sentence_beside_it(newcomer, store, sell, label, typed, said):
    sell("Loaf")
    fill_basket(newcomer, store, 1)
    newcomer.fill(label, typed)

    newcomer.button("Place order").click()

    field = newcomer.page.get_by_label(label)
    expect(field).to_be_focused()
    expect(field).to_have_value(typed)
    # The remark gets a new id each time that the page is drawn.
    expect(field).to_have_accessible_description(re.compile(said))
    expect(newcomer.page.locator("label:has([aria-invalid]) + *")).to_contain_text(said)
