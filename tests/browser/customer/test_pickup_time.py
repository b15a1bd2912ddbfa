"""The chosen pickup time is kept, or its loss is said."""

import pytest
from playwright.sync_api import expect

from tests.support.mall import answer

pytestmark = pytest.mark.usefixtures("loaf")


@pytest.fixture(params=["customer", "scriptless"])
def anyone(request):
    return request.getfixturevalue(request.param)


def pickup_time(customer):
    return customer.page.get_by_label("Pickup time")


def choose(customer, slot):
    customer.open("/basket")
    pickup_time(customer).select_option(slot)


def fill_up(mall, slot):
    other, tea = mall.customer(), mall.product(300)
    for _ in range(3):
        body = {"items": [{"product_id": tea, "quantity": 1}], "payment_id": other.hold(300)}
        order = answer(other.post("/orders", body | {"slot_id": slot}), 202)
        mall.until_order(order["id"], "approved")


def press_place_order(customer):
    """A warning comes before the page is drawn again, and until then the same press is ignored."""
    expect(customer.page.locator("[aria-busy]")).to_have_count(0)
    customer.button("Place order").click()


def place(customer, shopper):
    """The slot of the order."""
    press_place_order(customer)
    return (shopper.order_of(customer)["slot"] or {}).get("id")


def test_a_slot_that_fills_is_not_dropped_by_a_plus(customer, shopper, mall, slot, new_holds):
    choose(customer, slot)
    fill_up(mall, slot)
    customer.button("One more Loaf").click()
    customer.sees("This is no longer on offer")

    press_place_order(customer)

    customer.has_in_view("That pickup time has gone")
    assert len(new_holds()) == 3
    pickup_time(customer).select_option("")
    assert place(customer, shopper) is None


def test_with_no_script_a_full_slot_is_refused_until_another_is_chosen(
    scriptless, shopper, mall, slot
):
    choose(scriptless, slot)
    fill_up(mall, slot)

    for _ in "once", "again":
        with scriptless.page.expect_navigation():
            press_place_order(scriptless)
        scriptless.has_in_view("That pickup time has gone")
        scriptless.sees("This is no longer on offer")

    pickup_time(scriptless).select_option("")
    scriptless.does_not_see("This is no longer on offer")
    assert place(scriptless, shopper) is None


def test_with_no_script_a_plus_asks_for_the_time_again(scriptless, shopper, slot, new_holds):
    choose(scriptless, slot)
    scriptless.button("One more Loaf").click()
    scriptless.sees("$9.00")

    press_place_order(scriptless)

    scriptless.has_in_view("Choose a pickup time")
    assert new_holds() == []
    pickup_time(scriptless).select_option(slot)
    assert place(scriptless, shopper) == slot


def test_it_outlives_a_new_price_a_declined_card_and_a_refused_check(anyone, shopper, loaf, slot):
    choose(anyone, slot)
    shopper.reprice(loaf, 790)
    press_place_order(anyone)
    anyone.sees("Loaf was $4.50")

    anyone.page.get_by_label("declined").check()
    press_place_order(anyone)
    anyone.sees("Your card was")

    anyone.page.get_by_label("3-D Secure").check()
    press_place_order(anyone)
    anyone.button("Refuse").click()
    anyone.has_in_view("Your bank did not confirm")

    anyone.page.get_by_label("accepted").check()
    assert place(anyone, shopper) == slot


def test_it_outlives_a_refused_check_and_more_shopping(customer, slot):
    choose(customer, slot)
    customer.page.get_by_label("3-D Secure").check()
    press_place_order(customer)
    customer.button("Refuse").click()
    customer.sees("Your bank did not confirm")

    customer.follow("Shop")
    customer.follow("View basket")

    expect(pickup_time(customer)).to_have_value(slot)


def test_it_comes_back_with_the_goods_of_a_cancelled_order(customer, shopper, slot):
    choose(customer, slot)
    place(customer, shopper)
    customer.page.on("dialog", lambda dialog: dialog.accept())
    customer.button("Cancel order").click()

    customer.button("Put these back").click()

    expect(pickup_time(customer)).to_have_value(slot)


def test_its_loss_is_said_when_the_mall_gives_up_its_hours(customer, mall, slot):
    choose(customer, slot)
    answer(mall.admin.send("PUT", "/pickup/schedule", {"hours": {}}))

    customer.button("One more Loaf").click()

    customer.sees("This is no longer on offer")
    pickup_time(customer).select_option("")
    customer.page.reload()
    expect(pickup_time(customer)).to_be_hidden()


@pytest.mark.slow
def test_it_is_kept_while_depot_is_down(anyone, shopper, loaf, slot, stopped):
    choose(anyone, slot)
    shopper.reprice(loaf, 790)
    with stopped("depot"):
        press_place_order(anyone)
        anyone.sees("We cannot list the pickup times")
        anyone.sees("We cannot check the stock")
        anyone.does_not_see("no longer on offer")
        press_place_order(anyone)
        anyone.page.wait_for_url("**/orders/*")

    assert shopper.order_of(anyone)["slot"]["id"] == slot
