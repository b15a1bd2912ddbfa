import httpx
import pytest

from mallbots_chassis.ids import id_of
from mallbots_cli import topology
from mallbots_cli.client import Client
from mallbots_cli.container.cluster import delivery_fault
from tests.contracts import market
from tests.contracts.consumer import STANDS_FOR_ALL, TIME, exactly
from tests.contracts.owing import OWING

ABSENT = {"code": exactly("not_found"), "detail": "There is none."}
STOCK = {"on_hand": 5, "reserved": 0, "available": 5}
SAGA = "CreateOrder-order-1"
SHORTFALL = id_of("payment-1/undercharged")
LINE = {"product_id": "product-1", "quantity": 1}


def payment(status):
    return {"id": "payment-1", "status": exactly(status), "amount": 600, "currency": "USD"}


def order(status, picked=None, reason=None, detail=None):
    items = [{"name": "Tea", "quantity": 2, "picked": picked, "picked_amount": picked and 300}]
    usual = {"id": "order-1", "code": "K7M2PQ", "items": items, "total": 600, "currency": "USD"}
    return usual | {"status": exactly(status), "reason": reason, "reason_detail": detail}


def shopping(status):
    return {"status": exactly(status), "stops": [{"store_name": "Grocer", "location": "Level 1"}]}


def invoice(status):
    return {"status": exactly(status), "amount": 300, "waived": 0, "currency": "USD"}


def saga(status, reason=None, last_error=None):
    return {
        "id": SAGA,
        "name": "CreateOrder",
        "order_id": "order-1",
        "status": exactly(status),
        "stuck": False,
        "awaiting": ["AuthorizeCustomer"],
        "attempts": 1,
        "reason": reason,
        "last_error": last_error,
        "started_at": TIME,
        "history": [{"at": TIME, "kind": "sent"}],
    }


def letter(status, archive_reason=None):
    return {
        "id": "letter-1",
        "status": exactly(status),
        "topic": "mallbots.depot.commands",
        "headers": {"ce_type": "mallbots.unknown.v1", "ce_subject": "order-1"},
        "value": "{",
        "attempts": 1,
        "error": "Unreadable: unknown type",
        "parked_at": TIME,
        "archive_reason": archive_reason,
    }


def page(item):
    return {"items": [item], "next_cursor": None}


@pytest.fixture
def ask(consumer):
    """ask(provider, state, request, answer)(Client.method, *arguments) makes the real call."""

    def expect(provider, state, request, answer, *, body=None, status=200, roles=None):
        def call(method, *arguments, **options):
            target = request.replace(" ", " /api/v1", 1)
            expected = {"body": body, "status": status, "answer": answer, "roles": roles}
            with (
                consumer.calls(method, provider, state, target, **expected) as url,
                Client(url, "token", patience=0) as client,
            ):
                return method(client, *arguments, **options)

        return call

    return expect


def test_it_registers_a_customer(ask):
    body = {"name": "Me", "email": "me@example.com", "subject": "me"}
    registering = "customers", "it is running", "POST /customers", {"id": "c"}
    call = ask(*registering, body=body, status=201, roles=["admin"])
    assert call(Client.register_customer, "Me", "me@example.com", subject="me").id == "c"

    call = ask(*registering, body={"name": "Me", "email": "me@example.com"}, status=201)
    assert call(Client.register_customer, "Me", "me@example.com").id == "c"


def test_it_fills_a_store(ask):
    body = {"name": "Grocer", "location": "Level 1", "owner": "grocer"}
    call = ask("stores", "it is running", "POST /stores", {"id": "store-1"}, body=body, status=201)
    assert call(Client.create_store, **body).id == "store-1"
    stores = page({"id": "store-1", "name": "Grocer"})
    call = ask("stores", "a store is open", "GET /stores?limit=200", stores)
    assert call(Client.stores)[0].name == "Grocer"

    body = {"sku": "tea", "name": "Tea", "price": 300}
    product = {
        "id": "product-1",
        "store_id": "store-1",
        "name": "Tea",
        "price": 300,
        "currency": "USD",
        "unit": "each",
    }
    call = ask(
        "stores", "a store is open", "POST /stores/store-1/products", product, body=body, status=201
    )
    assert call(Client.add_product, "store-1", **body).currency == "USD"

    closed = {"participating": False}
    call = ask("stores", "a store is open", "PATCH /stores/store-1", None, body=closed)
    assert call(Client.close_store, "store-1") is None


