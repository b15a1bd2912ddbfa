"""However far an order has come, cancelling it leaves no stock reserved and no hold bound."""

import time
from contextlib import ExitStack

import pytest

from tests.support.mall import answer, at_once

UNTOUCHED = {"on_hand": 50, "reserved": 0}


@pytest.fixture
def tea(mall):
    return mall.product(300, on_hand=50)


@pytest.fixture
def customer(mall):
    return mall.customer()


def assert_not_bound(hold, mall, cards):
    """A hold that the order had not taken yet stays usable. Any other is voided."""
    payment = mall.payment(hold)
    if payment["order_id"] is None:
        assert (payment["status"], cards.charged(hold)) == ("authorized", 0)
    else:
        assert payment["status"] == "released"
        cards.until_voided(hold)


@pytest.mark.parametrize(
    ("participant", "command"),
    [
        ("customers", "AuthorizeCustomer"),
        ("depot", "CreateShoppingList"),
        ("payments", "ConfirmPayment"),
    ],
)
def test_an_order_is_cancelled_while_a_step_before_approval_is_unanswered(
    mall, cards, stopped, tea, customer, participant, command
):
    hold = customer.hold(600)
    with stopped(participant):
        order = customer.order({tea: 2}, hold)
        mall.until_awaiting(order, command)
        customer.cancel(order)

    assert mall.until_off(order, "cancelled")["reason"] == "requested"
    assert mall.sagas(order)["CreateOrder"]["status"] == "compensated"
    assert mall.stock(tea) == UNTOUCHED
    assert_not_bound(hold, mall, cards)


def test_an_order_is_cancelled_between_approval_and_the_start_of_shopping(
    mall, cards, stopped, tea, customer
):
    hold = customer.hold(600)
    with ExitStack() as outage:
        with stopped("payments"):
            order = customer.order({tea: 2}, hold)
            mall.until_awaiting(order, "ConfirmPayment")
            outage.enter_context(stopped("depot"))
        mall.until_awaiting(order, "InitiateShopping")
        customer.cancel(order)

    mall.until_off(order, "cancelled")
    assert mall.admin.read(f"/shopping-lists/{order}")["status"] == "cancelled"
    assert mall.stock(tea) == UNTOUCHED
    cards.until_voided(hold)


def test_cancels_spread_over_the_length_of_a_saga_leave_nothing_behind(mall, cards, tea, customer):
    holds = [customer.hold(300) for _ in range(20)]
    began = time.monotonic()
    mall.until_order(customer.order({mall.product(0): 1}, hold=None), "approved")
    length = time.monotonic() - began

    def order_and_cancel(number):
        order = customer.order({tea: 1}, holds[number])
        # This chooses the moment of the cancel. Every moment must give the same result.
        time.sleep(2 * length * number / len(holds))
        return customer.cancel(order)["id"]

    for order in at_once(order_and_cancel, range(len(holds))):
        mall.until_off(order, "cancelled")
    assert mall.stock(tea) == UNTOUCHED
    for hold in holds:
        assert_not_bound(hold, mall, cards)


def test_an_order_is_cancelled_while_it_is_being_picked(mall, cards, tea, customer):
    hold, picker = customer.hold(600), mall.picker()
    order = customer.order({tea: 2}, hold)
    picker.take(order)

    customer.cancel(order)

    assert mall.until_off(order, "cancelled")["reason"] == "requested"
    assert answer(picker.try_complete(order), 409)["code"] == "wrong_state"
    assert mall.stock(tea) == UNTOUCHED
    cards.until_voided(hold)


def test_a_ready_order_is_cancelled_by_its_invoice_and_the_picked_goods_return(
    mall, cards, tea, customer
):
    hold = customer.hold(900)
    order = customer.order({tea: 3}, hold)
    mall.picker().pick(order, missing={tea: 1})
    mall.until(f"/invoices/{order}", "open")

    refusal = answer(customer.post(f"/orders/{order}/cancel"), 409)
    assert refusal["invoice"] == f"/api/v1/invoices/{order}"
    answer(customer.post(f"/invoices/{order}/cancel"))

    assert mall.until_off(order, "cancelled")["reason"] == "requested"
    assert mall.counter.post(f"/invoices/{order}/pay").status_code == 409
    assert mall.stock(tea) == {"on_hand": 49, "reserved": 0}
    cards.until_voided(hold)


def test_an_order_of_which_nothing_is_found_is_cancelled(mall, cards, tea, customer):
    hold = customer.hold(600)
    order = customer.order({tea: 2}, hold)

    mall.picker().pick(order, missing={tea: 2})

    assert mall.until_off(order, "cancelled")["reason"] == "nothing_picked"
    assert customer.send("GET", f"/invoices/{order}").status_code == 404
    assert mall.stock(tea) == {"on_hand": 48, "reserved": 0}
    cards.until_voided(hold)
