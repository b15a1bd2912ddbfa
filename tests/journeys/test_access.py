"""No caller reads or changes what is not theirs: every route, tried by every kind of caller."""

import re
from types import SimpleNamespace

import pytest

from mallbots_cli.topology import WITH_DATABASE
from tests.support.mall import answer

OK = "let in"
# The buyer placed the order, and the seller owns the store. The rival owns another store, of which
# the outsider is a manager. No member has a role in their token.
TEAM = ("manager", "clerk", "till")
CALLERS = ("no token", "buyer", "stranger", "seller", "rival", *TEAM, "outsider")
CALLERS += ("picker", "counter", "staff", "admin")


def only(*let_in, others, **exceptions):
    """The answer that each of CALLERS gets."""
    usual = {"no token": 401} | exceptions | dict.fromkeys((*let_in, "admin"), OK)
    return dict.fromkeys(CALLERS, others) | usual


def of_the_store(*let_in):
    return only("seller", *let_in, others=403, rival=404, outsider=404)


PUBLIC = dict.fromkeys(CALLERS, OK)
ANY_TOKEN = only(others=OK)
BOOKKEEPERS = only("seller", "manager", others=404, clerk=403, till=403)
ACCOUNT_HOLDER = BOOKKEEPERS | {"manager": 403}
BUYER = only("buyer", others=404)
BUYER_OR_STAFF = only("buyer", "counter", "staff", others=404)
FOR_THE_BUYER = only("buyer", others=403)
MERCHANT = only("seller", "rival", *TEAM, "outsider", others=403)
OWNER = of_the_store()
SELLER = of_the_store("manager")
PRICER = of_the_store("manager", "till")
WHOLE_TEAM = of_the_store(*TEAM)
SELLER_OR_STAFF = of_the_store(*TEAM, "staff")
PICKER = only("picker", "staff", others=403)
COUNTER = only("counter", "staff", others=403)
ADMIN = only(others=403)
ADMIN_BUT_ABSENT = ADMIN | {"admin": 404}