def test_it_counts_stock(ask):
    call = ask("depot", "a product is known", "GET /stock/product-1", ABSENT, status=404)
    assert call(Client.stock, "product-1") is None
    call = ask("depot", "a product is known", "PUT /stock/product-1", STOCK, body={"on_hand": 5})
    assert call(Client.set_stock, "product-1", 5).on_hand == 5
    call = ask("depot", "a product is counted", "GET /stock/product-1", STOCK)
    assert call(Client.stock, "product-1").available == 5


def test_it_fills_a_basket_and_checks_it_out(ask):
    path, basket = "/baskets/basket-1", {"id": "basket-1", "total": 600, "currency": "USD"}
    basket |= {"lacking": 0}
    call = ask("baskets", "it is running", "POST /baskets", basket, status=201)
    assert call(Client.start_basket).id == "basket-1"
    body = {"quantity": 2}
    call = ask("baskets", "a basket is empty", f"PUT {path}/items/product-1", basket, body=body)
    filled = call(Client.put_in_basket, "basket-1", "product-1", 2)
    body, accepted = {"payment_id": "payment-1", "expected_total": 600}, {"order_id": "order-1"}
    call = ask(
        "baskets", "a basket is filled", f"POST {path}/checkout", accepted, body=body, status=202
    )
    assert call(Client.check_out, filled, "payment-1") == "order-1"
    call = ask("ordering", "it is running", "GET /orders/order-1", ABSENT, status=404)
    assert call(Client.order_if_any, "order-1") is None


def test_it_holds_and_releases(ask):
    body = {"amount": 600, "payment_method": "pm_card_visa", "customer_id": "customer-1"}
    holding = "payments", "it is running", "POST /payments", payment("authorized")
    call = ask(*holding, body={"amount": 600, "payment_method": "pm_card_visa"}, status=201)
    assert call(Client.hold, 600, "pm_card_visa").status == "authorized"
    call = ask(*holding, body=body, status=201, roles=["admin"])
    assert call(Client.hold, 600, "pm_card_visa", customer_id="customer-1").status == "authorized"
    call = ask(
        "payments", "a card is held", "POST /payments/payment-1/release", payment("released")
    )
    assert call(Client.release, "payment-1").status == "released"
    taken = payment("confirmed") | {"order_id": "order-1"}
    call = ask("payments", "confirm-payment has succeeded", "GET /payments/payment-1", taken)
    assert call(Client.payment, "payment-1").order_id == "order-1"


def test_it_reads_a_stores_account(ask):
    sums = {"gross": 800, "commission": 100, "balance": 700}
    call = ask("ledger", "cheese is in the books", "GET /ledger/stores/store-1", sums)

    assert call(Client.account, "store-1").model_dump() == sums


def test_it_asks_what_hold_an_order_needs(ask):
    request, body = "POST /orders/quote", {"items": [LINE]}
    call = ask("ordering", "a product is known", request, {"hold_amount": 300}, body=body)

    assert call(Client.quote, {"product-1": 1}).hold_amount == 300


def test_it_places_follows_and_cancels_an_order(ask):
    body = {
        "payment_id": "payment-1",
        "items": [LINE],
        "expected_total": 300,
        "customer_id": "customer-1",
    }
    call = ask(
        "ordering", "a product is known", "POST /orders", order("pending"), body=body, status=202
    )
    assert not call(
        Client.place_order, "payment-1", {"product-1": 1}, 300, customer_id="customer-1"
    ).ended

    call = ask("ordering", "an order is ready", "GET /orders/order-1", order("ready", picked=1))
    assert call(Client.order, "order-1").items[0].picked == 1
    rejected = order("rejected", reason="out_of_stock", detail="No tea.")
    call = ask("ordering", "an order is rejected", "GET /orders/order-1", rejected)
    assert call(Client.order, "order-1").outcome == "rejected: out_of_stock: No tea."
    cancelled = order("cancelled", reason="requested")
    call = ask("ordering", "an order is placed", "POST /orders/order-1/cancel", cancelled)
    assert call(Client.cancel_order, "order-1").ended


def test_it_picks_a_list(ask):
    path, bot, available = (
        "/shopping-lists/order-1",
        {"bot_id": "bot-1"},
        "initiate-shopping has succeeded",
    )
    call = ask("depot", available, f"GET {path}", shopping("available"))
    assert call(Client.shopping_list, "order-1").stops[0].store_name == "Grocer"
    call = ask("depot", available, f"POST {path}/assign", shopping("assigned"), body=bot)
    assert call(Client.assign, "order-1", "bot-1").status == "assigned"
    body = bot | {"missing": [LINE]}
    call = ask(
        "depot", "a list is assigned", f"POST {path}/complete", shopping("completed"), body=body
    )
    assert call(Client.complete, "order-1", "bot-1", {"product-1": 1}).status == "completed"


