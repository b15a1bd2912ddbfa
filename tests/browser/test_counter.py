"""What two clerks and a customer see of one order."""

import pytest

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
