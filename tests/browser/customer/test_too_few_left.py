"""The customer hears how much is left before their card is held."""

import pytest
from playwright.sync_api import expect

from tests.support.mall import answer
from tests.support.waiting import eventually


def count(mall, product, on_hand):
    answer(mall.admin.send("PUT", f"/stock/{product}", {"on_hand": on_hand}))


def test_each_line_says_how_much_is_left(customer, shopper, sell):
    shopper.put(sell("Loaf", 2), 3)
    shopper.put(sell("Brie", 400, price=2000, unit="kg"), 500)

    customer.open("/basket")

    expect(customer.page.locator(".line .badge")).to_have_text(["Only 2 left", "Only 400 g left"])
    expect(customer.button("Place order")).to_be_disabled()
    customer.button("One less Loaf").click()
    customer.sees("Take less of Brie first")
    customer.fill("Grams of Brie", "400")
    customer.button("Change the weight").click()
    customer.button("Place order").click()
    assert [item["quantity"] for item in shopper.order_of(customer)["items"]] == [2, 400]


def test_it_is_checked_again_before_the_hold(customer, shopper, mall, sell, loaf, new_holds):
    shopper.put(loaf, 3)
    shopper.put(brie := sell("Brie", 2000, price=2000, unit="kg"), 500)
    customer.open("/basket")
    count(mall, loaf, 2)
    count(mall, brie, 400)

    customer.button("Place order").click()

    customer.has_in_view("Loaf, only 2 left; Brie, only 400 g left. Nothing is ordered")
    assert (new_holds(), shopper.line(loaf)["quantity"]) == ([], 3)


def test_it_is_checked_again_after_the_bank(customer, shopper, mall, loaf, new_holds):
    shopper.put(loaf, 3)
    customer.open("/basket")
    customer.page.get_by_label("3-D Secure").check()
    customer.button("Place order").click()
    customer.sees("asks to hold $13.50")
    count(mall, loaf, 2)

    customer.button("Approve").click()

    customer.has_in_view("only 2 left. The hold on your card is released")
    eventually(lambda: new_holds() == ["canceled"])
    assert shopper.line(loaf)["quantity"] == 3


@pytest.mark.slow
def test_too_many_that_could_not_be_checked_leave_nothing_held(
    customer, shopper, loaf, stopped, new_holds
):
    shopper.put(loaf, 11)
    with stopped("depot"):
        customer.open("/basket")
        customer.sees("We cannot check the stock just now")
        customer.button("Place order").click()
        customer.sees("We are checking the stock")

    customer.button("Put these back in my basket").click()

    customer.sees("Only 10 left")
    eventually(lambda: new_holds() == ["canceled"])
