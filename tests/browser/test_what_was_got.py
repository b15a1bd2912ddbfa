"""Lists and orders say what was got, and a store sees only its own part."""

import csv

import pytest
from playwright.sync_api import expect

from tests.support.browser import SMALLEST_PHONE
from tests.support.mall import Customer, answer
from tests.support.waiting import eventually


@pytest.fixture
def window():
    return {"viewport": SMALLEST_PHONE}


@pytest.fixture
def buyer(mall, stack, customer):
    """The signed-in customer, at the API."""
    return Customer(mall.http, "customer", stack.token("customer"))


@pytest.fixture
def buying_merchant(mall, stack):
    """Erased afterwards, or their stores' emails would go to their address."""
    merchant = Customer(mall.http, "merchant", stack.token("merchant")).register()
    yield merchant
    merchant.send("DELETE", "/customers/me").raise_for_status()


def row_of(person, mall, order):
    return person.page.get_by_role("row").filter(
        has_text=mall.admin.read(f"/orders/{order}")["code"]
    )


def until_found(mall, order, condition):
    eventually(lambda: condition(mall.admin.read(f"/search/orders/{order}")))


def line_of(mall, order, product):
    items = mall.admin.read(f"/orders/{order}")["items"]
    return next(item["line_id"] for item in items if item["product_id"] == product)


def test_a_substitute_a_weight_and_a_missing_line_are_shown_as_they_were_got(
    customer, mall, sell, buyer
):
    honey, clover = sell("Wild honey", price=1400), sell("Clover honey", price=1400)
    cheese, tart = sell("Cheese", 5000, unit="kg", price=2000), sell("Tart")
    picker = mall.picker()
    items = [{"product_id": honey, "quantity": 1, "substitutes": True}]
    items += [{"product_id": cheese, "quantity": 500}, {"product_id": tart, "quantity": 2}]
    body = {"payment_id": buyer.hold(4000), "items": items}
    order = answer(buyer.post("/orders", body), 202)["id"]
    picker.take(order)
    for product, mark in {
        honey: {"picked": 0, "substitute": {"product_id": clover, "quantity": 1}},
        cheese: {"picked": 480},
        tart: {"picked": 0},
    }.items():
        path = f"/shopping-lists/{order}/lines/{line_of(mall, order, product)}"
        answer(picker.send("PUT", path, mark | {"bot_id": picker.subject}))
    answer(picker.try_complete(order))
    mall.until(f"/search/orders/{order}", "ready")

    customer.open("/orders")

    row = row_of(customer, mall, order)
    for shown in "1 \u00d7 Clover honey", "480 g Cheese", "not all found", "$23.60":
        expect(row).to_contain_text(shown)
    for not_got in "Wild honey", "Tart":
        expect(row).not_to_contain_text(not_got)
    row.get_by_role("link").click()
    for name, quantity, amount in (
        ("For 1 \u00d7 Wild honey", "1", "$14.00"),
        ("500 g ordered", "480 g", "$9.60"),
        ("2 not found", "None", "$0.00"),
    ):
        cells = customer.page.get_by_role("row").filter(has_text=name).locator(".number")
        expect(cells).to_have_text([quantity, amount])


def test_the_counters_list_and_the_order_follow_what_is_taken_off(person, mall, sell):
    loaf, wine, buyer = sell("Loaf"), sell("Wine", price=900), mall.customer()
    order = buyer.order({loaf: 2, wine: 1}, buyer.hold(1800))
    mall.picker().pick(order)
    mall.until(f"/invoices/{order}", "open")
    remove = [{"line_id": line_of(mall, order, wine), "quantity": 1}]
    answer(mall.counter.post(f"/invoices/{order}/amend", {"remove": remove}))
    until_found(mall, order, lambda found: found["picked_total"] == 900)
    clerk = person("staff")

    clerk.open("/counter")

    row = row_of(clerk, mall, order)
    for shown in "2 \u00d7 Loaf", "goods taken off", "$9.00":
        expect(row).to_contain_text(shown)
    for wrong in "Wine", "not all found":
        expect(row).not_to_contain_text(wrong)
    clerk.open(f"/orders/{order}")
    wines = clerk.page.get_by_role("row").filter(has_text="1 taken off")
    expect(wines.locator(".number")).to_have_text(["None", "$0.00"])


@pytest.mark.slow
def test_the_counters_list_names_a_bag_that_is_paid_for(person, mall, sell, cards):
    buyer, clerk = mall.customer(), person("staff")
    order = buyer.order({sell("Loaf"): 1}, buyer.hold(450))
    mall.picker().pick(order)
    mall.until(f"/invoices/{order}", "open")
    clerk.open("/counter")
    cards.http.post("/sandbox/faults", json={"operation": "capture", "effect": "fail"})

    answer(mall.counter.post(f"/invoices/{order}/pay"), 202)

    expect(row_of(clerk, mall, order)).to_contain_text("paid, not handed over")
    mall.counter.hand_over(order)


def test_each_store_sees_its_own_lines_and_refunds_even_in_its_owners_purchase(
    person, mall, sell, buying_merchant
):
    loaf, theirs, buyer = sell("Loaf"), mall.product(700), buying_merchant
    order = buyer.order({loaf: 2, theirs: 1}, buyer.hold(1600))
    mall.picker().pick(order)
    mall.counter.hand_over(order)

    def bring_back(product, refunded_in_all):
        lines = [{"line_id": line_of(mall, order, product), "quantity": 1}]
        body = {"lines": lines, "reason": "Unwanted"}
        answer(mall.counter.post(f"/invoices/{order}/refunds", body), 201)
        until_found(mall, order, lambda found: found["refunded"] == refunded_in_all)
        merchant.open(f"/merchant/orders?q={order}")

    merchant = person("merchant")
    row = row_of(merchant, mall, order)
    bring_back(theirs, 700)
    expect(row).to_contain_text("$9.00")
    expect(row).not_to_contain_text("refund")
    bring_back(loaf, 1150)

    expect(row).to_contain_text("$4.50 refunded")
    with merchant.page.expect_download() as download:
        merchant.follow("Download for a spreadsheet")
    [line] = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert (line["Refunded on the order"], line["Returned"]) == ("4.50", "1")
    row.get_by_role("link").click()
    merchant.sees("1 returned")
    expect(merchant.page.locator("tbody tr")).to_have_count(1)
    expect(merchant.page.locator("tfoot .number")).to_have_text(["$9.00", "$4.50"])


@pytest.mark.slow
def test_a_list_whose_service_is_down_does_not_read_as_empty(person, mall, store, sell, stopped):
    loaf, buyer, admin = sell("Loaf"), mall.customer(), person("admin")
    order = buyer.order({loaf: 1}, buyer.hold(450))
    code = mall.until_order(order, "approved")["code"]

    with stopped("search"), stopped("depot"):
        for path, shown in {
            f"/counter?q={buyer.subject}": "Orders cannot be searched just now",
            f"/counter?q={code}": "1 \u00d7 Loaf",
            "/merchant/orders": "The search service",
            f"/merchant/stores/{store}": "Stock not known",
            f"/merchant/products/{loaf}/details": "They cannot be shown just now",
        }.items():
            admin.open(path)
            admin.sees(shown)
            admin.does_not_see("No order")
