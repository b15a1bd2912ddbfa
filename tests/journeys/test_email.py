"""What arrives in the customer's mailbox."""

from mallbots_cli.stack.mail import letters_to, text_of
from tests.support.mall import answer
from tests.support.waiting import eventually


def until_mailed(stack, customer, count):
    eventually(lambda: len(letters_to(customer.email, stack.mail_url)) >= count)
    return letters_to(customer.email, stack.mail_url)


def test_each_step_of_an_order_is_mailed_once(stack, mall):
    customer, tea = mall.customer(), mall.product(300)
    order = customer.order({tea: 3}, customer.hold(900))
    mall.picker().pick(order, missing={tea: 1})
    mall.counter.hand_over(order)
    answer(mall.counter.post(f"/invoices/{order}/refunds", {"amount": 100, "reason": "Late"}), 201)
    found = mall.until_order(order, "completed")

    approved, ready, refunded = until_mailed(stack, customer, 3)

    assert approved["Subject"] == f"Your order {found['code']} is confirmed"
    assert f"1 x {found['items'][0]['name']}" in text_of(ready)
    assert refunded["Subject"] == f"We have refunded $1.00 for order {found['code']}"


def test_a_mail_outage_delays_only_mail_and_stale_good_news_is_dropped(stack, mall, stopped):
    customer = mall.customer()
    with stopped("mail"):
        order = customer.order({mall.product(300): 1}, customer.hold(300))
        mall.picker().pick(order)
        mall.until(f"/invoices/{order}", "open")
        answer(customer.post(f"/invoices/{order}/cancel"))
        code = mall.until_off(order, "cancelled")["code"]
        eventually(lambda: len(customer.read(f"/notifications?order_id={order}")["items"]) == 3)

    [letter] = until_mailed(stack, customer, 1)

    assert letter["Subject"] == f"Your order {code} was cancelled"
