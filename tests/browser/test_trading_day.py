"""The customer, the picker and the counter, each on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.console import buy, enter
from tests.support.mall import answer, unique


@pytest.fixture
def window():
    return {"viewport": PHONE}


@pytest.fixture
def staff(person):
    staff = person("staff")
    staff.page.on("dialog", lambda dialog: dialog.accept())
    return staff


@pytest.fixture
def order(mall, sell):
    """Of three loaves, by a customer called Anna."""
    buyer = mall.customer()
    answer(buyer.send("PATCH", "/customers/me", {"name": "Anna Berg"}))
    order = buyer.order({sell("Loaf"): 3}, buyer.hold(1350))
    mall.until(f"/shopping-lists/{order}", "available")
    return order


@pytest.fixture
def ready(mall, order):
    mall.picker().pick(order)
    mall.until(f"/invoices/{order}", "open")
    return order


def take(staff, order):
    staff.open(f"/depot/{order}")
    staff.button("Take this list").click()
    staff.sees("It is yours until")


def lacks(someone, text):
    expect(someone.page.locator("main")).not_to_contain_text(text)


def test_a_market_order_from_the_shop_to_the_counter(
    customer, staff, mall, cards, store, sell, slot
):
    cheese = sell("Comté", 2000, price=2490, unit="kg", perishable=True)
    wine = sell("Wine", price=900, min_age=18, barcode="0123456789012")
    sell("Loaf"), sell("Rye", price=400)
    customer.open(f"/products/{cheese}")
    customer.sees("up to 10% more")
    enter(customer, "Grams of Comté", "500")
    customer.sees("1 item")
    customer.open(f"/stores/{store}")
    for count, name in enumerate(["Wine", "Loaf"], start=2):
        customer.button(f"Add {name}").click()
        customer.sees(f"{count} items")
    customer.follow("View basket")
    customer.page.locator("summary").last.click()
    customer.page.get_by_label("If it is out").last.check()
    customer.sees("Substitutes allowed")
    enter(customer, "Note for the picker", "Crusty <b>please</b>")
    customer.sees("“Crusty")
    customer.sees("So we hold $27.20")
    customer.page.get_by_label("Pickup time").select_option(slot)
    customer.button("Place order").click()
    customer.sees("Your pickup time is")
    order = customer.page.url.rpartition("/")[2]

    mall.until(f"/shopping-lists/{order}", "available")
    take(staff, order)
    staff.sees("Crusty <b>please</b>")
    enter(staff, "Barcode", "999")
    staff.sees("Nothing on this list has the barcode 999")
    enter(staff, "Barcode", "123456789012")
    staff.sees("Wine: 1 of 1")
    staff.button("Finish picking").click()
    staff.sees("Not marked yet: Comté and 1 more")
    enter(staff, "Grams of Comté", "540")
    staff.sees("weighs 540 g")
    staff.follow("Choose a substitute for Loaf")
    staff.button("Take Rye").click()
    staff.sees("1 \N{MULTIPLICATION SIGN} Rye")
    assert staff.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    enter(staff, "Shelf", "B2")
    staff.sees("The list is done")
    customer.sees("Rye substitute")

    staff.open(f"/counter/{order}")
    for shown in "Shelf B2", "chilled", "I have checked that they are 18 or over":
        staff.sees(shown)
    assert staff.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    staff.button("Take off Wine").click()
    lacks(staff, "I have checked")
    staff.fill("Collected by", "A neighbour")
    staff.button("Charge $17.45 and hand over").click()
    staff.sees("The goods may go")
    customer.sees("1 taken off")

    assert cards.charged(mall.admin.read(f"/orders/{order}")["payment_id"]) == 1345 + 400
    assert (mall.stock(cheese)["on_hand"], mall.stock(wine)["on_hand"]) == (1460, 10)
    staff.open(f"/counter/{order}")
    staff.sees(re.compile(r"Collected at \d+:\d\d.*by A neighbour"))
    lacks(staff, "The goods may go")


def test_a_mistyped_weight_is_questioned_even_if_finish_is_pressed_at_once(staff, mall, sell):
    buyer, cheese = mall.customer(), sell("Comté", 9000, price=2490, unit="kg")
    order = buyer.order({cheese: 500}, buyer.hold(1370))
    mall.until(f"/shopping-lists/{order}", "available")
    take(staff, order)
    enter(staff, "Grams of Comté", "480")
    staff.sees("weighs 480 g")

    staff.fill("Grams of Comté", "4800")
    staff.button("Finish picking").click()

    staff.sees("pays for at most 550 g. The store would give away 4,250 g, worth $105.83")
    assert mall.admin.read(f"/shopping-lists/{order}")["status"] == "assigned"
    staff.follow("No, weigh it again")
    staff.sees("weighs 480 g")
    enter(staff, "Grams of Comté", "800")
    staff.button("Yes, it weighs 800 g").click()
    staff.sees("1 of 1 line marked")
    staff.button("Finish picking").click()
    staff.sees("The list is done")
    assert mall.stock(cheese) == {"on_hand": 8200, "reserved": 0}


def test_the_rest_of_a_line_stays_reserved_between_its_scans(staff, mall, sell):
    buyer, wine = mall.customer(), sell("Wine", 3, price=900, barcode="501")
    order = buyer.order({wine: 3}, buyer.hold(2700))
    mall.until(f"/shopping-lists/{order}", "available")
    take(staff, order)

    enter(staff, "Barcode", "501")

    staff.sees("Wine: 1 of 3")
    assert mall.stock(wine) == {"on_hand": 3, "reserved": 3}
    staff.sees("0 of 1 line marked")
    staff.button("Finish picking").click()
    staff.sees("2 not scanned")
    assert mall.stock(wine) == {"on_hand": 3, "reserved": 3}
    staff.button("Yes, finish without it").click()
    staff.sees("The list is done")
    assert mall.stock(wine) == {"on_hand": 0, "reserved": 0}


def test_marks_outlive_a_reload_and_enter_does_not_finish_the_list(staff, mall, order):
    take(staff, order)
    enter(staff, "Missing Loaf", "2")
    staff.sees("2 missing")
    staff.page.reload()
    assert mall.admin.read(f"/shopping-lists/{order}")["status"] == "assigned"

    staff.button("Finish picking").click()

    staff.sees("The list is done")
    assert mall.until_order(order, "ready")["picked_total"] == 450
    staff.open(f"/depot/{order}")
    staff.sees("2 missing")


def test_a_mark_that_was_not_saved_stops_the_finish(staff, order):
    take(staff, order)
    staff.button("Done with Loaf").click()
    staff.sees("1 of 1 line marked")
    staff.page.route("**/lines/*", lambda route: route.abort())

    staff.fill("Missing Loaf", "1")
    staff.button("Finish picking").click()

    staff.sees("Not done, because a change was not saved")


def test_a_picker_is_told_what_to_do_when_the_list_is_lost_or_cancelled(staff, mall, order):
    take(staff, order)
    staff.button("Done with Loaf").click()
    staff.sees("1 of 1 line marked")

    answer(mall.admin.post(f"/shopping-lists/{order}/release", {"bot_id": "staff"}))
    staff.sees("Nobody has this list now")
    mall.picker().take(order)
    staff.sees("give them to that picker")
    answer(mall.admin.post(f"/orders/{order}/cancel"))
    staff.sees("take the goods back to their stores")


def test_a_lapsed_hold_is_replaced_from_the_customers_phone(
    customer, staff, mall, cards, store, sell
):
    sell("Loaf")
    order = buy(customer, store)
    mall.picker().pick(order)
    [intent] = cards.intents(mall.until(f"/invoices/{order}", "open")["payment_id"])
    staff.open(f"/counter/{order}")
    answer(cards.http.post(f"/sandbox/payment_intents/{intent['id']}/lapse"))

    staff.sees("Not paid: keep the goods")
    expect(staff.page.locator("svg.segno")).to_be_visible()
    customer.open(staff.page.get_by_text(f"/orders/{order}/card").inner_text())
    customer.page.get_by_label("3-D Secure").check()
    customer.button("Use this card").click()
    customer.button("Approve").click()
    customer.sees("can now charge your new card")

    staff.button("Charge").click()
    staff.sees("The goods may go")
    customer.sees("You have collected it")
    customer.does_not_see("can now charge")


def test_of_two_clerks_who_press_charge_only_one_may_hand_over(staff, person, ready):
    other = person("staff")
    for clerk in staff, other:
        clerk.open(f"/counter/{ready}")
    # So that the second page is not updated before its button is pressed.
    other.page.route(f"**/counter/{ready}", lambda route: route.abort())

    staff.button("Charge").click()
    staff.sees("The goods may go")
    other.button("Charge").click()

    other.sees("Do not hand it over again")
    lacks(other, "The goods may go")


def test_a_refund_whose_answer_is_lost_is_shown_and_not_made_again(staff, mall, ready):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    mall.counter.hand_over(ready)
    staff.open(f"/counter/{ready}")
    staff.page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    staff.page.route("**/refund", lose_the_answer, times=1)
    staff.fill("Amount", "2")
    enter(staff, "Reason", "Stale")
    staff.sees("did not answer")

    # The page is not updated meanwhile, so the clerk does not see the refund in time.
    enter(staff, "Reason", "Very stale")

    staff.sees("an earlier try came first")
    staff.sees("Refund: Stale")
    staff.sees("up to $11.50")
    assert [r["reason"] for r in mall.admin.read(f"/invoices/{ready}/refunds")["items"]] == [
        "Stale"
    ]


def test_the_counters_page_goes_on_updating_after_an_error(staff, mall, ready):
    staff.open(f"/counter/{ready}")
    staff.page.route("**/pay", lambda route: route.abort())
    staff.fill("Collected by", "Half typed")
    staff.button("Charge").click()
    staff.sees("did not answer")

    answer(mall.admin.post(f"/invoices/{ready}/cancel"))

    staff.sees("Do not hand over: the order was cancelled. The customer or our staff asked")
    lacks(staff, "and hand over")


def test_the_counter_finds_people_first_and_copes_with_outages(staff, mall, sell, ready, stopped):
    buyer = mall.customer()
    cans = buyer.order({sell(unique("Canned tomatoes")): 1}, buyer.hold(450))
    mall.until(f"/search/orders/{cans}", "approved")
    code = mall.until(f"/search/orders/{ready}", "ready")["code"]

    staff.open("/counter?q=Ann")
    expect(staff.page.locator("tbody tr").first).to_contain_text(code)
    with stopped("search"), stopped("payments"):
        staff.search(f"{code[:3]} {code[3:]}".lower())
        staff.sees("Part of this page is missing")
        staff.follow(code)
        staff.sees("Keep the goods")
    staff.sees("Charge $13.50")


def test_an_admin_sets_the_hours(person, mall, slot):
    admin = person("admin")
    admin.open("/ops/pickup")
    enter(admin, "Monday", "18:00-9:00")
    admin.sees("Give hours such as")

    enter(admin, "Monday", "9:00-13:00, 14:00 - 18:00")

    admin.sees("Saved")
    assert mall.admin.read("/pickup/schedule")["hours"]["mon"] == [
        ["09:00", "13:00"],
        ["14:00", "18:00"],
    ]