ROUTES = {
    "POST /customers": FOR_THE_BUYER,
    "GET /customers": ADMIN,
    "GET /customers/{customer}": BUYER,
    "PATCH /customers/{customer}": BUYER,
    "POST /customers/{customer}/disable": ADMIN,
    "POST /customers/{customer}/enable": ADMIN,
    "POST /stores": ADMIN,
    "GET /stores": PUBLIC,
    "GET /stores/access": ANY_TOKEN,
    "GET /stores/mine": MERCHANT,
    "GET /stores/{store}": PUBLIC,
    "PATCH /stores/{store}": SELLER,
    "GET /stores/{store}/history": SELLER,
    "GET /stores/{store}/settings": WHOLE_TEAM,
    "GET /stores/{store}/members": OWNER,
    "PUT /stores/{store}/members/{absent}": OWNER,
    "DELETE /stores/{store}/members/{absent}": OWNER,
    "POST /stores/{store}/prices": PRICER,
    "POST /stores/{store}/skus/lookup": ANY_TOKEN,
    "GET /stores/{store}/products.csv": WHOLE_TEAM,
    "POST /stores/{store}/products": SELLER,
    "POST /stores/{store}/products/import": SELLER,
    "GET /stores/{store}/products": PUBLIC,
    "GET /products": PUBLIC,
    "GET /products/categories": PUBLIC,
    "POST /products/lookup": ANY_TOKEN,
    "GET /products/{product}": PUBLIC,
    "PATCH /products/{product}": SELLER,
    "DELETE /products/{spare_product}": SELLER,
    "GET /products/{product}/history": SELLER,
    "GET /stock/availability?product_id={product}": PUBLIC,
    "POST /stock/check": PUBLIC,
    "GET /stock?product_id={product}": SELLER_OR_STAFF,
    "GET /stock/{product}": SELLER_OR_STAFF,
    "PUT /stock/{product}": SELLER_OR_STAFF,
    "POST /stock/{product}/adjustments": SELLER_OR_STAFF,
    "GET /stock/{product}/movements": SELLER_OR_STAFF,
    "POST /stock/counts": SELLER_OR_STAFF,
    "PUT /shopping-lists/{order}/lines/{product}": PICKER,
    "POST /shopping-lists/{order}/scans": PICKER,
    "GET /shopping-lists/{order}/label?barcode=1": PICKER,
    "POST /shopping-lists/{order}/release": PICKER,
    "GET /shopping-lists": PICKER,
    "POST /shopping-lists/claim": PICKER,
    "GET /shopping-lists/{order}": PICKER,
    "POST /shopping-lists/{order}/assign": PICKER,
    "POST /shopping-lists/{order}/complete": PICKER,
    "PUT /pickup/schedule": ADMIN,
    "GET /pickup/schedule": ADMIN,
    "GET /pickup/slots": PUBLIC,
    "POST /payments": FOR_THE_BUYER,
    "GET /payments/{hold}": BUYER,
    "POST /payments/{hold}/sandbox-challenge": BUYER,
    "POST /payments/{spare_hold}/release": BUYER,
    "GET /invoices/{order}": BUYER_OR_STAFF,
    "GET /invoices": only("staff", others=403),
    "POST /invoices/{order}/amend": COUNTER,
    "POST /invoices/{order}/hold": BUYER_OR_STAFF,
    "POST /invoices/{order}/pay": COUNTER,
    "POST /invoices/{order}/cancel": BUYER_OR_STAFF,
    "GET /invoices/{order}/refunds": BUYER_OR_STAFF,
    "POST /invoices/{order}/refunds": COUNTER,
    "GET /payments/discrepancies": ADMIN,
    "POST /payments/discrepancies/{absent}/resolve": ADMIN_BUT_ABSENT,
    "GET /payments/remembered/transfers": ADMIN,
    "GET /payments/remembered/erasures": ADMIN,
    "POST /payments/balance/read": ADMIN,
    "POST /payments/transfers/{absent}/cancel": ADMIN_BUT_ABSENT,
    "GET /payments/stores/{store}/account": ACCOUNT_HOLDER,
    "POST /payments/stores/{store}/account/onboarding": ACCOUNT_HOLDER,
    "POST /payments/stores/{store}/account/sandbox-onboarding": ACCOUNT_HOLDER,
    "POST /payments/webhook": dict.fromkeys(CALLERS, 400),
    "POST /baskets": FOR_THE_BUYER,
    "POST /baskets/current": ANY_TOKEN,
    "GET /baskets/current": ANY_TOKEN,
    "GET /baskets/{basket}": BUYER,
    "PUT /baskets/{basket}/items/{product}": BUYER,
    "PATCH /baskets/{basket}/items/{product}": BUYER,
    "POST /baskets/{basket}/checkout": BUYER,
    "DELETE /baskets/{basket}/items/{product}": BUYER,
    "POST /baskets/{basket}/reopen": BUYER,
    "POST /baskets/{basket}/put-back": BUYER,
    "DELETE /baskets/{basket}": BUYER,
    "GET /notifications": ANY_TOKEN,
    "POST /notifications/{absent}/resend": ADMIN_BUT_ABSENT,
    "POST /notifications/{absent}/dismiss": ADMIN_BUT_ABSENT,
    "POST /webhooks": ADMIN | {"admin": 422},
    "GET /webhooks": ADMIN,
    "GET /webhooks/{absent}": ADMIN_BUT_ABSENT,
    "POST /webhooks/{absent}/hide-secret": ADMIN_BUT_ABSENT,
    "POST /webhooks/{absent}/change-secret": ADMIN | {"admin": 422},
    "POST /webhooks/{absent}/end-old-secret": ADMIN_BUT_ABSENT,
    "POST /webhooks/{absent}/enable": ADMIN_BUT_ABSENT,
    "POST /webhooks/{absent}/resend": ADMIN_BUT_ABSENT,
    "DELETE /webhooks/{absent}": ADMIN_BUT_ABSENT,
    "GET /webhooks/{absent}/deliveries": ADMIN_BUT_ABSENT,
    "POST /webhooks/{absent}/deliveries/{absent}/resend": ADMIN_BUT_ABSENT,
    "POST /orders": FOR_THE_BUYER,
    "POST /orders/quote": ANY_TOKEN,
    "GET /orders?code=ABC": COUNTER,
    "GET /orders/{order}/events": BUYER_OR_STAFF,
    "GET /orders/{order}": BUYER_OR_STAFF,
    "GET /orders/{order}/history": BUYER_OR_STAFF,
    "POST /orders/{spare_order}/cancel": BUYER_OR_STAFF,
    "GET /search/orders": ANY_TOKEN,
    "GET /search/orders.csv": ANY_TOKEN,
    "GET /search/orders/{order}": BUYER_OR_STAFF
    | dict.fromkeys(["seller", "manager", "clerk"], OK),
    "GET /ledger/receipts": ANY_TOKEN,
    "GET /ledger/stores": ADMIN,
    "GET /ledger/stores/{store}": BOOKKEEPERS,
    "GET /ledger/stores/{store}/statement": BOOKKEEPERS,
    "GET /ledger/stores/{store}/statement.csv": BOOKKEEPERS,
    "GET /ledger/stores/{store}/tax": BOOKKEEPERS,
    "GET /ledger/stores/{store}/tax.csv": BOOKKEEPERS,
    "GET /ledger/reconciliation": ADMIN,
    "GET /ledger/commission-invoices": ADMIN,
    "GET /ledger/bank-payouts.csv": ADMIN,
    "GET /ledger/days": ADMIN,
    "GET /ledger/days/{day}": ADMIN,
    "GET /ledger/journal.csv": ADMIN,
    "GET /ledger/journal.beancount": ADMIN,
    "GET /ledger/calendar": ADMIN,
    "GET /ledger/calendar/opening": ADMIN | {"admin": 422},
    "PATCH /ledger/calendar": ADMIN,
    "GET /ledger/payouts": ADMIN,
    "GET /ledger/payouts/{payout}": only("seller", others=404),
    "POST /ledger/payouts": ADMIN,
    "POST /ledger/payouts/{payout}/paid": ADMIN,
    "POST /ledger/payouts/{payout}/cancel": ADMIN,
    "POST /ledger/lost-transfers": ADMIN | {"admin": 422},
    "POST /ledger/lost-bank-payouts": ADMIN | {"admin": 422},
    "POST /customers/lost-erasures": ADMIN | {"admin": 422},
    "GET /sagas": ADMIN,
    "GET /sagas/activity": ADMIN,
    "GET /sagas/{saga}": ADMIN,
    "POST /sagas/{saga}/retry": ADMIN,
    "POST /sagas/{saga}/abort": ADMIN,
    "DELETE /customers/{customer}": BUYER,
}
for service in WITH_DATABASE:
    ROUTES |= {
        f"GET /ops/{service}/status": ADMIN,
        f"GET /ops/{service}/checkup": ADMIN,
        f"GET /ops/{service}/dead-letters": ADMIN,
        f"POST /ops/{service}/dead-letters/replay": ADMIN,
        f"GET /ops/{service}/dead-letters/{{absent}}": ADMIN_BUT_ABSENT,
        f"POST /ops/{service}/dead-letters/{{absent}}/replay": ADMIN_BUT_ABSENT,
        f"POST /ops/{service}/dead-letters/{{absent}}/archive": ADMIN_BUT_ABSENT,
        f"GET /ops/{service}/hold": ADMIN,
        f"GET /ops/{service}/hold/findings": ADMIN,
        f"POST /ops/{service}/hold/recover": ADMIN,
        f"POST /ops/{service}/hold/resume": ADMIN,
        f"GET /ops/{service}/owed-calls": ADMIN,
        f"POST /ops/{service}/owed-calls/{{absent}}/retry": ADMIN_BUT_ABSENT,
    }