def test_it_claims_a_list_if_one_is_waiting(ask):
    request, bot = "POST /shopping-lists/claim", {"bot_id": "bot-1"}
    item = {"line_id": "product-1", "product_id": "product-1", "quantity": 2, "unit": "each"}
    claimed = {"id": "order-1", "stops": [{"items": [item]}]}
    call = ask("depot", "initiate-shopping has succeeded", request, claimed, body=bot)
    assert call(Client.claim, "bot-1").stops[0].items[0].product_id == "product-1"
    call = ask("depot", "it is running", request, None, body=bot, status=204)
    assert call(Client.claim, "bot-1") is None


def test_it_takes_payment(ask):
    call = ask("payments", "it is running", "GET /invoices/order-1", ABSENT, status=404)
    assert call(Client.invoice, "order-1") is None
    call = ask("payments", "an invoice is open", "GET /invoices/order-1", invoice("open"))
    assert call(Client.invoice, "order-1").charged == 0
    call = ask(
        "payments", "an invoice is open", "POST /invoices/order-1/pay", invoice("paid"), body={}
    )
    assert call(Client.pay, "order-1").charged == 300


def test_it_reads_an_orders_sagas(ask):
    state = "a saga has reached AuthorizeCustomer"
    entry = {"at": TIME, "kind": "sent", "command": "AuthorizeCustomer", "detail": None}
    started = saga("running") | {"history": [entry]}
    call = ask("cosec", state, "GET /sagas?order_id=order-1&limit=200", page(started))
    assert call(Client.sagas, "order-1")[0].history[0].command == "AuthorizeCustomer"

    call = ask("cosec", state, f"GET /sagas/{SAGA}", saga("running"))
    assert call(Client.saga, SAGA).order_id == "order-1"
    call = ask("cosec", "it is running", "GET /sagas/order-1", ABSENT, status=404)
    assert call(Client.saga, "order-1") is None


def test_it_finds_retries_and_aborts_a_stuck_saga(ask):
    state, error = "a saga is stuck", "No reply to AuthorizeCustomer."
    stuck = saga("running", last_error=error) | {"stuck": True}
    call = ask("cosec", state, "GET /sagas?status=running&stuck=true&limit=200", page(stuck))
    assert call(Client.sagas, status="running", stuck=True)[0].last_error == error

    call = ask("cosec", state, f"POST /sagas/{SAGA}/retry", stuck)
    assert call(Client.retry_saga, SAGA).awaiting == ["AuthorizeCustomer"]
    call = ask("cosec", state, f"POST /sagas/{SAGA}/abort", saga("compensating", "aborted", error))
    assert call(Client.abort_saga, SAGA).reason == "aborted"


def test_it_finds_replays_and_archives_dead_letters(ask):
    service = STANDS_FOR_ALL
    state, path = "a message is dead", f"/ops/{service}/dead-letters"
    call = ask(service, state, f"GET {path}?status=dead&limit=200", page(letter("dead")))
    assert call(Client.dead_letters, service, "dead")[0].id == "letter-1"
    call = ask(service, state, f"GET {path}/letter-1", letter("dead"))
    assert call(Client.dead_letter, service, "letter-1").value == "{"

    call = ask(service, state, f"POST {path}/letter-1/replay", letter("parked"))
    assert call(Client.replay_dead_letter, service, "letter-1").status == "parked"
    call = ask(service, state, f"POST {path}/replay", {"replayed": 1})
    assert call(Client.replay_dead_letters, service) == 1

    archived, body = letter("archived", "Noise"), {"reason": "Noise"}
    call = ask(service, state, f"POST {path}/letter-1/archive", archived, body=body)
    assert call(Client.archive_dead_letter, service, "letter-1", "Noise").archive_reason == "Noise"


@pytest.mark.parametrize("service", [*OWING, STANDS_FOR_ALL])
def test_it_finds_and_retries_owed_calls(ask, service):
    path = f"/ops/{service}/owed-calls"
    if service not in OWING:
        call = ask(
            service, "it is running", f"GET {path}?limit=200", {"items": [], "next_cursor": None}
        )
        assert call(Client.owed_calls, service) == []
        return
    state, owed = OWING[service]
    call = ask(service, state, f"GET {path}?limit=200", page(owed | {"next_try_at": TIME}))
    assert call(Client.owed_calls, service)[0].order_id == "order-1"
    call = ask(service, state, f"POST {path}/{owed['id']}/retry", None)
    call(Client.retry_owed_call, service, owed["id"])


