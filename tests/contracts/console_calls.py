"""What each method of the console's `Api` expects of a service."""

from collections.abc import Callable
from typing import NamedTuple

from mallbots_chassis.ids import id_of
from mallbots_chassis.pickup import code_of
from mallbots_cli import topology
from mallbots_console.answers import Basket, Customer
from mallbots_console.api import Api
from tests.contracts import market
from tests.contracts.consumer import STANDS_FOR_ALL, TIME, Text, exactly, including
from tests.contracts.owing import OWING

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
    line = {"line_id": "product-1", "name": "Tea", "quantity": 2, "picked": None}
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
CHECKOUT = "POST /baskets/basket-1/checkout"
HOLD = {"amount": 600, "reference": "basket-1"}
CHALLENGED = "pm_card_threeDSecure2Required"
INTERVAL = {"start": TIME, "approved": 1, "turned_back": 0, "waiting": 0, "p50": 0.25, "p95": 0.25}
NOTICE = id_of("order-1/email/ready")
NOTIFICATION = {"id": NOTICE, "order_id": "order-1", "kind": "ready", "channel": "email"}
NOTIFICATION |= {"detail": "Why not.", "noted_at": TIME, "ended_at": TIME}
DISCREPANCY = {"id": SHORTFALL, "kind": exactly("undercharged"), "order_id": "order-1"}
DISCREPANCY |= {"amount": 100, "currency": "USD", "detail": "Too little.", "since": TIME}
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
CHEESE_BASKET = basket("open") | {"hold_amount": 1100}
CHEESE_BASKET["items"][0] |= market.WISHES | {"unit": "kg", "substitutable": True, "min_age": 18}
CHEESE_LIST = shopping("completed", **BOT) | {"code": "K7M2PQ", "slot": SLOT, "shelf": "B2"}
CHEESE_LIST |= {"chilled": True, "lease_ends_at": None}
CHEESE_LIST["stops"][0]["items"][0] |= market.WISHES | {"picked": 300, "unit": "kg"}
CHEESE_LIST["stops"][0]["items"][0] |= {"barcode": "501", "perishable": True}
BRIE = {"product_id": "product-2", "quantity": 200}
CHEESE_LIST["stops"][0]["items"][0]["substitute"] = BRIE | {"name": "Brie", "perishable": True}
HAND_OVER = {"collected_by": "A neighbour", "age_checked": True, "reference": "key-1"}
INVOICE_LINE = {"line_id": "line-1", "store_id": "store-1", "name": "Brie", "quantity": 200}
INVOICE_LINE |= {"amount": 200, "unit": "kg", "min_age": 18, "stands_in_for": "product-1"}
INVOICE_LINE |= {"returned": 0}
CHEESE_INVOICE = invoice("paid") | {"lines": including(INVOICE_LINE), "reason": None, "min_age": 18}
CHEESE_INVOICE |= {"needs_card": False, "paid_at": TIME, "collected_by": "A neighbour"}
CHEESE_INVOICE["hand_over"] = {"staff_id": "user-1", "age_checked": True, "reference": "key-1"}

