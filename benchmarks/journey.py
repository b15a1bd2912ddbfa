"""All that an order costs: the hold, the basket, the saga, the pick, payment and receipt."""

import random
from concurrent.futures import ThreadPoolExecutor

from benchmarks.figures import Samples
from benchmarks.mall import PRICE, Mall
from mallbots_cli.client import Client

_CONNECTIONS = 8
_INVOICED = "SELECT count(*) FROM invoices WHERE id = ANY(%s)"
_RECEIPTED = "SELECT count(DISTINCT order_id) FROM receipts WHERE order_id = ANY(%s)"
_FOUND = "SELECT count(*) FROM orders WHERE id = ANY(%s) AND status = 'completed'"
_OFFERED = "SELECT count(*) FROM shopping_lists WHERE id = ANY(%s) AND status = 'available'"


def whole_journeys(mall: Mall, orders: int) -> Samples:
    """An admin, who has no quota, does everything. Each stage ends before the next begins."""
    token = mall.stack.token("journeys", ["admin"])
    with Client(mall.stack.url, token) as api, ThreadPoolExecutor(_CONNECTIONS) as pool:

        def shop(_: int) -> str:
            basket = api.start_basket()
            for product in random.sample(mall.products, 2):
                basket = api.put_in_basket(basket.id, product, 1)
            return api.check_out(basket, api.hold(2 * PRICE, "pm_card_visa").id).order_id

        def pick(id_: str) -> None:
            api.assign(id_, f"bot-{id_}")
            api.complete(id_, f"bot-{id_}", missing={})

        api.register_customer("Journeys", "journeys@example.com", key="journeys")
        mall.settle()
        with mall.meter.running() as usage:
            ids = list(pool.map(shop, range(orders)))
            mall.await_count("depot", orders, _OFFERED, ids)
            list(pool.map(pick, ids))
            mall.await_count("payments", orders, _INVOICED, ids)
            list(pool.map(api.pay, ids))
            mall.await_count("ledger", orders, _RECEIPTED, ids)
            mall.await_count("search", orders, _FOUND, ids)
    return usage.cpu_ms_each(orders)
