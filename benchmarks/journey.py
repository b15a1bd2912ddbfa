"""All that an order costs: the basket, the hold, the saga, the pick, the payment and the emails."""

from collections.abc import Iterator
from http import HTTPStatus

from benchmarks import load
from benchmarks.figures import Samples
from benchmarks.load import Call
from benchmarks.mall import Mall, card_hold

_CONNECTIONS = 8
_LINES = 2
_OFFERED = "SELECT count(*) FROM shopping_lists WHERE id = ANY(%s) AND status = 'available'"
_INVOICED = "SELECT count(*) FROM invoices WHERE id = ANY(%s)"
_RECEIPTED = "SELECT count(DISTINCT order_id) FROM receipts WHERE order_id = ANY(%s)"
_FOUND = "SELECT count(*) FROM orders WHERE id = ANY(%s) AND status = 'completed'"
_MAILED = """
    SELECT count(*) FROM threads
    WHERE order_id = ANY(%s) AND channel = 'email'
      AND notices @> '[{"kind": "approved", "status": "sent"}, {"kind": "ready", "status": "sent"},
                       {"kind": "receipt", "status": "sent"}]'
      AND NOT notices @> '[{"status": "pending"}]'
"""


def whole_journeys(mall: Mall, orders: int) -> Samples:
    """Customers shop, and then staff pick and take payment. Each stage ends before the next."""
    staff, urls = mall.stack.token("staff", ["staff"]), [mall.url]
    ids: list[str] = []
    # The nth journey of every mall has the same customer and the same products.
    shoppers = [
        _shop(mall.draw.choice(mall.customers), mall.draw.sample(mall.products, _LINES), ids)
        for _ in range(orders)
    ]
    mall.settle()
    with mall.meter.running() as usage:
        load.converse(urls, shoppers, _CONNECTIONS)
        mall.await_count("depot", orders, _OFFERED, ids)
        load.converse(urls, [_pick(id_, staff) for id_ in ids], _CONNECTIONS)
        mall.await_count("payments", orders, _INVOICED, ids)
        payments = [load.post(f"/invoices/{id_}/pay", staff, {}, HTTPStatus.OK) for id_ in ids]
        load.send(urls, payments, _CONNECTIONS)
        mall.await_count("ledger", orders, _RECEIPTED, ids)
        mall.await_count("search", orders, _FOUND, ids)
        mall.await_count("notifications", orders, _MAILED, ids)
        mall.settle()
    return usage.cpu_ms_each(orders)


def _shop(token: str, products: list[str], order_ids: list[str]) -> Iterator[Call]:
    yield (basket := load.post("/baskets", token, {}, HTTPStatus.CREATED))
    path = f"/baskets/{basket.created_id}"
    for product in products:
        yield (basket := load.put(f"{path}/items/{product}", token, {"quantity": 1}))
    total = basket.answer["total"]
    yield (hold := card_hold(token, total))
    body = {"payment_id": hold.created_id, "expected_total": total}
    yield (checkout := load.post(f"{path}/checkout", token, body, HTTPStatus.ACCEPTED))
    order_ids.append(checkout.answer["order_id"])


def _pick(order_id: str, token: str) -> Iterator[Call]:
    for action in ("assign", "complete"):
        path = f"/shopping-lists/{order_id}/{action}"
        yield load.post(path, token, {"bot_id": f"bot-{order_id}"}, HTTPStatus.OK)
