"""A picker in a hurry, on a slow network."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import SMALLEST_PHONE
from tests.support.console import enter
from tests.support.mall import answer


@pytest.fixture
def window():
    return {"viewport": SMALLEST_PHONE}


@pytest.fixture
def picker(person, network):
    return person("staff", proxy=network.proxy)


@pytest.fixture
def take(picker, mall):
    """Orders these goods, and opens their list as the picker's."""

    def start(goods, hold, **wishes):
        buyer = mall.customer()
        items = [{"product_id": id_, "quantity": n} | wishes for id_, n in goods.items()]
        body = {"payment_id": buyer.hold(hold), "items": items}
        order = answer(buyer.post("/orders", body), 202)["id"]
        mall.until(f"/shopping-lists/{order}", "available")
        answer(mall.admin.post(f"/shopping-lists/{order}/assign", {"bot_id": "staff"}))
        picker.open(f"/depot/{order}")
        return order

    return start


@pytest.fixture
def order(take, sell):
    return take({sell("Wine", barcode="501"): 6}, hold=2700)


def scan(picker, *codes):
    picker.page.get_by_label("Barcode").focus()
    for code in codes:
        picker.page.keyboard.type(f"{code}\n")


def line_of(mall, order):
    return mall.admin.read(f"/shopping-lists/{order}")["stops"][0]["items"][0]


def test_a_mark_that_is_corrected_during_its_save_is_the_one_invoiced(picker, network, mall, order):
    with network.holding_answers("POST .*/lines/"):
        enter(picker, "Missing Wine", "5")
        enter(picker, "Missing Wine", "2")
        picker.button("Finish picking").click()
        picker.sees("Saving")

    picker.sees("The list is done")
    assert mall.until(f"/invoices/{order}", "open")["amount"] == 4 * 450


def test_a_mark_made_offline_outlives_a_reload_and_blocks_the_finish(picker, network, mall, order):
    picker.button("Done with Wine").click()
    picker.sees("1 of 1 line marked")
    picker.page.route("**/lines/*", lambda route: route.abort())
    enter(picker, "Missing Wine", "2")
    picker.has_in_view("Not saved yet")

    picker.page.reload()
    picker.button("Finish picking").click()

    picker.has_in_view("Not done, because a change was not saved")
    expect(picker.page.get_by_label("Missing Wine")).to_have_value("2")
    picker.page.unroute("**/lines/*")
    picker.sees("2 missing")
    picker.button("Finish picking").click()
    assert mall.until(f"/invoices/{order}", "open")["amount"] == 4 * 450


def test_a_list_is_not_finished_with_another_tabs_marks(picker, network, mall, order):
    picker.button("Done with Wine").click()
    picker.sees("1 of 1 line marked")
    mark = {"bot_id": "staff", "picked": 1}
    path = f"/shopping-lists/{order}/lines/{line_of(mall, order)['line_id']}"

    with network.holding_answers("GET /depot/"):
        answer(mall.admin.send("PUT", path, mark))
        picker.button("Finish picking").click()
        picker.has_in_view("the marks have changed since you saw them")

    picker.sees("5 missing")
    assert mall.admin.read(f"/shopping-lists/{order}")["status"] == "assigned"


def test_each_scan_during_a_save_counts_and_a_wrong_code_stays_in_view(picker, network, order):
    with network.holding_answers("POST .*/scan"):
        scan(picker, "999", *["501"] * 6)

    picker.sees("Wine: 6 of 6")
    picker.has_in_view("Nothing on this list has the barcode 999")


def test_a_scan_whose_answer_is_lost_counts_once(picker, network, mall, order):
    network.lose_next_answer("POST .*/scan")

    scan(picker, "501")

    picker.sees("Wine: 1 of 6")
    assert (network.count("POST .*/scan"), line_of(mall, order)["picked"]) == (2, 1)


def test_stop_picking_is_in_view_at_the_end_of_a_long_list(picker, mall, take, sell):
    order = take({sell(f"Thing {n}"): 1 for n in range(12)}, hold=12 * 450)
    picker.button("Finish picking").scroll_into_view_if_needed()

    answer(mall.admin.post(f"/orders/{order}/cancel"))

    picker.has_in_view("Stop picking")
    assert picker.page.evaluate("scrollY") > SMALLEST_PHONE["height"] / 2


def test_a_substitute_for_one_of_three_leaves_the_other_two_found(picker, mall, take, sell):
    loaf, _ = sell("Loaf"), sell("Rye")
    take({loaf: 3}, hold=1350, substitutes=True)
    picker.follow("Choose a substitute for Loaf")

    enter(picker, "How much Rye", "1")

    picker.sees("1 missing")
    picker.sees("1 \N{MULTIPLICATION SIGN} Rye")
    assert mall.stock(loaf)["on_hand"] > 0


def test_a_substitute_by_weight_asks_how_much_of_the_line_there_is(picker, mall, take, sell):
    comte, _ = (sell(name, 2000, price=1000, unit="kg") for name in ("Comté", "Brie"))
    order = take({comte: 500}, hold=550, substitutes=True)
    picker.follow("Choose a substitute for Comté")

    picker.fill("Grams of Comté that you have", "300")
    enter(picker, "How much Brie", "200")

    picker.sees("weighs 300 g")
    assert line_of(mall, order)["substitute"]["quantity"] == 200
