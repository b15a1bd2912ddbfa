"""What two clerks and a customer see of one order."""

import pytest
from playwright.sync_api import expect

from tests.support.mall import answer
from tests.support.rig import key
from tests.support.waiting import eventually


@pytest.fixture
def order(mall, api_as, sell):
    """Wine for 12.00 and bread for 3.00, in a bag on B7."""
    api, wine, bread = api_as("customer"), sell("Wine", price=1200), sell("Bread", price=300)
    api.post("/customers", json={"name": "A Customer", "email": "customer@example.com"})
    card = {"amount": 1500, "payment_method": "pm_card_visa"}
    hold = answer(api.post("/payments", json=card, headers=key()), 201)["id"]
    items = [{"product_id": id_, "quantity": 1} for id_ in (wine, bread)]
    body = {"payment_id": hold, "items": items}
    order = answer(api.post("/orders", json=body, headers=key()), 202)["id"]
    mall.until(f"/shopping-lists/{order}", "available")
    answer(mall.admin.post(f"/shopping-lists/{order}/assign", {"bot_id": "bot"}))
    answer(mall.admin.post(f"/shopping-lists/{order}/complete", {"bot_id": "bot", "shelf": "B7"}))
    mall.until(f"/invoices/{order}", "open")
    return order


def test_a_clerk_never_charges_another_amount_than_the_button_shows(person, mall, order):
    clerk = person("staff")
    clerk.open(f"/counter/{order}")
    clerk.page.route(f"**/counter/{order}", lambda poll: poll.abort())
    wine = {"line_id": mall.admin.read(f"/invoices/{order}")["lines"][0]["line_id"], "quantity": 1}
    answer(mall.counter.post(f"/invoices/{order}/amend", {"remove": [wine]}))

    clerk.button("Charge $15.00").click()

    clerk.sees("The order has changed, and comes to $3.00.")
    assert mall.admin.read(f"/invoices/{order}")["status"] == "open"


def test_a_late_charge_leaves_the_bag_on_its_shelf_for_everyone(person, mall, cards, order):
    clerk, colleague, customer = person("staff"), person("admin"), person("customer")
    clerk.open(f"/counter/{order}")
    cards.http.post("/sandbox/faults", json={"operation": "capture", "effect": "fail"})
    clerk.button("Charge $15.00").click()
    clerk.sees("The bag is still on B7")

    customer.open(f"/orders/{order}")
    customer.sees("It is paid for, and is still at the depot.")
    colleague.open("/ops/owed")
    colleague.sees("Paid for, and not handed over")
    colleague.follow("Open at the counter")
    colleague.sees("The bag is still on B7")
    colleague.button("Hand over").click()

    colleague.sees("The goods may go.")
    clerk.sees("A colleague handed it over. Do not hand it over again.")
    customer.sees("You have collected it.")


def test_goods_come_back_after_everything_has_been_refunded(person, mall, order):
    mall.counter.hand_over(order)
    answer(mall.counter.post(f"/invoices/{order}/refunds", {"amount": 1500, "reason": "Late"}), 201)
    clerk = person("staff")
    clerk.open(f"/counter/{order}")

    clerk.fill("Wine, up to 1, for $0.00 in all", "1")
    clerk.fill("Why they came back", "Corked")
    clerk.button("Take them back").click()

    eventually(lambda: mall.admin.read(f"/invoices/{order}")["lines"][0]["returned"] == 1)
    eventually(lambda: len(mall.admin.read(f"/ledger/receipts?order_id={order}")["items"]) == 2)
    clerk.open(f"/orders/{order}/receipts")
    clerk.sees("It corrects receipt 1.")
    clerk.sees("A refund on Wine")


def test_not_paid_stays_in_view_on_a_long_order(person, network, mall, cards, sell):
    buyer = mall.customer()
    hold = buyer.hold(7 * 450)
    order = buyer.order({sell(f"Thing {n}"): 1 for n in range(7)}, hold)
    mall.picker().pick(order)
    mall.until(f"/invoices/{order}", "open")
    clerk = person("staff", proxy=network.proxy)
    clerk.open(f"/counter/{order}")
    with network.holding_answers("GET /counter/"):
        clerk.button("Charge").scroll_into_view_if_needed()
        answer(cards.http.post(f"/sandbox/payment_intents/{cards.intents(hold)[0]['id']}/lapse"))
        clerk.button("Charge").click()

    clerk.sees("Ask the customer to scan this code")
    clerk.has_in_view("Not paid: keep the goods. The card's reservation has ended")
    clerk.button("Dismiss").click()
    clerk.page.reload()
    clerk.page.locator("footer").scroll_into_view_if_needed()
    clerk.has_in_view("Not paid: keep the goods")


def test_the_shelf_stays_in_view_once_the_goods_may_go(person, mall, order):
    clerk = person("staff")
    clerk.open(f"/counter/{order}")

    clerk.button("Charge").click()

    expect(clerk.page.locator(".heading .badge").first).to_have_text("completed")
    clerk.has_in_view("The goods may go. They are on shelf B7.")


def test_a_clerk_whose_answer_is_lost_is_still_told_that_the_goods_may_go(person, network, order):
    clerk = person("staff", proxy=network.proxy)
    clerk.open(f"/counter/{order}")
    network.lose_next_answer("POST .*/pay")

    clerk.button("Charge").click()

    clerk.has_in_view("The goods may go")
    clerk.does_not_see("safe to try again")


def test_charge_waits_for_goods_that_are_being_taken_off(person, network, mall, order):
    clerk = person("staff", proxy=network.proxy)
    clerk.open(f"/counter/{order}")
    clerk.page.on("dialog", lambda dialog: dialog.accept())
    held = []
    clerk.page.route("**/take-off", lambda route: held.append(route))

    clerk.button("Take off Wine").click()
    clerk.button("Charge $15.00").click()
    expect(clerk.page.locator("form[inert]").first).to_be_attached()
    held[0].continue_()

    clerk.sees("The order has changed, and comes to $3.00.")
    assert mall.admin.read(f"/invoices/{order}")["status"] == "open"


def test_refunded_does_not_stay_beside_a_later_error(person, mall, order):
    mall.counter.hand_over(order)
    clerk = person("staff")
    clerk.open(f"/counter/{order}")
    clerk.fill("Amount", "1")
    clerk.fill("Reason", "Late")
    clerk.button("Refund").click()
    clerk.has_in_view("Refunded.")
    clerk.sees("up to $14.00")

    clerk.fill("Why they came back", "Corked")
    clerk.button("Take them back").click()

    clerk.has_in_view("Enter how many of a line have come back.")
    clerk.does_not_see("Refunded.")
