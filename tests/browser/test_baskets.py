"""One basket, wherever its customer is, and nothing that was typed is lost."""

from playwright.sync_api import expect

from tests.support.console import buy, fill_basket


def test_the_basket_outlives_signing_out_and_is_on_every_device(customer, person, store, sell):
    sell("Loaf")
    fill_basket(customer, store, 2)
    customer.button("Sign out").click()
    customer.sees("You are signed out")

    for device in customer.sign_in("customer"), person("customer"):
        device.open("/basket")
        device.sees("$9.00")


def test_two_quick_presses_with_no_basket_add_both(customer, store, sell):
    sell("Loaf"), sell("Mug")
    customer.open(f"/stores/{store}")

    customer.page.locator("[id^=add-]").evaluate_all("all => all.forEach(each => each.click())")

    customer.sees("View basket · 2 items")


def test_what_is_put_back_joins_the_basket(customer, store, sell):
    sell("Loaf"), sell("Mug")
    order = buy(customer, store)
    customer.sees("our pickers will fetch it")
    customer.page.on("dialog", lambda dialog: dialog.accept())
    customer.button("Cancel order").click()
    customer.sees("The hold on your card is released")
    customer.open(f"/stores/{store}")
    customer.button("Add Mug").click()
    customer.sees("1 item")

    customer.open(f"/orders/{order}")
    customer.button("Put these back in my basket").click()

    expect(customer.page.locator(".line strong:not(.amount)")).to_have_text(["Mug", "Loaf"])


def test_a_name_outlives_a_plus_an_outage_and_the_end_of_the_session(
    newcomer, store, sell, stopped
):
    sell("Loaf")
    fill_basket(newcomer, store, 1)
    name = newcomer.page.get_by_label("Name")

    newcomer.button("One more Loaf").click()
    newcomer.sees("$9.00")
    expect(name).to_have_value("A Customer")
    expect(newcomer.button("One more Loaf")).to_be_focused()

    with stopped("customers"):
        newcomer.button("Place order").click()
        newcomer.sees("Nothing is lost")
        assert newcomer.page.reload().status == 503
    expect(name).to_have_value("A Customer")

    newcomer.page.context.clear_cookies()
    newcomer.button("Place order").click()
    newcomer.page.locator("button[value=customer2]").click()
    expect(name).to_have_value("A Customer")
    newcomer.button("Place order").click()
    newcomer.sees("our pickers will fetch it")


def test_saving_one_product_keeps_what_is_typed_in_another(person, store, sell):
    sell("Loaf"), sell("Mug")
    merchant = person("merchant")
    merchant.open(f"/merchant/stores/{store}")
    prices = merchant.page.get_by_label("Price")
    prices.nth(0).fill("1.00")
    prices.nth(1).fill("2.00")

    merchant.button("Save Loaf").click()

    merchant.sees("Saved.")
    assert [price.input_value() for price in prices.all()] == ["1.00", "2.00", ""]
