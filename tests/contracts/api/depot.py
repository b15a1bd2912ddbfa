from datetime import UTC, datetime

from mallbots_mall.api import depot
from mallbots_mall.api.depot import Mark, Scan
from tests.contracts import market
from tests.contracts.api.rows import (
    ABSENT,
    AT_1,
    RUNNING,
    SLOT,
    does,
    page,
    refused,
    row,
)
from tests.contracts.consumer import TIME, exactly
from tests.support.labels import label

COUNTED, RESERVED = "a product is counted", "stores knows a reserved product"
AVAILABLE, ASSIGNED = "initiate-shopping has succeeded", "a list is assigned"
SCANNING = "a list with a barcode is assigned"
WEIGHING = "cheese from a stall with a scale has been weighed by hand"
LABEL, SCANS = label(1, 450, prefix=22), "POST /shopping-lists/order-1/scans"
STOCK = {"on_hand": 5, "reserved": 0, "available": 5}
COUNTS = {"store_id": "store-1", "basis": "shelf", "counts": [{"sku": "tea", "quantity": 1}]}
COUNTS |= {"only_uncounted": False, "dry_run": False}
BOT = {"bot_id": "bot-1"}
SCAN = BOT | {"barcode": LABEL, "confirmed": False}
SCANNED = {"line_id": "product-1", "name": "Tea", "unit": "each", "quantity": 2, "picked": 1}
SCANNED |= {"version": 4}
UNMARKED = BOT | {"substitute": None, "still_looking": False, "confirmed": False}
BRIE = {"product_id": "product-2", "quantity": 200}
TEA = {"line_id": "product-1", "product_id": "product-1", "name": "Tea", "unit": "each"}
TEA |= {"quantity": 2, "picked": None, "still_looking": False, "barcode": None}
TEA |= {"perishable": False, "substitutes": False, "note": None, "substitute": None}
CHEESE = TEA | market.WISHES | {"picked": 300, "unit": "kg", "barcode": "501", "perishable": True}
CHEESE |= {"substitute": BRIE | {"name": "Brie", "perishable": True}}


def shopping(status, line=TEA, scale_layouts=(), **changes):
    stop = {"store_id": "store-1", "store_name": "Grocer", "location": "Level 1", "items": [line]}
    stop["scale_layouts"] = list(scale_layouts)
    usual = {"id": "order-1", "code": "K7M2PQ", "status": exactly(status), "created_at": TIME}
    picker = {"bot_id": None if status == "available" else "bot-1"}
    picker |= {"lease_ends_at": TIME if status == "assigned" else None}
    usual["version"] = 3
    return (
        usual | picker | {"stops": [stop], "slot": None, "shelf": None, "chilled": False} | changes
    )


def counted(outcome, on_hand, *short_orders):
    tea = {"sku": "tea", "outcome": exactly(outcome), "before": 5, "on_hand": on_hand}
    return {"short_orders": list(short_orders), "counts": [tea]}


PICKED_CHEESE = shopping("completed", CHEESE, slot=SLOT, shelf="B2", chilled=True)

