"""The steps of the scenarios in features/.

A step hands what it made to later ones as a fixture (`target_fixture`). The steps about the order's
status, the open invoice, searches and the freed card wait for the mall to get there. The others
look once, because what they check must already be right by then.
"""

from decimal import Decimal

import pytest
from pytest_bdd import given, parsers, scenarios, then, when

from tests.support.mall import answer
from tests.support.waiting import eventually

scenarios("features")
# Steps ask for their fixtures too late to put a scenario in the process that has the stack.
pytestmark = pytest.mark.usefixtures("stack")

TYPES = {
    "Money": lambda dollars: int(Decimal(dollars) * 100),
    "Product": lambda name: name.removesuffix("s"),
    "Reason": lambda words: words.replace(" ", "_"),
}


def phrase(pattern):
    return parsers.parse(pattern, extra_types=TYPES)


def quantities(goods, products):
    """Turns "3 teas and 1 mug" into a quantity for each product's id."""
    lines = (line.split() for line in goods.split(" and "))
    return {products[TYPES["Product"](name)]: int(number) for number, name in lines}


@pytest.fixture
def products():
    """The id of each product, by its name in the scenario."""
    return {}


@pytest.fixture
def hold():
    """None, until a step places one."""


@given(phrase("the {store} has {on_hand:d} {product:Product} at ${price:Money}"))
def stock_a_store(mall, products, store, on_hand, product, price):
    products[product] = mall.product(price, on_hand, mall.open_store(store))


@given("a registered customer", target_fixture="customer")
def registered_customer(mall):
    return mall.customer()


@given("a customer who has not registered", target_fixture="customer")
def unregistered_customer(mall):
    return mall.visitor()


@given("the mall has disabled the customer")
def disable_customer(mall, customer):
    answer(mall.admin.post(f"/customers/{customer.id}/disable"))


@given(phrase("a hold of ${amount:Money} on the customer's card"), target_fixture="hold")
def place_hold(customer, amount):
    return customer.hold(amount)


@when("the customer registers")
def register(customer):
    customer.register()


@when(phrase("the customer orders {goods}"), target_fixture="order")
def place_order(customer, products, hold, goods):
    return customer.order(quantities(goods, products), hold)


@when("the customer cancels the order")
def cancel_order(customer, order):
    customer.cancel(order)


@when("the customer cancels the invoice")
def cancel_invoice(customer, order):
    answer(customer.post(f"/invoices/{order}/cancel"))


@when("a bot starts on the order", target_fixture="bot")
def start_picking(mall, order):
    bot = mall.picker()
    bot.take(order)
    return bot


@when("a bot picks the order")
def pick_everything(mall, order):
    mall.picker().pick(order)


@when(phrase("a bot picks the order but cannot find {goods}"))
def pick_short(mall, products, order, goods):
    mall.picker().pick(order, missing=quantities(goods, products))


@when("the counter hands the order over", target_fixture="receipt")
def hand_over(mall, order):
    return mall.counter.hand_over(order)


@then(phrase("the order is {status:w} with a total of ${total:Money}"))
def order_has_total(mall, order, status, total):
    assert mall.until_order(order, status)["total"] == total


@then(phrase("the order is completed with ${total:Money} of goods picked"))
def order_has_picked_total(mall, order, total):
    assert mall.until_order(order, "completed")["picked_total"] == total


@then(phrase('the order is {status:w} with the reason "{reason:Reason}"'))
def order_is_off(mall, order, status, reason):
    assert mall.until_off(order, status)["reason"] == reason


@then("a request to cancel the order is referred to the invoice")
def cancel_is_referred(customer, order):
    refusal = answer(customer.post(f"/orders/{order}/cancel"), 409)
    assert refusal["invoice"] == f"/api/v1/invoices/{order}"


@then(phrase("the stock is {on_hand:d} {product:Product} with {reserved:d} reserved"))
def stock_is(mall, products, on_hand, product, reserved):
    assert mall.stock(products[product]) == {"on_hand": on_hand, "reserved": reserved}


@then("the shopping list is cancelled")
def shopping_list_is_cancelled(mall, order):
    assert mall.admin.read(f"/shopping-lists/{order}")["status"] == "cancelled"


@then("the order has no shopping list")
def has_no_shopping_list(mall, order):
    assert mall.admin.send("GET", f"/shopping-lists/{order}").status_code == 404


@then("the bot can no longer finish picking")
def picking_is_refused(bot, order):
    assert answer(bot.try_complete(order), 409)["code"] == "wrong_state"


@then(phrase("an invoice is open for ${amount:Money}"))
def invoice_is_open(mall, order, amount):
    assert mall.until(f"/invoices/{order}", "open")["amount"] == amount


@then("there is no invoice")
def no_invoice(customer, order):
    assert customer.send("GET", f"/invoices/{order}").status_code == 404


@then("the counter can no longer take payment")
def payment_is_refused(mall, order):
    assert mall.counter.post(f"/invoices/{order}/pay").status_code == 409


@then(phrase("the receipt shows ${amount:Money} paid from the hold"))
@then(phrase("the receipt shows ${amount:Money} paid with no hold"))
def receipt_shows(receipt, hold, amount):
    assert (receipt["status"], receipt["amount"], receipt["payment_id"]) == ("paid", amount, hold)


@then(phrase("the hold is {status:w}"))
@then(phrase("the hold is still {status:w}"))
def hold_is(mall, hold, status):
    assert mall.payment(hold)["status"] == status


@then(phrase("the card has ${held:Money} held and ${charged:Money} charged"))
def card_shows(cards, hold, held, charged):
    assert (cards.held(hold), cards.charged(hold)) == (held, charged)


@then("the card is freed with nothing charged")
def card_is_freed(cards, hold):
    cards.until_voided(hold)


@then(phrase('a search shows the order as {status:w} with the reason "{reason:Reason}"'))
def search_shows_reason(mall, order, status, reason):
    assert mall.until(f"/search/orders/{order}", status)["reason"] == reason


@then(phrase("the customer's search for {status:w} orders finds only this one:"))
def search_finds_order(customer, order, status, datatable):
    expected = {store: (int(ordered), int(picked)) for store, ordered, picked in datatable[1:]}

    def search_agrees():
        found = customer.read(f"/search/orders?status={status}")["items"]
        assert [(o["id"], o["customer_name"]) for o in found] == [(order, customer.subject)]
        lines = {i["store_name"]: (i["quantity"], i["picked"]) for i in found[0]["items"]}
        assert lines == expected
        return True

    eventually(search_agrees)
