"""A frozen part means 503 until it thaws, and a held row delays only the orders that need it."""

import httpx
import psycopg
import pytest

from tests.drills.evidence import Evidence
from tests.drills.sale import Sale
from tests.support.waiting import eventually


@pytest.mark.slow
@pytest.mark.parametrize("component", ["depot", "postgres-depot"])
def test_a_request_to_a_frozen_part_gets_503_and_orders_finish_after_the_thaw(
    stack, mall, cards, component
):
    sale, evidence = Sale(mall, cards), Evidence(stack)
    headers = {"Authorization": f"Bearer {stack.token('keeper', ['staff'])}"}
    url = f"{stack.url}/api/v1/stock/{sale.tea}"

    with stack.frozen(component):
        orders = sale.place()
        evidence.until_sent_to("depot", orders)
        response = httpx.get(url, headers=headers, timeout=10, trust_env=False)
        assert response.status_code == 503
        assert response.headers["Content-Type"] == "application/problem+json"

    eventually(lambda: mall.stock(sale.tea))
    sale.finish(orders)


@pytest.mark.slow
def test_a_frozen_console_gets_503_from_the_ingress(stack):
    with stack.frozen("console"):
        assert httpx.get(stack.url, timeout=10, trust_env=False).status_code == 503


@pytest.mark.slow
def test_only_the_orders_of_a_product_whose_stock_is_locked_wait(stack, mall, cards):
    held, free = Sale(mall, cards, orders=5), Sale(mall, cards)

    with psycopg.connect(stack.databases["depot"]) as holder:
        holder.execute("SELECT FROM stock WHERE id = %s FOR UPDATE", [held.tea])
        waiting = held.place()
        Evidence(stack).until_sent_to("depot", waiting)
        free.finish(free.place())
        assert mall.admin.send("PUT", f"/stock/{held.tea}", {"on_hand": 50}).status_code == 503
        assert {held.customer.read(f"/orders/{id_}")["status"] for id_ in waiting} == {"pending"}

    held.finish(waiting)
