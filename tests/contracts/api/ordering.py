from mallbots_mall.api import ordering
from mallbots_mall.pickup import code_of
from tests.contracts.api.rows import (
    ABSENT,
    RUNNING,
    SLOT,
    does,
    page,
    row,
)
from tests.contracts.consumer import TIME, Text, exactly, including

KNOWN, ORDER, EVENTS = "a product is known", "GET /orders/order-1", "GET /orders/order-1/events"
ITEMS = {"items": [{"product_id": "product-1", "quantity": 1}]}
TEA = {"store_id": "store-1", "name": "Tea", "unit": "each", "unit_price": 300, "quantity": 2}
TEA |= {"amount": 600, "picked": None, "picked_amount": None, "note": None, "substitute": None}
TEA |= {"line_id": "product-1", "taken_off": 0}
PICKED_TEA = TEA | {"picked": 1, "picked_amount": 300}
CHEESE = PICKED_TEA | {
    "unit": "kg",
    "note": "Ripe",
    "substitute": {"name": "Brie", "quantity": 200, "amount": 200},
}
# Pact reads a whole body, so the order is one that has ended.
LAST_EVENT = 'data: {"id":"order-1","status":"cancelled"}\nid: 2\n\n'


def summary(status, **changes):
    usual = {"id": "order-1", "code": "K7M2PQ", "status": exactly(status), "created_at": TIME}
    usual |= {"total": 600, "picked_total": 300 if status == "ready" else None, "currency": "USD"}
    return usual | {"reason": None, "reason_detail": None} | changes


def order(status, item, **changes):
    usual = {"items": [item], "slot": None, "shelf": None, "chilled": False}
    return summary(status, **usual | changes)


READY_CHEESE = order("ready", CHEESE, slot=SLOT, shelf="B2", chilled=True)

# fmt: off
ROWS = [
    row(does(ordering.quote, {"product-1": 1}), KNOWN, "POST /orders/quote", {"hold_amount": 300},
        body=ITEMS),
    row(does(ordering.place_order, "payment-1", {"product-1": 1}, 300, customer_id="customer-1"),
        KNOWN, "POST /orders", summary("pending"), status=202,
        body=ITEMS | {"payment_id": "payment-1", "expected_total": 300,
                      "customer_id": "customer-1"}),
    row(does(ordering.order, "order-1"), "an order is ready", ORDER, order("ready", PICKED_TEA)),
    row(does(ordering.order, "order-1"), "an order is rejected", ORDER,
        order("rejected", TEA, reason="out_of_stock", reason_detail="None.")),
    row(does(ordering.order, "order-1"), "cheese is ready", ORDER, READY_CHEESE),
    row(does(ordering.order, "order-1"), RUNNING, ORDER, **ABSENT),
    row(does(ordering.orders_with_code, code_of("order-1")), "cheese is ready",
        f"GET /orders?code={code_of('order-1')}", page(READY_CHEESE)),
    row(does(ordering.cancel_order, "order-1"), "an order is placed", "POST /orders/order-1/cancel",
        summary("cancelled", reason="requested")),
    row(does(ordering.history, "order-1"), "an order is ready", f"{ORDER}/history?limit=200",
        {"items": including({"type": exactly("ready"), "recorded_at": TIME}), "next_cursor": None}),
    row(does(ordering.follow, "order-1", 1), "an order is cancelled", EVENTS,
        Text(LAST_EVENT, "text/event-stream", regex=r"^data: .+\nid: 2\n\n$"),
        headers={"Last-Event-ID": "1"}),
    row(does(ordering.follow, "order-1", 2), "an order is cancelled", EVENTS, case="a seen end",
        headers={"Last-Event-ID": "2"}, status=204),
]
# fmt: on
