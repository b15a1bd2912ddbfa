"""The requests and answers that the console's interactions are made of."""

from collections.abc import Callable
from typing import NamedTuple

from mallbots_chassis.ids import id_of
from mallbots_console.answers import Basket
from mallbots_console.api import Api
from tests.contracts import market
from tests.contracts.consumer import TIME, exactly, including

READERS = ["customer", "counter"]
RUNNING = "it is running"
VARIANT = "a variant is on sale"
ABSENT = {"status": 404, "answer": {"code": "not_found", "detail": "There is none."}}
ME = {"name": "Me", "email": "me@example.com", "phone": "123"}
STORE = {"id": "store-1", "name": "Grocer", "location": "Level 1", "participating": True}
TEA = {"sku": "tea", "name": "Tea", "price": 300}
PRODUCT = TEA | {"id": "product-1", "store_id": "store-1", "currency": "USD", "description": "Leaf"}
PRODUCT |= {"version": 1}
OWN = STORE | {"version": 1, "role": exactly("owner"), "owner": "me", "email": "shop@example.com"}
OWN |= market.SELLER | {"commission_rate": 1250, "payout_account": "acct_1"}
TEAM, AT_1 = "a store has a team", {"If-Match": '"1"'}
PLAIN = {"category": None, "images": [], "group": None, "options": {}}
LOOK = {"category": "Drinks", "images": ["https://pictures.example/tea.png"], "group": "teas"}
LOOK |= {"options": {"Size": "Small"}}
VARIANTS = {"title": "Tea", "ids": ["product-1"], "lowest_price": 300, "highest_price": 300}
LINE = {"product_id": "product-1", "name": "Tea", "quantity": 2}
BOT = {"bot_id": "bot-1"}
REFUND = {"status": exactly("succeeded"), "amount": 100, "reason": "Bruised", "created_at": TIME}
REFUND |= {"made_by": "user-1", "restock": False}
SAGA = "CreateOrder-order-1"
SHORTFALL = id_of("payment-1/undercharged")
CSV = "text/csv; charset=utf-8"


def page(item):
    return {"items": [item], "next_cursor": None}


def basket(status):
    items = [LINE | {"available": True, "unit_price": 300, "amount": 600, "store_id": "store-1"}]
    usual = {"id": "basket-1", "items": items, "total": 600, "currency": "USD", "version": 2}
    return usual | {"status": exactly(status)}


def checking_out(total=600, version=2):
    """The call, and the body that it sends."""
    seen = Basket(id="basket-1", status="open", items=[], total=total, currency="", version=version)
    body = {"payment_id": "payment-1", "expected_total": total, "expected_version": version}
    return does(Api.check_out, seen, "payment-1"), body | {
        "release_on_rejection": True,
        "slot_id": None,
    }


def payment(status, client_secret=None):
    return {"id": "payment-1", "status": exactly(status), "client_secret": client_secret}


def invoice(status, disputed=0, dispute_status=None):
    usual = {"amount": 300, "waived": 0, "refunded": 0, "currency": "USD", "collect_by": TIME}
    dispute = {"disputed": disputed, "dispute_status": dispute_status and exactly(dispute_status)}
    return usual | dispute | {"status": exactly(status), "below_minimum": False}


def shopping(status, bot_id=None):
    line = {"line_id": "product-1", "product_id": "product-1", "name": "Tea", "quantity": 2}
    line["picked"] = None
    stops = [
        {"store_id": "store-1", "store_name": "Grocer", "location": "Level 1", "items": [line]}
    ]
    usual = {"id": "order-1", "created_at": TIME, "stops": stops}
    return usual | {"status": exactly(status), "bot_id": bot_id}


def order(status, picked=None, **changes):
    item = {"store_id": "store-1", "name": "Tea", "unit_price": 300, "quantity": 2, "amount": 600}
    return {
        "id": "order-1",
        "code": "K7M2PQ",
        "status": exactly(status),
        "items": [item | {"picked": picked, "picked_amount": picked and picked * 300}],
        "total": 600,
        "picked_total": picked and picked * 300,
        "currency": "USD",
        "created_at": TIME,
        "reason": None,
        "reason_detail": None,
    } | changes


def entry(kind, service, compensation=False, detail=None):
    usual = {"at": TIME, "command": "Command", "compensation": compensation, "detail": detail}
    return usual | {"kind": exactly(kind), "service": exactly(service)}


def saga(status, *history, stuck=False):
    return {
        "id": SAGA,
        "name": "CreateOrder",
        "order_id": "order-1",
        "status": exactly(status),
        "stuck": stuck,
        "awaiting": ["Command"],
        "attempts": 1,
        "started_at": TIME,
        "history": including(*history),
    }


class Call(NamedTuple):
    method: Callable
    arguments: tuple
    options: dict


def does(method, *arguments, **options):
    return Call(method, arguments, options)


def row(call, state, request, answer=None, **expected):
    return call, state, request, {"answer": answer} | expected


