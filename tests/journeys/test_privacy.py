"""Who sees what, and what is left of a customer who asks to be forgotten."""

import psycopg

from tests.support.auditing import audit_of
from tests.support.mall import answer, unique
from tests.support.waiting import eventually


def services_that_hold(stack, text):
    holders = set()
    for service, url in stack.databases.items():
        with psycopg.connect(url) as connection:
            tables = connection.execute(
                "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
            )
            for (table,) in tables.fetchall():
                # A bytea column is shown in hex.
                holding = (
                    f"SELECT FROM {table} t WHERE strpos(t::text, %s) + strpos(t::text, %s) > 0"
                )
                if connection.execute(holding, [text, text.encode().hex()]).rowcount:
                    holders.add(service)
    return holders


def test_an_erased_customer_leaves_every_table_and_their_order_stays(stack, mall):
    customer = mall.customer()  # Both their name and their address hold their subject.
    order = customer.order({mall.product(price=300): 1}, customer.hold(300))
    mall.until(f"/search/orders/{order}", "approved")
    eventually(
        lambda: (
            services_that_hold(stack, customer.subject) == {"customers", "search", "notifications"}
        )
    )

    assert customer.send("DELETE", "/customers/me").status_code == 204

    eventually(lambda: not services_that_hold(stack, customer.subject))
    found = customer.read(f"/search/orders/{order}")
    assert (found["customer_name"], found["total"]) == (None, 300)


def test_an_erased_customers_notes_leave_every_table_and_the_audit_agrees(stack, mall):
    customer, note = mall.customer(), unique("Ring me")
    product = mall.product(price=300)
    basket = customer.basket({})
    line = {"quantity": 1, "note": note}
    answer(customer.send("PUT", f"/baskets/{basket}/items/{product}", line))
    order = customer.check_out(basket, customer.hold(300))
    mall.picker().pick(order)
    mall.counter.hand_over(order)
    mall.until(f"/search/orders/{order}", "completed")
    assert services_that_hold(stack, note) == {"baskets", "ordering", "cosec", "depot", "search"}

    assert customer.send("DELETE", "/customers/me").status_code == 204

    eventually(lambda: not services_that_hold(stack, note))
    assert customer.read(f"/orders/{order}")["status"] == "completed"
    assert audit_of(stack).breaches == []


def test_a_merchant_finds_and_exports_only_their_own_part_of_an_order(mall):
    merchant, customer = mall.merchant(), mall.customer()
    own, others = mall.product(300, store=mall.open_store(owner=merchant)), mall.product(500)
    order = customer.order({own: 2, others: 1}, customer.hold(1100))
    code = mall.until(f"/search/orders/{order}", "approved")["code"]

    [found] = eventually(lambda: merchant.read(f"/search/orders?q={code.lower()}")["items"])
    assert ([item["product_id"] for item in found["items"]], found["total"]) == ([own], 600)
    export = merchant.send("GET", "/search/orders.csv").text
    assert (own in export, others in export, len(export.splitlines())) == (True, False, 2)
