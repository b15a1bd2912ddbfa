"""On a slow network, nothing that a customer types or taps is lost."""

import pytest
from playwright.sync_api import expect

from tests.support.waiting import eventually


def is_saved(customer):
    expect(customer.page.locator("#saving")).to_be_empty()


def tap_five_times(customer, name):
    for _ in range(5):
        customer.button(name).click()


def test_a_note_that_is_typed_while_a_tick_is_saved_is_whole(customer, shopper, loaf, network):
    customer.open("/basket")
    customer.page.locator("summary").click()
    network.delay = 0.3

    customer.page.get_by_label("If it is out").check()
    customer.page.get_by_label("Note for the picker").press_sequentially("No nuts please", delay=90)
    customer.button("Place order").click()

    [line] = shopper.order_of(customer)["items"]
    assert (line["substitutes"], line["note"]) == (True, "No nuts please")


def test_a_tick_or_an_untick_after_a_note_is_kept(customer, shopper, loaf, network):
    customer.open("/basket")
    customer.page.locator("summary").click()
    network.delay = 0.3

    for note, tick, said in ("Crusty", True, "Substitutes allowed"), ("Soft", False, "No subst"):
        customer.fill("Note for the picker", note)
        customer.page.get_by_label("If it is out").set_checked(tick)

        customer.sees(said)
        is_saved(customer)
        assert (shopper.line(loaf)["note"], shopper.line(loaf)["substitutes"]) == (note, tick)


@pytest.mark.parametrize("then", ["wait", "reload", "view the basket"])
@pytest.mark.parametrize("where", ["basket", "tile"])
def test_each_of_five_taps_counts(customer, shopper, store, loaf, network, where, then):
    customer.open("/basket" if where == "basket" else f"/stores/{store}")
    network.delay = 0.3

    tap_five_times(customer, "One more Loaf" if where == "basket" else "Add Loaf")
    if then == "reload":
        customer.page.reload()
    elif then == "view the basket":
        customer.follow("Basket" if where == "basket" else "View basket")

    customer.sees("$27.00")
    expect(customer.page.get_by_label("How many Loaf")).to_have_value("6")
    is_saved(customer)
    assert shopper.line(loaf)["quantity"] == 6


def test_five_taps_and_place_order_ask_about_the_new_total(
    customer, shopper, loaf, network, new_holds
):
    customer.open("/basket")
    with network.holding_answers("POST /basket/items"):
        tap_five_times(customer, "One more Loaf")
        customer.button("Place order").click()

    customer.has_in_view("The total is now $27.00")
    expect(customer.page.locator(".sum")).to_contain_text("$27.00")
    assert new_holds() == []
    customer.button("Place order").click()
    assert shopper.order_of(customer)["items"][0]["quantity"] == 6


def test_a_weight_is_added_only_by_its_button_and_then_saves_itself(
    customer, shopper, store, sell, loaf, network
):
    brie = sell("Brie", 2000, price=2000, unit="kg")
    customer.open(f"/stores/{store}")
    customer.fill("Grams of Brie", "400")
    customer.page.get_by_label("Grams of Brie").blur()
    customer.has_in_view("A change is not saved")
    assert shopper.line(brie) is None

    network.is_down = True
    customer.button("Add Brie").click()
    customer.has_in_view("Not saved yet")
    network.is_down = False
    customer.follow("View basket")
    expect(customer.page.get_by_label("Grams of Brie")).to_have_value("400")

    customer.open(f"/products/{brie}")
    customer.sees("400 g in your basket")
    customer.fill("Grams of Brie", "750")
    customer.follow("View basket")
    customer.sees("$19.50")
    eventually(lambda: shopper.line(brie)["quantity"] == 750)


def test_the_suggested_weight_is_added_as_it_is_shown(customer, shopper, store, sell):
    brie = sell("Brie", 2000, price=2000, unit="kg")
    customer.open(f"/stores/{store}")
    customer.does_not_see("in your basket")

    customer.button("Add Brie").click()

    customer.sees("250 g in your basket")
    assert shopper.line(brie)["quantity"] == 250


@pytest.mark.slow
def test_a_basket_that_cannot_be_read_is_not_shown_as_empty(customer, store, loaf, stopped):
    with stopped("baskets"):
        customer.open(f"/stores/{store}")
        customer.sees("The baskets service is not answering")
        expect(customer.button("Add Loaf")).to_have_count(0)

    customer.follow("Try again")

    expect(customer.page.get_by_label("How many Loaf")).to_have_value("1")