def test_it_finds_what_is_paid_for_and_not_handed_over(ask):
    bag = {"id": "order-1", "amount": 300, "currency": "USD", "paid_at": TIME, "collect_by": TIME}
    request = "GET /invoices?handed_over=false&limit=200"
    call = ask(
        "payments", "a charge has landed late", request, {"items": [bag], "next_cursor": None}
    )
    assert [each.id for each in call(Client.waiting_bags)] == ["order-1"]


def test_it_finds_and_resolves_a_discrepancy(ask):
    state, path = "too little was captured", "/payments/discrepancies"
    found = {
        "id": SHORTFALL,
        "kind": "undercharged",
        "status": exactly("open"),
        "since": TIME,
    }
    found |= {"order_id": "order-1", "payment_id": "payment-1", "amount": 100, "currency": "USD"}
    found |= {"detail": "Too little.", "resolved_by": None, "note": None}
    call = ask("payments", state, f"GET {path}?status=open&limit=200", page(found))
    assert call(Client.discrepancies, "open")[0].detail == "Too little."

    resolved = found | {"status": exactly("resolved"), "resolved_by": "user-1", "note": "Ours"}
    body = {"note": "Ours", "waive": True}
    call = ask("payments", state, f"POST {path}/{SHORTFALL}/resolve", resolved, body=body)
    assert call(Client.resolve_discrepancy, SHORTFALL, "Ours", waive=True).note == "Ours"


def test_it_finds_resends_and_dismisses_a_failed_notification(ask):
    state, id_ = "a notification has failed", id_of("order-1/email/ready")
    failed = {"id": id_, "order_id": "order-1", "kind": "ready", "channel": "email"}
    failed |= {"status": exactly("failed"), "detail": "No such user.", "noted_at": TIME}
    call = ask("notifications", state, "GET /notifications?status=failed&limit=200", page(failed))
    assert call(Client.failed_notifications)[0].detail == "No such user."

    call = ask("notifications", state, f"POST /notifications/{id_}/resend", None)
    call(Client.resend_notification, id_)
    call = ask("notifications", state, f"POST /notifications/{id_}/dismiss", None)
    call(Client.dismiss_notification, id_)


@pytest.mark.parametrize("service", topology.WITH_DATABASE)
def test_it_sees_that_a_service_delivers(consumer, ask, service):
    state = "a pulse has come back"
    call = ask(service, state, f"GET /ops/{service}/status", {"delivered_through": TIME})
    assert call(Client.status, service).delivered_through.year == 2026

    with (
        consumer.calls(delivery_fault, service, state, "GET /deliveryz") as url,
        httpx.Client(trust_env=False) as http,
    ):
        assert delivery_fault(http, url, wait=0) is None


def test_it_recovers_and_resumes_a_service_on_hold(ask):
    service, path = STANDS_FOR_ALL, f"/ops/{STANDS_FOR_ALL}/hold"
    call = ask(service, "it is running", f"GET {path}", {"checked": False, "hold": None})
    assert call(Client.standing, service).hold is None
    call = ask(service, "it is on hold", f"POST {path}/recover", None)
    call(Client.recover, service)

    state = "it is recovered"
    held = {"since": TIME, "cause": "Restored.", "stage": exactly("recovered"), "outcome": "Done."}
    call = ask(service, state, f"GET {path}", {"checked": True, "hold": held})
    assert call(Client.standing, service).hold.outcome == "Done."
    finding = {"subject": "all stock", "detail": "Count it."}
    call = ask(service, state, f"GET {path}/findings?limit=200", page(finding))
    assert call(Client.findings, service)[0].detail == "Count it."
    ask(service, state, f"POST {path}/resume", None)(Client.resume, service)


def test_it_sets_a_schedule_finds_a_slot_and_marks_a_line(ask):
    call = ask("depot", "it is running", "GET /pickup/schedule", ABSENT, status=404)
    assert call(Client.schedule) is None
    call = ask("depot", "it is running", "PUT /pickup/schedule", None, body=market.SCHEDULE)
    assert call(Client.set_schedule, **market.SCHEDULE) is None
    call = ask("depot", "the counter has hours", "GET /pickup/schedule", {"slot_minutes": 30})
    assert call(Client.schedule).slot_minutes == 30

    slot = {"id": market.SLOT, "starts_at": TIME, "ends_at": TIME, "remaining": 1}
    call = ask("depot", "the counter has hours", "GET /pickup/slots?limit=200", page(slot))
    assert call(Client.slots)[0].remaining == 1

    brie = {"product_id": "product-2", "quantity": 200}
    body = {"bot_id": "bot-1", "picked": 300, "substitute": brie}
    request = "PUT /shopping-lists/order-1/lines/product-1"
    call = ask("depot", "cheese is being picked", request, None, body=body)
    assert call(Client.mark, "order-1", "bot-1", "product-1", 300, **brie) is None
