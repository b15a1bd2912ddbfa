"""An order or a hold is for what the screen showed when its button was pressed."""

from playwright.sync_api import expect

from tests.support.mall import answer


def type_a_note(customer):
    customer.page.locator("summary").click()
    customer.fill("Note for the picker", "Crusty")


def test_a_note_does_not_slip_a_new_price_past_the_customer(customer, shopper, loaf, new_holds):
    customer.open("/basket")
    shopper.reprice(loaf, 790)
    type_a_note(customer)

    customer.button("Place order").click()

    customer.has_in_view("A price has changed: Loaf was $4.50, and is now $7.90")
    customer.sees("$7.90 each")
    assert new_holds() == []
    customer.button("Place order").click()
    order = shopper.order_of(customer)
    assert (order["total"], order["items"][0]["note"]) == (790, "Crusty")


def test_a_total_that_changes_under_a_finger_is_not_ordered(
    customer, shopper, loaf, network, new_holds
):
    customer.open("/basket")
    shopper.put(loaf, 3)
    type_a_note(customer)
    customer.button("Place order").hover()

    customer.page.mouse.down()
    customer.sees("$13.50")
    customer.button("Place order").hover()
    customer.page.mouse.up()

    expect(customer.page.locator("[aria-busy]")).to_have_count(0)
    assert (network.count("POST .*/checkout"), new_holds()) == (0, [])


def test_a_note_neither_undoes_nor_orders_another_tabs_quantity(customer, shopper, loaf, new_holds):
    customer.open("/basket")
    shopper.put(loaf, 3)
    type_a_note(customer)

    customer.button("Place order").click()

    customer.has_in_view("The basket has changed")
    expect(customer.page.get_by_label("How many Loaf")).to_have_value("3")
    assert (shopper.line(loaf)["note"], new_holds()) == ("Crusty", [])


def test_a_note_brings_back_nothing_that_another_tab_has_removed(
    customer, shopper, api_as, loaf, sell
):
    customer.open("/basket")
    shopper.put(sell("Mug"), 1)
    api = api_as("customer")
    answer(api.delete(f"/baskets/{api.get('/baskets/current').json()['id']}/items/{loaf}"))
    type_a_note(customer)

    customer.button("Place order").click()

    customer.has_in_view("That is no longer in your basket")
    assert shopper.line(loaf) is None


def test_a_changed_weight_is_priced_before_it_is_ordered(customer, shopper, sell, new_holds):
    shopper.put(sell("Brie", 2000, price=2000, unit="kg"), 250)
    customer.open("/basket")
    customer.fill("Grams of Brie", "750")

    customer.button("Place order").click()

    customer.has_in_view("The total is now $15.00")
    customer.sees("So we hold $16.50")
    assert new_holds() == []
    customer.button("Place order").click()
    assert shopper.order_of(customer)["total"] == 1500


def test_a_basket_that_another_tab_has_changed_and_ordered_is_said_to_differ(
    customer, person, shopper, loaf
):
    customer.open("/basket")
    shopper.put(loaf, 3)
    other = person("customer")
    other.open("/basket")
    other.button("Place order").click()
    order = shopper.order_of(other)

    customer.button("Place order").click()

    customer.has_in_view("already ordered, and not as you saw it")
    assert shopper.order_of(customer)["id"] == order["id"]


def test_a_changed_price_is_pointed_out_on_any_device(customer, shopper, loaf):
    shopper.reprice(loaf, 790)
    shopper.put(loaf, 2)

    customer.open("/basket")

    customer.sees("It was $4.50 when you added it")
    customer.button("Place order").scroll_into_view_if_needed()
    customer.has_in_view("A price has changed since you added Loaf")
    shopper.reprice(loaf, 450)
    customer.page.reload()
    customer.does_not_see("you added")


def test_a_new_card_is_held_only_for_the_amount_shown(
    customer, shopper, mall, cards, loaf, new_holds
):
    shopper.put(loaf, 2)
    customer.open("/basket")
    customer.button("Place order").click()
    order = shopper.order_of(customer)["id"]
    mall.picker().pick(order)
    [intent] = cards.intents(mall.until(f"/invoices/{order}", "open")["payment_id"])
    answer(cards.http.post(f"/sandbox/payment_intents/{intent['id']}/lapse"))
    customer.follow("Give a card again")
    customer.sees("We will hold $9.00")
    one_less = {"remove": [{"line_id": loaf, "quantity": 1}]}
    answer(mall.counter.post(f"/invoices/{order}/amend", one_less))

    customer.button("Use this card").click()

    customer.has_in_view("The amount is now $4.50")
    customer.sees("We will hold $4.50")
    assert new_holds() == ["canceled"]
    customer.button("Use this card").click()
    customer.sees("can now charge your new card")
    assert cards.held(mall.admin.read(f"/invoices/{order}")["payment_id"]) == 450


def test_details_that_were_changed_elsewhere_are_not_overwritten(customer, api_as):
    api = api_as("customer")
    customer.open("/account")
    customer.fill("Name", "Ada")
    answer(api.patch("/customers/me", json={"email": "new@example.com"}))

    customer.button("Save").click()

    expect(customer.page.locator("#warning")).to_be_in_viewport()
    expect(customer.page.get_by_label("Email")).to_have_value("new@example.com")
    customer.button("Save").click()
    customer.sees("Your details are saved")
    me = api.get("/customers/me").json()
    answer(api.patch("/customers/me", json={"name": "A Customer", "email": "customer@example.com"}))
    assert (me["name"], me["email"]) == ("Ada", "new@example.com")