# fmt: off
CALLS = {
    "customers": [
        row(does(Api.me), "the caller is registered", "GET /customers/me",
            ME | {"enabled": True}),
        row(does(Api.me), RUNNING, "GET /customers/me", **ABSENT),
        row(does(Api.register, Customer(**ME)), RUNNING, "POST /customers", body=ME, status=201),
        row(does(Api.change_me, Customer(**ME | {"phone": None})), "the caller is registered",
            "PATCH /customers/me", body=ME | {"phone": None}),
        row(does(Api.erase_me), "the caller is registered", "DELETE /customers/me", status=204),
    ],
    "stores": [
        row(does(Api.stores), "a store is open", "GET /stores?limit=200", page(STORE)),
        row(does(Api.own_stores, "gro", ""), TEAM, "GET /stores/mine?q=gro&limit=24", page(OWN)),
        row(does(Api.own_store, "store-1"), TEAM, "GET /stores/store-1/settings", OWN),
        row(does(Api.open_store, {"name": "Grocer", "location": "A1"}), RUNNING, "POST /stores",
            {"id": "store-1"}, body={"name": "Grocer", "location": "A1"}, status=201),
        row(does(Api.change_store, "store-1", 1, {"email": None}), "a store is open",
            "PATCH /stores/store-1", body={"email": None}, headers=AT_1),
        row(does(Api.members, "store-1"), TEAM, "GET /stores/store-1/members",
            {"items": [{"subject": "till-1", "role": "till"}]}),
        row(does(Api.set_member, "store-1", "till-1", "till"), "a store is open",
            "PUT /stores/store-1/members/till-1", body={"role": "till"}),
        row(does(Api.remove_member, "store-1", "till-1"), TEAM,
            "DELETE /stores/store-1/members/till-1", status=204),
        row(does(Api.store, "store-1"), "a store is open", "GET /stores/store-1", STORE),
        row(does(Api.products, q="tea", category="Drinks", sort="price", participating="true"),
            VARIANT, "GET /products?q=tea&category=Drinks&sort=price&participating=true"
            "&collapse=true&limit=24", page(PRODUCT | LOOK | {"variants": VARIANTS})),
        row(does(Api.product, "product-1"), VARIANT, "GET /products/product-1", PRODUCT | LOOK),
        row(does(Api.products_by_id, ["product-1"]), VARIANT,
            "GET /products?id=product-1&limit=200", {"items": [PRODUCT | LOOK]}),
        row(does(Api.variants, "store-1", "teas"), VARIANT,
            "GET /products?store_id=store-1&group=teas&limit=200", {"items": [PRODUCT | LOOK]}),
        row(does(Api.categories, "store-1"), VARIANT,
            "GET /products/categories?store_id=store-1&limit=200", {"items": [{"name": "Drinks"}]}),
        row(does(Api.products_of, "store-1", "tea", ""), VARIANT,
            "GET /products?store_id=store-1&q=tea&off_sale=true&limit=24", page(PRODUCT | LOOK)),
        row(does(Api.products_of, "store-1", "", ""), BY_WEIGHT,
            "GET /products?store_id=store-1&off_sale=true&limit=24", page(CHEESE)),
        row(does(Api.products), BY_WEIGHT, "GET /products?collapse=true&limit=24", page(CHEESE)),
        row(does(Api.products_on_sale, "store-1", barcode="0501"), BY_WEIGHT,
            "GET /products?store_id=store-1&barcode=0501&limit=24", {"items": [CHEESE]}),
        row(does(Api.old_prices, "store-1"), "a price is from the first release",
            "GET /stores/store-1/old-prices",
            page({"name": "Tea", "currency": "HUF", "price": 300})),
        row(does(Api.add_product, "store-1", **TEA, stock=5), "a store is open",
            "POST /stores/store-1/products", PRODUCT | PLAIN | {"description": None},
            body=TEA | {"stock": 5, "unit": "each"}, status=201),
        row(does(Api.change_product, "product-1", 1, {"price": 350} | LOOK), "a product is on sale",
            "PATCH /products/product-1", body={"price": 350} | LOOK, headers=AT_1),
        row(does(Api.remove_product, "product-1"), "a product is on sale",
            "DELETE /products/product-1", status=204),
        row(does(Api.import_products, "store-1", FILE.encode(), "utf-8", dry_run=False),
            "a store is open", IMPORT + "false", IMPORTED, body=Text(FILE, CSV)),
    ],
    "depot": [
        row(does(Api.stock, "product-1"), "a product is counted",
            "GET /stock/product-1", {"on_hand": 5, "reserved": 0}),
        row(does(Api.stock, "product-1"), "a product is known", "GET /stock/product-1", **ABSENT),
        row(does(Api.availability, ["product-1"]), "a product is counted",
            "GET /stock/availability?product_id=product-1",
            {"items": [{"product_id": "product-1", "level": exactly("low")}]}),
        row(does(Api.count, "store-1", "shelf", {"tea": 1}), "stores knows a reserved product",
            "POST /stock/counts",
            {"short_orders": ["order-1"], "counts": [{"sku": "tea", "before": 5, "on_hand": 1}]},
            body=COUNTS),
        row(does(Api.movements, "product-1", ""), "a product is counted",
            "GET /stock/product-1/movements?limit=24",
            page({"made_at": TIME, "delta": 5, "reason": "counted", "order_id": None})),
        row(does(Api.shopping_lists, "available"), "initiate-shopping has succeeded",
            "GET /shopping-lists?status=available&sort=slot", page(shopping("available"))),
        row(does(Api.shopping_lists, "assigned"), "a list is assigned",
            "GET /shopping-lists?status=assigned&sort=slot", page(shopping("assigned", **BOT))),
        row(does(Api.shopping_lists, "completed"), "cheese is picked",
            "GET /shopping-lists?status=completed&sort=slot", page(CHEESE_LIST)),
        row(does(Api.shopping_list, "order-1"), "cheese is picked",
            "GET /shopping-lists/order-1", CHEESE_LIST),
        row(does(Api.slots), "the counter has hours",
            "GET /pickup/slots", {"items": [SLOT | {"remaining": 1}]}),
        row(does(Api.schedule), "the counter opens on Mondays", "GET /pickup/schedule",
            market.SCHEDULE_AS_READ | {"stranded_orders": ["order-1"], "version": 2}),
        row(does(Api.schedule), RUNNING, "GET /pickup/schedule", **ABSENT),
        row(does(Api.set_schedule, 1, market.SCHEDULE), "the counter has hours",
            "PUT /pickup/schedule", body=market.SCHEDULE, headers=AT_1),
        row(does(Api.shopping_list, "order-1"), "a list is assigned",
            "GET /shopping-lists/order-1", shopping("assigned", **BOT)),
        row(does(Api.claim, "bot-1"), "initiate-shopping has succeeded",
            "POST /shopping-lists/claim", {"id": "order-1"}, body=BOT),
        row(does(Api.claim, "bot-1"), RUNNING, "POST /shopping-lists/claim", body=BOT, status=204),
        row(does(Api.assign, "order-1", "bot-1"), "initiate-shopping has succeeded",
            "POST /shopping-lists/order-1/assign", body=BOT),
        row(does(Api.mark, "order-1", "bot-1", "product-1", 300, ("product-2", 200)),
            "cheese is being picked", "PUT /shopping-lists/order-1/lines/product-1",
            body=BOT | {"picked": 300, "substitute": BRIE}),
        row(does(Api.release_list, "order-1", "bot-1"), "a list is assigned",
            "POST /shopping-lists/order-1/release", body=BOT),
        row(does(Api.complete, "order-1", "bot-1", "B2", True), "a list is assigned",
            "POST /shopping-lists/order-1/complete",
            body=BOT | {"shelf": "B2", "chilled": True}),
    ],
    "baskets": [
        row(does(Api.open_basket), RUNNING,
            "POST /baskets/current", {"id": "basket-1"}, status=201),
        row(does(Api.current_basket), "a basket is filled", "GET /baskets/current", basket("open")),
        row(does(Api.current_basket), RUNNING, "GET /baskets/current", **ABSENT),
        row(does(Api.basket, "basket-1"), "a basket is filled",
            "GET /baskets/basket-1", basket("open")),
        row(does(Api.basket, "basket-1"), "a basket is checked out",
            "GET /baskets/basket-1", basket("checked_out")),
        row(does(Api.basket, "basket-1"), RUNNING, "GET /baskets/basket-1", **ABSENT),
        row(does(Api.basket, "basket-1"), "a basket holds cheese",
            "GET /baskets/basket-1", CHEESE_BASKET),
        row(does(Api.put_item, "basket-1", "product-1", 2, **market.WISHES), "a basket is empty",
            "PUT /baskets/basket-1/items/product-1", body={"quantity": 2} | market.WISHES),
        row(does(Api.remove_item, "basket-1", "product-1"), "a basket is filled",
            "DELETE /baskets/basket-1/items/product-1"),
        row(checking_out()[0], "a basket is filled",
            CHECKOUT, {"order_id": "basket-1"}, body=checking_out()[1], status=202),
        row(does(Api.put_back, "basket-1"), "a basket is checked out",
            "POST /baskets/basket-1/put-back", status=201),
    ],
    "payments": [
        row(does(Api.hold, 600, "pm_card_visa", "basket-1"), RUNNING,
            "POST /payments", payment("authorized"),
            body=HOLD | {"payment_method": "pm_card_visa"}, status=201),
        row(does(Api.hold, 600, CHALLENGED, "basket-1"), RUNNING,
            "POST /payments", payment("requires_action", "secret"), case="a challenged card",
            body=HOLD | {"payment_method": CHALLENGED}, status=201),
        row(does(Api.answer_challenge, "payment-1", True), "a card is challenged",
            "POST /payments/payment-1/sandbox-challenge", payment("authorized"),
            body={"passed": True}),
        row(does(Api.release, "payment-1"), "a card is held", "POST /payments/payment-1/release"),
        row(does(Api.invoice, "order-1"), "an invoice is open",
            "GET /invoices/order-1", invoice("open")),
        row(does(Api.invoice, "order-1"), RUNNING, "GET /invoices/order-1", **ABSENT),
        row(does(Api.invoice, "order-1"), "cheese is paid",
            "GET /invoices/order-1", CHEESE_INVOICE),
        row(does(Api.pay, "order-1", **HAND_OVER), "an invoice is open",
            "POST /invoices/order-1/pay", body=HAND_OVER),
        row(does(Api.amend, "order-1", "product-1", 100), "cheese is invoiced",
            "POST /invoices/order-1/amend",
            body={"remove": [{"line_id": "product-1", "quantity": 100}]}),
        row(does(Api.change_hold, "order-1", "payment-2"), "a second card is held",
            "POST /invoices/order-1/hold", body={"payment_id": "payment-2"}),
        row(does(Api.cancel_invoice, "order-1"), "an invoice is open",
            "POST /invoices/order-1/cancel"),
        row(does(Api.refund, "order-1", 100, "Bruised", 0), "an invoice is paid",
            "POST /invoices/order-1/refunds", REFUND,
            body={"amount": 100, "reason": "Bruised", "expected_refunds": 0}, status=201),
        row(does(Api.refund, "order-1", 100, "Bruised", 0, "mall"), "cheese is paid",
            "POST /invoices/order-1/refunds", REFUND, status=201,
            body={"amount": 100, "reason": "Bruised", "expected_refunds": 0, "borne_by": "mall"}),
        row(does(Api.take_back, "order-1", {"product-1": 100}, True, "Bruised", 0),
            "cheese is paid", "POST /invoices/order-1/refunds", REFUND, status=201,
            body={"lines": [{"line_id": "product-1", "quantity": 100}], "restock": True,
                  "reason": "Bruised", "expected_refunds": 0}),
        row(does(Api.refunds, "order-1"), "a refund has succeeded",
            "GET /invoices/order-1/refunds?limit=200", {"items": [REFUND]}),
        row(does(Api.refunds, "order-1"), RUNNING,
            "GET /invoices/order-1/refunds?limit=200", **ABSENT),
        row(does(Api.refunds, "order-1"), "a refund was made in the dashboard",
            "GET /invoices/order-1/refunds?limit=200",
            {"items": [REFUND | {"made_by": exactly("processor")}]}),
        row(does(Api.invoice, "order-1"), "a charge is disputed",
            "GET /invoices/order-1", invoice("paid", 300, "open")),
        row(does(Api.discrepancies, ""), "too little was captured",
            "GET /payments/discrepancies?limit=200", page(DISCREPANCY)),
        row(does(Api.resolve, SHORTFALL, "Ours", True), "too little was captured",
            f"POST /payments/discrepancies/{SHORTFALL}/resolve",
            body={"note": "Ours", "waive": True}),
    ],
    "ordering": [
        row(does(Api.order, "order-1"), "an order is ready",
            "GET /orders/order-1", order("ready", picked=1), roles=READERS),
        row(does(Api.order, "order-1"), "an order is rejected",
            "GET /orders/order-1", order("rejected", reason="out_of_stock", reason_detail="None."),
            roles=READERS),
        row(does(Api.order, "order-1"), RUNNING, "GET /orders/order-1", **ABSENT),
        row(does(Api.order, "order-1"), "cheese is ready", "GET /orders/order-1", CHEESE_PLACED),
        row(does(Api.orders_with_code, code_of("order-1")), "cheese is ready",
            f"GET /orders?code={code_of('order-1')}", page(CHEESE_ORDER)),
        row(does(Api.cancel_order, "order-1"), "an order is placed", "POST /orders/order-1/cancel"),
        row(does(Api.history, "order-1"), "an order is ready", "GET /orders/order-1/history",
            {"items": including({"type": exactly("ready"), "recorded_at": TIME})}),
    ],
    "search": [
        row(does(Api.search, customer_id="me", q="tea", status="ready", cursor=""),
            "the caller's order is ready",
            "GET /search/orders?customer_id=me&q=tea&status=ready&limit=24", page(FOUND),
            roles=["customer"]),
        row(does(Api.search, q="tea", status="ready", cursor=""), "the caller's store has an order",
            "GET /search/orders?q=tea&status=ready&limit=24", page(FOUND),
            roles=["merchant", "counter"]),
        row(does(Api.found_order, "order-1"), "the caller's order is ready",
            "GET /search/orders/order-1", FOUND, roles=["counter"]),
        row(does(Api.found_order, "order-1"), "the caller's store has an order",
            "GET /search/orders/order-1", FOUND, roles=["merchant"]),
        row(does(Api.found_order, "order-1"), "cheese is ready",
            "GET /search/orders/order-1", CHEESE_ORDER, roles=["counter"]),
        row(does(Api.search, q="M2", match="collector"), "cheese is ready",
            "GET /search/orders?q=M2&match=collector&limit=24", page(CHEESE_ORDER),
            roles=["counter"]),
        row(does(Api.found_order, "order-1"), RUNNING, "GET /search/orders/order-1", **ABSENT),
    ],
    "notifications": [
        row(does(Api.notifications, "order-1"), "a notification has ended",
            "GET /notifications?order_id=order-1",
            {"items": [NOTIFICATION | {"status": "skipped"}]}),
        row(does(Api.failed_notifications, ""), "a notification has failed",
            "GET /notifications?status=failed&limit=200",
            page(NOTIFICATION | {"status": exactly("failed")})),
        row(does(Api.webhooks, ""), "a webhook is owed", "GET /webhooks",
            page(HOOK | {"id": "webhook-1", "last_error": None})),
        row(does(Api.add_webhook, **HOOK), RUNNING, "POST /webhooks", {"secret": "whsec_"},
            body=HOOK, status=201),
        row(does(Api.remove_webhook, "webhook-1"), "a webhook is owed",
            "DELETE /webhooks/webhook-1", status=204),
        row(does(Api.deliveries, "webhook-1", ""), "a webhook is owed",
            "GET /webhooks/webhook-1/deliveries",
            page({"id": DELIVERY, "type": "order.ready", "status": "pending", "tries": 0,
                  "created_at": TIME, "last_error": None})),
        row(does(Api.resend_delivery, "webhook-1", DELIVERY), "a webhook is owed",
            f"POST /webhooks/webhook-1/deliveries/{DELIVERY}/resend"),
        row(does(Api.resend, NOTICE), "a notification has failed",
            f"POST /notifications/{NOTICE}/resend"),
        row(does(Api.dismiss, NOTICE), "a notification has failed",
            f"POST /notifications/{NOTICE}/dismiss"),
    ],
    "ledger": [],
    "cosec": [
        row(does(Api.stuck_sagas, ""), "a saga is stuck", "GET /sagas?stuck=true&limit=24",
            page(saga("running", entry("sent", "customers"), stuck=True))),
        row(does(Api.sagas, order_id="order-1"), "a saga has reached RejectOrder",
            "GET /sagas?order_id=order-1",
            {"items": [saga("compensating", entry("refused", "ordering", detail="No."),
                            entry("sent", "depot", compensation=True))]}),
        row(does(Api.activity), "a saga has completed",
            "GET /sagas/activity", {"interval_seconds": 15, "intervals": including(INTERVAL),
                                    "stuck": 0}),
        row(does(Api.retry_saga, SAGA), "a saga is stuck", f"POST /sagas/{SAGA}/retry"),
        row(does(Api.abort_saga, SAGA), "a saga is stuck", f"POST /sagas/{SAGA}/abort"),
    ],
}
for name in topology.WITH_DATABASE:
    CALLS[name] += [
        row(does(Api.status, name), "it is delivering", f"GET /ops/{name}/status", STATUS),
    ]
    if name == STANDS_FOR_ALL:
        CALLS[name] += [
            row(does(Api.status, name), "it is on hold", f"GET /ops/{name}/status",
                STATUS | {"on_hold": "Restored."}),
            row(does(Api.dead_letters, name, "dead"), "a message is dead",
                f"GET /ops/{name}/dead-letters?status=dead", page(LETTER)),
            row(does(Api.dead_letter, name, "letter-1"), "a message is dead",
                f"GET /ops/{name}/dead-letters/letter-1", LETTER),
            row(does(Api.replay, name, "letter-1"), "a message is dead",
                f"POST /ops/{name}/dead-letters/letter-1/replay"),
            row(does(Api.archive, name, "letter-1", "Noise"), "a message is dead",
                f"POST /ops/{name}/dead-letters/letter-1/archive", body={"reason": "Noise"}),
        ]
    lists, request = does(Api.owed_calls, name, ""), f"GET /ops/{name}/owed-calls?limit=200"
    if name in OWING:
        state, owed = OWING[name]
        CALLS[name] += [
            row(lists, state, request, page(owed)),
            row(does(Api.retry_call, name, owed["id"]), state,
                f"POST /ops/{name}/owed-calls/{owed['id']}/retry"),
        ]
    elif name == STANDS_FOR_ALL:
        CALLS[name] += [row(lists, RUNNING, request, {"items": [], "next_cursor": None})]
# fmt: on
