import json
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from mallbots_chassis.messaging.claim_check import KAFKA_BYTES
from tests.support.mall import answer


@pytest.mark.slow
def test_an_order_of_2000_lines_with_the_longest_names_completes(stack, mall):
    store, customer = mall.open_store(), mall.customer()

    def add(number):
        body = {
            "sku": str(number),
            "name": f"{number:04}" + "\N{TEACUP WITHOUT HANDLE}" * 196,
            "price": 5,
        }
        return answer(mall.admin.post(f"/stores/{store}/products", body), 201)["id"]

    with ThreadPoolExecutor(4) as pool:
        products = list(pool.map(add, range(2000)))
    order = customer.order(dict.fromkeys(products, 1), customer.hold(10_000))
    mall.picker().pick(order, missing={products[0]: 1})

    assert mall.counter.hand_over(order)["amount"] == 9995
    found = mall.until(f"/search/orders/{order}", "completed")
    assert [len(item["name"]) for item in found["items"]] == [200] * 2000
    assert len(json.dumps(found, ensure_ascii=False).encode()) > KAFKA_BYTES
    with psycopg.connect(stack.databases["ordering"]) as connection:
        checked = "SELECT count(data_ref) FROM outbox WHERE key = %s"
        assert connection.execute(checked, [order]).fetchone() == (4,)