@pytest.fixture(scope="module")
def scene(mall):
    """A completed order, and spares for the routes that use a thing up."""
    buyer, seller, rival = mall.customer(), mall.merchant(), mall.merchant()
    outsider = mall.member(mall.open_store(owner=rival), "manager")
    store = mall.open_store(owner=seller)
    team = [mall.member(store, role) for role in TEAM]
    product, hold = mall.product(300, on_hand=50, store=store), buyer.hold(300)
    order = buyer.order({product: 1}, hold)
    spare_order = buyer.order({mall.product(0): 1}, hold=None)
    mall.picker().pick(order)
    mall.counter.hand_over(order)
    mall.until(f"/search/orders/{order}", "completed")
    mall.until_order(spare_order, "approved")
    callers = (mall.anonymous, buyer, mall.customer(), seller, rival, *team, outsider)
    callers += (mall.picker("picker"), mall.with_role("counter"), mall.counter, mall.admin)
    ids = {
        "customer": buyer.id,
        "store": store,
        "product": product,
        "hold": hold,
        "order": order,
        "saga": mall.sagas(order)["CreateOrder"]["id"],
        "basket": buyer.basket({product: 1}),
        "absent": "absent",
        "day": "2026-01-31",
        "payout": mall.pay_out(store)["id"],
        "spare_product": mall.product(300, store=store),
        "spare_hold": buyer.hold(300),
        "spare_order": spare_order,
    }
    return SimpleNamespace(callers=dict(zip(CALLERS, callers, strict=True)), ids=ids)


