"""What a customer and the counter see of an order as it moves."""

from playwright.sync_api import expect

from tests.support.console import buy
from tests.support.mall import answer


def test_an_open_order_moves_on_after_the_console_restarts(customer, mall, store, sell, stopped):
    sell("Loaf")
    order = buy(customer, store)
    customer.sees("our pickers will fetch it")
    with stopped("console"):
        expect(customer.page.locator("#offline")).to_be_visible()

    mall.picker().pick(order)

    customer.sees("It is at the depot")
    customer.sees("We keep it until")
    expect(customer.page.locator("#offline")).to_be_hidden()


def test_a_short_pick_that_is_waived_has_nothing_to_pay(customer, person, mall, store, sell):
    gum = sell("Gum", price=30)
    order = buy(customer, store, 2)
    customer.sees(mall.admin.read(f"/stores/{store}")["name"])
    mall.picker().pick(order, missing={gum: 1})

    expect(customer.page.get_by_role("row", name="To pay")).to_contain_text("Nothing")
    staff = person("staff")
    staff.open(f"/counter/{order}")
    staff.button("Hand over, with nothing to charge").click()
    expect(customer.page.get_by_role("row", name="Paid")).to_contain_text("Nothing")
    customer.follow("My orders")
    customer.sees("1 × Gum\nnot all found")  # noqa: RUF001


def test_a_refund_whose_answer_was_lost_is_made_once_after_a_reload(person, mall):
    shopper, staff = mall.customer(), person("staff")
    order = shopper.order({mall.product(900): 1}, shopper.hold(900))
    mall.picker().pick(order)
    mall.counter.hand_over(order)
    staff.open(f"/counter/{order}")
    staff.page.route("**/refund", lambda route: (route.fetch(), route.abort()), times=1)
    staff.fill("Amount", "1.50")
    staff.fill("Reason", "Stale")
    staff.button("Refund").click()
    staff.sees("The mall did not answer")

    staff.page.reload()
    staff.button("Refund").click()

    staff.sees("Refunded.")
    assert answer(mall.admin.send("GET", f"/invoices/{order}"))["refunded"] == 150


def test_a_404_from_a_starting_ingress_does_not_make_the_next_try_a_new_refund(person, mall):
    shopper, staff = mall.customer(), person("staff")
    order = shopper.order({mall.product(900): 1}, shopper.hold(900))
    mall.picker().pick(order)
    mall.counter.hand_over(order)
    staff.open(f"/counter/{order}")
    staff.fill("Amount", "1.50")
    staff.fill("Reason", "Stale")
    for fail in (
        lambda route: (route.fetch(), route.abort()),
        lambda route: route.fulfill(status=404, body="404 page not found"),
    ):
        staff.page.route("**/refund", fail, times=1)
        staff.button("Refund").click()
        staff.sees("The mall did not answer")

    staff.button("Refund").click()

    staff.sees("Refunded.")
    assert mall.admin.read(f"/invoices/{order}")["refunded"] == 150
