from mallbots_mall.api import search
from tests.contracts.api.ordering import CHEESE, PICKED_TEA, summary
from tests.contracts.api.rows import (
    ABSENT,
    RUNNING,
    SLOT,
    does,
    download,
    page,
    row,
)

MINE, MY_STORES = "the caller's order is ready", "the caller's store has an order"
KEPT = {"returned": 0, "substitute_returned": 0}
FOUND = summary("ready", items=[PICKED_TEA | KEPT | {"sku": "tea"}], slot=None, shelf=None)
FOUND |= {"customer_name": "Me", "awaits_hand_over": False, "refunded": 0, "borne_by_stores": None}
SOLD = FOUND | {"borne_by_stores": 0}
FOUND_CHEESE = FOUND | {"items": [CHEESE | KEPT | {"sku": None}], "slot": SLOT, "shelf": "B2"}
FOUND_CHEESE |= {"customer_name": None}
ONE = does(search.found_order, "order-1")

# fmt: off
ROWS = [
    row(does(search.orders, customer_id="me"), MINE, "GET /search/orders?customer_id=me&limit=24",
        page(FOUND), roles=["customer"]),
    row(does(search.orders, q="tea", status="ready"), MY_STORES,
        "GET /search/orders?q=tea&status=ready&limit=24", page(FOUND),
        roles=["counter"]),
    row(does(search.orders, q="tea", status="ready", own_stores="true"), MY_STORES,
        "GET /search/orders?q=tea&status=ready&own_stores=true&limit=24", page(SOLD),
        roles=["merchant"]),
    row(does(search.orders, q="M2", match="collector"), "cheese is ready",
        "GET /search/orders?q=M2&match=collector&limit=24", page(FOUND_CHEESE), roles=["counter"]),
    row(ONE, MINE, "GET /search/orders/order-1", FOUND, roles=["counter"]),
    row(does(search.found_order, "order-1", own_stores="true"), MY_STORES,
        "GET /search/orders/order-1?own_stores=true", SOLD, roles=["merchant"]),
    row(ONE, "cheese is ready", "GET /search/orders/order-1", FOUND_CHEESE, roles=["counter"]),
    row(ONE, RUNNING, "GET /search/orders/order-1", **ABSENT),
    row(does(search.export_orders, q="tea", units="minor", own_stores="true"), MY_STORES,
        "GET /search/orders.csv?q=tea&units=minor&own_stores=true",
        **download("order_id,code\r\norder-1,K7M2PQ\r\n", r"^.+\r\norder-1,.+\r\n$")),
]
# fmt: on