FOUND = order("ready", picked=1, customer_name="Me", has_refunds=False, refunded=0)
FOUND["items"][0]["sku"] = "tea"
COUNTS = {"store_id": "store-1", "basis": "shelf", "counts": [{"sku": "tea", "quantity": 1}]}
COUNTS |= {"only_uncounted": False, "dry_run": False}
HOOK = {"url": "https://127.0.0.1/hook", "events": ["order.*"], "store_id": "store-1"}
DELIVERY = id_of("webhook-1/order.ready/order-1/3")
IMPORT = "POST /stores/store-1/products/import?dry_run="
FILE = "sku,name,price,stock,shelf\ntea,Tea,3,-1,top\n"
IMPORTED_ROW = TEA | {"row": 2, "product_id": "product-1", "stock": 0, "note": "Read as 0"}
IMPORTED_ROW |= {"tracked": False, "old_price": None}
IMPORTED = {"created": 1, "updated": 0, "unchanged": 0, "skipped": 0, "currency": "USD"}
IMPORTED |= {"ignored_columns": ["shelf"], "rows": [IMPORTED_ROW | {"outcome": exactly("created")}]}
IMPORTED |= {"added_again": []}
CHECKOUT = "POST /baskets/basket-1/checkout"
HOLD = {"amount": 600, "reference": "basket-1"}
CHALLENGED = "pm_card_threeDSecure2Required"
INTERVAL = {"start": TIME, "approved": 1, "turned_back": 0, "waiting": 0, "p50": 0.25, "p95": 0.25}
NOTICE = id_of("order-1/email/ready")
NOTIFICATION = {"id": NOTICE, "order_id": "order-1", "kind": "ready", "channel": "email"}
NOTIFICATION |= {"detail": "Why not.", "noted_at": TIME, "ended_at": TIME}
DISCREPANCY = {"id": SHORTFALL, "kind": exactly("undercharged"), "order_id": "order-1"}
DISCREPANCY |= {"amount": 100, "currency": "USD", "detail": "Too little.", "since": TIME}
BAG = {"id": "order-1", "amount": 300, "currency": "USD", "paid_at": TIME, "collect_by": TIME}
STATUS = {"parked": 0, "dead_letters": 0, "delivered_through": TIME, "delivery_delay": 0.25}
STATUS |= {"slot": {"active": True, "wal_status": exactly("reserved")}}
# The providers are verified without Kafka.
STATUS |= {"lag": None, "on_hold": None}
LETTER = {
    "id": "letter-1",
    "topic": "mallbots.depot.commands",
    "headers": {"ce_type": "mallbots.unknown.v1", "ce_subject": "order-1"},
    "value": "{",
    "attempts": 1,
    "error": "Unreadable: unknown type",
    "parked_at": TIME,
    "status": exactly("dead"),
    "archive_reason": None,
}

CHEESE = PRODUCT | {"description": None} | market.PRODUCT_TERMS
BY_WEIGHT = "cheese is sold by weight"
SLOT = {"id": market.SLOT, "starts_at": TIME, "ends_at": TIME}
WEIGHED = {"unit": "kg", "note": "Ripe", "substitute": {"name": "Brie", "quantity": 200}}
CHEESE_ORDER = order("ready", picked=1, slot=SLOT, shelf="B2")
CHEESE_ORDER["items"][0] |= WEIGHED
CHEESE_PLACED = CHEESE_ORDER | {"chilled": True}
CHEESE_PLACED["items"] = [CHEESE_ORDER["items"][0] | {"taken_off": 0}]
CHEESE_BASKET = basket("open") | {"hold_amount": 1100, "least_order": 50, "lacking": 0}
CHEESE_BASKET["items"][0] |= {"too_little": False}
CHEESE_BASKET["items"][0] |= market.WISHES | {"unit": "kg", "substitutable": True, "min_age": 18}
MARKED = shopping("assigned", **BOT)
MARKED["stops"][0]["items"][0]["picked"] = 1
CHEESE_LIST = shopping("completed", **BOT) | {"code": "K7M2PQ", "slot": SLOT, "shelf": "B2"}
CHEESE_LIST |= {"chilled": True, "lease_ends_at": None}
CHEESE_LIST["stops"][0]["items"][0] |= market.WISHES | {"picked": 300, "unit": "kg"}
CHEESE_LIST["stops"][0]["items"][0] |= {"barcode": "501", "perishable": True}
CHEESE_LIST["stops"][0]["items"][0] |= {"still_looking": False}
BRIE = {"product_id": "product-2", "quantity": 200}
CHEESE_LIST["stops"][0]["items"][0]["substitute"] = BRIE | {"name": "Brie", "perishable": True}
HAND_OVER = {"expected_amount": 300} | {
    "collected_by": "A neighbour",
    "age_checked": True,
    "reference": "key-1",
}
INVOICE_LINE = {"line_id": "line-1", "store_id": "store-1", "name": "Brie", "quantity": 200}
INVOICE_LINE |= {"amount": 200, "unit": "kg", "min_age": 18, "stands_in_for": "product-1"}
INVOICE_LINE |= {"returned": 0, "still_paid": 200}
CHEESE_INVOICE = invoice("paid") | {"lines": including(INVOICE_LINE), "reason": None, "min_age": 18}
CHEESE_INVOICE |= {"needs_card": False, "paid_at": TIME, "collected_by": "A neighbour"}
CHEESE_INVOICE |= {"handed_over": True, "handed_over_at": TIME}
CHEESE_INVOICE["hand_over"] = {"staff_id": "user-1", "age_checked": True, "reference": "key-1"}