# fmt: off
ROWS = [
    row(does(depot.stock, "product-1"), COUNTED, "GET /stock/product-1", STOCK),
    row(does(depot.stock, "product-1"), "a product is known", "GET /stock/product-1", **ABSENT),
    row(does(depot.stocks, ["product-1"]), COUNTED, "GET /stock?product_id=product-1",
        page(STOCK | {"product_id": "product-1"})),
    row(does(depot.set_stock, "product-1", 5), "a product is known", "PUT /stock/product-1", STOCK,
        body={"on_hand": 5}),
    row(does(depot.availability, ["product-1"]), COUNTED,
        "GET /stock/availability?product_id=product-1",
        page({"product_id": "product-1", "level": exactly("low")})),
    row(does(depot.check_stock, {"product-1": 6}), COUNTED, "POST /stock/check",
        {"short": [{"product_id": "product-1", "available": 5}]},
        body={"items": [{"product_id": "product-1", "quantity": 6}]}),
    row(does(depot.count, "store-1", "shelf", {"tea": 1}), RESERVED, "POST /stock/counts",
        counted("updated", 1, "order-1"), body=COUNTS),
    row(does(depot.count, "store-1", "unsold", {"tea": 1}, as_of=datetime(2020, 1, 1, tzinfo=UTC)),
        RESERVED, "POST /stock/counts", counted("stale", 5), case="backdated",
        body=COUNTS | {"basis": "unsold", "as_of": "2020-01-01T00:00:00+00:00"}),
    row(does(depot.movements, "product-1"), COUNTED, "GET /stock/product-1/movements?limit=24",
        page({"made_at": TIME, "delta": 5, "reason": "counted", "order_id": None})),
    row(does(depot.shopping_lists, "available"), AVAILABLE,
        "GET /shopping-lists?status=available&sort=slot", page(shopping("available"))),
    row(does(depot.shopping_lists, "assigned"), ASSIGNED,
        "GET /shopping-lists?status=assigned&sort=slot", page(shopping("assigned"))),
    row(does(depot.shopping_lists, "completed"), "cheese is picked",
        "GET /shopping-lists?status=completed&sort=slot", page(PICKED_CHEESE)),
    row(does(depot.shopping_list, "order-1"), AVAILABLE, "GET /shopping-lists/order-1",
        shopping("available")),
    row(does(depot.shopping_list, "order-1"), "cheese is picked", "GET /shopping-lists/order-1",
        PICKED_CHEESE),
    row(does(depot.claim, "bot-1"), AVAILABLE, "POST /shopping-lists/claim", shopping("assigned"),
        body=BOT),
    row(does(depot.claim, "bot-1"), RUNNING, "POST /shopping-lists/claim", body=BOT, status=204),
    row(does(depot.assign, "order-1", "bot-1"), AVAILABLE, "POST /shopping-lists/order-1/assign",
        shopping("assigned"), body=BOT),
    row(does(depot.mark, "order-1", "bot-1", "product-1",
             Mark(300, substitute_id="product-2", substituted=200, confirmed=True)),
        "cheese is being picked", "PUT /shopping-lists/order-1/lines/product-1",
        shopping("assigned", CHEESE, slot=SLOT),
        body=UNMARKED | {"picked": 300, "substitute": BRIE, "confirmed": True}),
    row(does(depot.mark, "order-1", "bot-1", "product-1", Mark(1, still_looking=True)), ASSIGNED,
        "PUT /shopping-lists/order-1/lines/product-1", shopping("assigned", TEA | {"picked": 1}),
        body=UNMARKED | {"picked": 1, "still_looking": True}),
    row(does(depot.scan, "order-1", "bot-1", Scan("501")), SCANNING, SCANS, SCANNED,
        body=SCAN | {"barcode": "501"}),
    row(does(depot.scan, "order-1", "bot-1", Scan("9")), SCANNING, SCANS,
        body=SCAN | {"barcode": "9"}, case="another barcode", **refused(409, "not_counted")),
    row(does(depot.shopping_list, "order-1"), WEIGHING, "GET /shopping-lists/order-1",
        shopping("assigned", TEA | {"picked": 1, "barcode": "2200001"}, **market.SCALE)),
    row(does(depot.scan, "order-1", "bot-1", Scan(LABEL)), WEIGHING, SCANS, body=SCAN,
        case="a price", **refused(409, "check_label")),
    row(does(depot.scan, "order-1", "bot-1", Scan(LABEL), seen_version=1), WEIGHING, SCANS,
        body=SCAN | {"expected_version": 1}, case="an old version", **refused(409, "list_changed")),
    row(does(depot.scan, "order-1", "bot-1", Scan(LABEL)), "a list has two stalls with scales",
        SCANS, body=SCAN, **refused(409, "store_needed")),
    row(does(depot.pack, "order-1", Scan(LABEL, "store-1", 2)), WEIGHING,
        f"GET /shopping-lists/order-1/label?barcode={LABEL}&store_id=store-1&grams=2",
        {"line_id": "product-1", "grams": 2, "price": 450, "doubts": ["Is it?"], "version": 4}),
    row(does(depot.pack, "order-1", Scan("9")), WEIGHING,
        "GET /shopping-lists/order-1/label?barcode=9", case="another barcode",
        **refused(409, "not_counted")),
    row(does(depot.scan, "order-1", "bot-1", Scan(LABEL, "store-1", 2), confirmed=True), WEIGHING,
        SCANS, SCANNED | {"unit": exactly("kg")},
        body=SCAN | {"store_id": "store-1", "grams": 2, "confirmed": True}),
    row(does(depot.complete, "order-1", "bot-1", seen_version=1), ASSIGNED,
        "POST /shopping-lists/order-1/complete", body=BOT | {"expected_version": 1},
        case="an old version", **refused(409, "list_changed")),
    row(does(depot.release_list, "order-1", "bot-1"), ASSIGNED,
        "POST /shopping-lists/order-1/release", body=BOT),
    row(does(depot.complete, "order-1", "bot-1", shelf="B2", chilled=True), ASSIGNED,
        "POST /shopping-lists/order-1/complete", body=BOT | {"shelf": "B2", "chilled": True},
        roles=["picker"]),
    row(does(depot.complete, "order-1", "bot-1", {"product-1": 1}), ASSIGNED,
        "POST /shopping-lists/order-1/complete",
        body=BOT | {"missing": [{"product_id": "product-1", "quantity": 1}]}, roles=["staff"]),
    row(does(depot.slots), "the counter has hours", "GET /pickup/slots?limit=200",
        page(SLOT | {"remaining": 1})),
    row(does(depot.schedule), "the counter opens on Mondays", "GET /pickup/schedule",
        market.SCHEDULE_AS_READ | {"stranded_orders": ["order-1"], "version": 2}),
    row(does(depot.schedule), RUNNING, "GET /pickup/schedule", **ABSENT),
    row(does(depot.set_schedule, **market.SCHEDULE), RUNNING, "PUT /pickup/schedule",
        body=market.SCHEDULE),
    row(does(depot.set_schedule, 1, **market.SCHEDULE), "the counter has hours",
        "PUT /pickup/schedule", body=market.SCHEDULE, headers=AT_1),
]
# fmt: on