def valid_body(route, scene):
    """So that a refusal can only be about the caller."""
    buyer, product = scene.callers["buyer"], scene.ids["product"]
    if route.endswith("/archive"):
        return {"reason": "Not needed"}
    if route.endswith("/resolve"):
        return {"note": "Looked into"}
    if " /shopping-lists/" in route and not route.startswith("GET"):
        return {"bot_id": scene.callers["picker"].subject} | (
            {"picked": 1} if "lines" in route else {"barcode": "1"} if "scans" in route else {}
        )
    if route.startswith("PATCH") and "/baskets/" not in route:
        return {} if "/ledger/" in route else {"name": "Renamed"}
    return {
        "POST /ledger/payouts": {"store_id": scene.ids["store"]},
        "POST /ledger/payouts/{payout}/paid": {"reference": "BACS 1"},
        "POST /customers": {"name": "A", "email": "a@example.com", "subject": buyer.subject},
        "POST /stores": {"name": "Kiosk", "location": "Level 2"},
        "POST /stores/{store}/products": {"sku": "new", "name": "New", "price": 100},
        "PUT /stores/{store}/members/{absent}": {"role": "till"},
        "POST /stores/{store}/prices": {"prices": []},
        "POST /stores/{store}/skus/lookup": {"skus": []},
        "POST /stock/counts": {"store_id": scene.ids["store"], "basis": "shelf", "counts": []},
        # Only an admin gets far enough to be told that this address is private.
        "POST /webhooks": {"url": "http://127.0.0.1/", "events": ["*"]},
        "PUT /pickup/schedule": {"hours": {}},
        "POST /invoices/{order}/amend": {"remove": [{"line_id": product, "quantity": 1}]},
        "POST /invoices/{order}/hold": {"payment_id": scene.ids["hold"]},
        "POST /products/lookup": {"ids": [product]},
        "PUT /stock/{product}": {"on_hand": 40},
        "POST /stock/{product}/adjustments": {"delta": 1, "reason": "Delivery"},
        "POST /payments": {"amount": 99, "payment_method": "pm_card_visa", "customer_id": buyer.id},
        "POST /payments/{hold}/sandbox-challenge": {"passed": True},
        "POST /payments/stores/{store}/account/onboarding": {"return_url": "https://mall.example"},
        "POST /invoices/{order}/refunds": {"amount": 1, "reason": "Bruised"},
        "POST /baskets": {"customer_id": buyer.id},
        "PUT /baskets/{basket}/items/{product}": {"quantity": 2},
        "PATCH /baskets/{basket}/items/{product}": {"note": "Ripe"},
        "POST /baskets/{basket}/checkout": {"payment_id": scene.ids["hold"]},
        "POST /stock/check": {"items": [{"product_id": product, "quantity": 1}]},
        "POST /orders/quote": {"items": [{"product_id": product, "quantity": 1}]},
        "POST /orders": {
            "items": [{"product_id": product, "quantity": 1}],
            "payment_id": scene.ids["hold"],
            "customer_id": buyer.id,
        },
    }.get(route)


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_lets_in_only_those_it_is_for(scene, route):
    method, path = route.format(**scene.ids).split()

    def outcome(caller):
        if route.endswith("/import"):
            response = caller.upload(scene.ids["store"], "sku,name,price\nimported,Tea,1\n")
        else:
            response = caller.send(method, path, valid_body(route, scene))
        # A 409 is about the thing's state, which only someone who was let in is told.
        return OK if response.is_success or response.status_code == 409 else response.status_code

    outcomes = {name: outcome(caller) for name, caller in scene.callers.items()}
    assert outcomes == ROUTES[route]


def test_the_table_has_every_route_of_the_api(mall):
    def shape(route):
        return re.sub(r"\{\w+\}", "{}", route.replace("/api/v1", "").partition("?")[0])

    paths = answer(mall.http.get("/openapi.json"))["paths"]
    published = {shape(f"{method.upper()} {path}") for path in paths for method in paths[path]}
    assert published == {shape(route) for route in ROUTES}


def test_no_search_filter_finds_the_order_of_another_customer(scene):
    for name in ("customer", "store", "product"):
        path = f"/search/orders?{name}_id={scene.ids[name]}"
        found = {
            caller: [order["id"] for order in scene.callers[caller].read(path)["items"]]
            for caller in ("buyer", "staff", "stranger", "rival", "outsider", "till", "picker")
        }
        assert scene.ids["order"] in found["buyer"]
        assert scene.ids["order"] in found["staff"]
        assert [caller for caller, orders in found.items() if orders] == ["buyer", "staff"]


def test_a_refused_change_changes_nothing(mall):
    tea, buyer, rival = mall.product(300, on_hand=5), mall.customer(), mall.merchant()
    unused = buyer.hold(300)
    approved, ready = (buyer.order({tea: 1}, buyer.hold(300)) for _ in range(2))
    mall.picker().pick(ready)
    mall.until(f"/invoices/{ready}", "open")
    mall.until_order(approved, "approved")
    attempts = [
        ("PATCH", f"/customers/{buyer.id}", "", {"name": "Renamed"}),
        ("PATCH", f"/products/{tea}", "", {"price": 1}),
        ("DELETE", f"/products/{tea}", "", None),
        ("PUT", f"/stock/{tea}", "", {"on_hand": 99}),
        ("POST", f"/payments/{unused}", "/release", None),
        ("POST", f"/orders/{approved}", "/cancel", None),
        ("POST", f"/invoices/{ready}", "/cancel", None),
    ]

    for method, thing, action, body in attempts:
        before = mall.admin.read(thing)
        answer(rival.send(method, thing + action, body), 404)
        assert mall.admin.read(thing) == before
