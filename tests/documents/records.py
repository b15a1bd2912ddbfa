"""Real records for each service. Each function makes new ones, and returns their ids by name.

An operation that needs other ids than the rest has them under its own name.
"""

from mallbots_chassis.ids import id_of, new_id
from tests.support.bookkeeping import Books, item
from tests.support.by_hand import by_hand
from tests.support.rig import key

_TRANSFER_PAYOUT = "mallbots.payments.transfer-payout.v1"


def dead_letter(rig):
    unreadable = rig.envelope("mallbots.unknown.commands", "mallbots.unknown.v1", {})
    rig.receive(unreadable)
    return {"letter_id": rig.sql("SELECT id FROM parked_messages ORDER BY parked_at DESC")[0]["id"]}


def customers(rig, _stores):
    details = {"name": "Customer", "email": "customer@example.com", "subject": new_id()}
    return {"customer_id": _create(rig, "/customers", **details)}


def stores(rig, _stores):
    store_id = _create(rig, "/stores", name="Grocer", location="A1")
    product_id = _create(rig, f"/stores/{store_id}/products", sku="TEA", name="Tea", price=450)
    return {"store_id": store_id, "product_id": product_id}


def ordering(rig, stores_rig):
    ids = stores(stores_rig, None)
    items = [{"product_id": ids["product_id"], "quantity": 2}]
    return ids | {"order_id": _create(rig, "/orders", payment_id="hold", items=items)}


def baskets(rig, stores_rig):
    ids, basket_id = stores(stores_rig, None), _create(rig, "/baskets")
    path = f"/baskets/{basket_id}/items/{ids['product_id']}"
    rig.as_("admin", "admin").put(path, json={"quantity": 2}).raise_for_status()
    return ids | {"basket_id": basket_id}


def notifications(rig, _stores):
    # An order from long ago would owe no webhook.
    today = rig.service.database.clock().isoformat()
    order = _order() | {"status": "approved", "created_at": today}
    contact = {"name": "Me", "email": "me@example.com", "phone": None, "version": 1}
    admin = rig.as_("admin", "admin")
    webhook_id = _create(rig, "/webhooks", url="http://127.0.0.1/", events=["order.*"])
    rig.event("customers", "customer.changed", id=order["customer_id"], **contact)
    rig.event("ordering", "order.approved", **order)
    [notice, *_] = admin.get(f"/notifications?order_id={order['id']}").json()["items"]
    [delivery] = admin.get(f"/webhooks/{webhook_id}/deliveries").json()["items"]
    return {
        "order_id": order["id"],
        "notification_id": notice["id"],
        "webhook_id": webhook_id,
        "delivery_id": delivery["id"],
        "call_id": f"threads:{order['id']}:email",
    }


def depot(rig, stores_rig):
    ids, order = stores(stores_rig, None), _order()
    admin = rig.as_("admin", "admin")
    rig.event("stores", "product.added", id=ids["product_id"], store_id=ids["store_id"], version=1)
    admin.put(f"/stock/{ids['product_id']}", json={"on_hand": 10}).raise_for_status()
    tea, gtin = order["items"][0] | ids | {"terms": {"barcode": "501"}}, "09501101530003"
    items = [tea, tea | {"line_id": "loose", "terms": {"unit": "kg", "barcode": gtin}}]
    stops = [order["stores"][0] | {"id": ids["store_id"]}]
    rig.command("create-shopping-list", order_id=order["id"], items=items, stores=stops)
    rig.command("initiate-shopping", order_id=order["id"])
    _create(rig, f"/shopping-lists/{order['id']}/assign", bot_id="bot")
    weight = {"bot_id": "bot", "picked": 1}
    admin.put(f"/shopping-lists/{order['id']}/lines/loose", json=weight).raise_for_status()
    picking = {"bot_id": "bot", "line_id": ids["product_id"], "barcode": "501"}
    ids |= picking | {"order_id": order["id"]}
    weighing = {"barcode": f"01{gtin}"}
    return ids | {"GET /api/v1/shopping-lists/{order_id}/label": weighing}


def payments(rig, stores_rig):
    def hold():
        return _create(rig, "/payments", amount=900, payment_method="pm_card_visa")

    def invoice_for(hold):
        order = _order()
        picked = [item | {"picked": item["quantity"]} for item in order["items"]]
        rig.command("confirm-payment", **order | {"order_id": order["id"], "payment_id": hold})
        rig.event("ordering", "order.ready", **order | {"items": picked, "picked_total": 900})
        return order["id"]

    short, unwanted = hold(), hold()
    invoice_for(short)
    by_hand(rig, short, "/v1/payment_intents/{intent}/capture", amount_to_capture=700)
    rig.command("release-payment", order_id=invoice_for(unwanted))
    _create(rig, f"/invoices/{(paid := invoice_for(hold()))}/pay")
    store_id = _create(stores_rig, "/stores", name="Grocer", location="A1", owner="grocer")
    onboarding = f"/payments/stores/{store_id}/account/onboarding"
    rig.as_("admin", "admin").post(onboarding, json={"return_url": "https://mall.example"})
    too_much = {"store_id": store_id, "account": "acct_1", "amount": 10**9, "currency": "USD"}
    payout = too_much | {"payout_id": new_id()}
    rig.handle(rig.envelope("mallbots.payments.commands", _TRANSFER_PAYOUT, payout))
    rig.sql("UPDATE transfers SET waits_for = 'funds' WHERE id = :id", id=payout["payout_id"])
    return {
        "store_id": store_id,
        "payout_id": payout["payout_id"],
        "POST /api/v1/invoices/{order_id}/refunds": {"order_id": paid},
        "order_id": invoice_for(hold()),
        "payment_id": hold(),
        "line_id": "tea",
        "discrepancy_id": id_of(f"{short}/undercharged"),
        "call_id": f"payments:{unwanted}",
    }


def cosec(rig, _stores):
    order = _order()
    rig.event("ordering", "order.created", **order)
    [saga] = rig.sql("SELECT id FROM sagas WHERE order_id = :id", id=order["id"])
    return {"order_id": order["id"], "saga_id": saga["id"]}


def search(rig, _stores):
    order = _order()
    rig.event("ordering", "order.created", **order)
    return {"order_id": order["id"], "store_id": "grocer", "product_id": "tea"}


def ledger(rig, stores_rig):
    books, store_id = Books(rig), stores(stores_rig, None)["store_id"]
    books.open(store_id, 1000)
    goods = [item("tea", store_id, 450, 2, 900, 2000)]
    order_id = books.sell(items=goods)
    payout_id = books.pay_out(store_id).json()["id"]
    books.sell(items=goods)
    return {"order_id": order_id, "store_id": store_id, "payout_id": payout_id}


def _create(rig, path, **body):
    answer = rig.as_("admin", "admin").post(path, json=body, headers=key())
    return answer.raise_for_status().json()["id"]


def _order():
    tea = {"product_id": "tea", "store_id": "grocer", "name": "Tea", "unit_price": 450}
    return {
        "id": new_id(),
        "code": "K7M2QX",
        "customer_id": id_of("admin"),
        "payment_id": "hold",
        "status": "pending",
        "reason": None,
        "reason_detail": None,
        "items": [tea | {"quantity": 2, "picked": None}],
        "stores": [{"id": "grocer", "name": "Grocer", "location": "A1"}],
        "total": 900,
        "picked_total": None,
        "currency": "USD",
        "created_at": "2026-01-31T09:00:00Z",
        "version": 1,
    }
