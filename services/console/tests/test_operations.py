"""The operator's and the counter's pages against scripted services. Journeys use real ones."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from mallbots_chassis.ids import id_of
from mallbots_cli import topology
from mallbots_mall.pickup import code_of
from services.console.tests.answers import FOUND_ORDER, INVOICE, NOON, ORDER, STATUS, page, problem
from services.console.tests.pages import submit

CALLS = "GET /ops/payments/owed-calls"


def call(order, kind="void", error=None, **age):
    since = (datetime.now(UTC) - timedelta(**age)).isoformat()
    usual = {"id": f"holds:{order}", "tries": 1, "since": since, "next_try_at": NOON}
    return usual | {"kind": kind, "order_id": order, "about": {}, "last_error": error}


@pytest.fixture
def admin(console, neighbours, sign_in):
    neighbours.roles = ["admin"]
    neighbours.answers = {
        "GET /orders/o1": (200, ORDER),
        "GET /search/orders/o1": (200, FOUND_ORDER),
    }
    sign_in()
    return console


def test_a_failing_call_is_found_behind_refunds_that_are_pending_as_usual(admin, neighbours):
    neighbours.answers |= {
        CALLS: page(
            call("forgotten", "pending_refund", days=15),
            call("usual", "pending_refund", days=5),
            next_cursor="more",
        ),
        f"{CALLS} more": page(call("slow", minutes=2), call("failed", error="<b>"), call("new")),
    }

    overdue, in_time = admin.get("/ops/owed").text.split("Calls that are not overdue")

    assert re.findall(r">Order (\w+)<", overdue) == ["forgotten", "slow", "failed"]
    assert re.findall(r">Order (\w+)<", in_time) == ["usual", "new"]
    assert "<p>&lt;b&gt;</p>" in overdue


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (problem(503, "unavailable"), "The cause."),
        ((200, {"items": [{}]}), "answer cannot be read"),
    ],
)
def test_a_service_that_cannot_say_is_not_shown_as_owing_nothing(admin, neighbours, answer, said):
    assert "Nothing is overdue" in admin.get("/ops/owed").text
    neighbours.answers[CALLS] = answer

    shown = admin.get("/ops/owed").text

    assert said in shown
    assert "Nothing is overdue" not in shown


@pytest.mark.parametrize("code", ["not_charged", "hold_gone"])
def test_a_refused_payment_tells_the_counter_to_keep_the_goods(admin, neighbours, code):
    neighbours.answers["POST /invoices/o1/pay"] = problem(402, code)
    said = submit(admin, "/counter/o1/pay").json()["warning"]

    assert said.startswith("Not paid: keep the goods. The card")
    assert "The cause." not in said


@pytest.mark.parametrize(
    ("status", "said", "refundable"),
    [
        ("open", "disputes $6.00", False),
        ("lost", "taken back $6.00", False),
        ("won", "has kept nothing", True),
    ],
)
def test_the_counter_sees_a_dispute(admin, neighbours, status, said, refundable):
    invoice = INVOICE | {"disputed": 600, "dispute_status": status}
    neighbours.answers["GET /invoices/o1"] = 200, invoice

    shown = admin.get("/counter/o1").text

    assert said in shown
    assert ("/counter/o1/refund" in shown) is refundable


def test_the_counter_sees_who_made_each_refund(admin, neighbours):
    refund = {"status": "succeeded", "amount": 1, "reason": "Bruised", "created_at": NOON}
    refund |= {"restock": False, "is_accepted": False, "needs_funds": False}
    makers = [id_of("someone"), "u2", "processor", None]
    neighbours.answers |= {
        "GET /invoices/o1": (200, INVOICE),
        "GET /invoices/o1/refunds": page(*(refund | {"made_by": each} for each in makers)),
    }

    shown = re.findall(r"Made <time.*?</time>\s*(.*?)</p>", admin.get("/counter/o1").text)

    assert shown[:2] == ["by you", "by a colleague"]
    assert shown[2].endswith("dashboard")
    assert shown[3] == ""


def test_a_customer_over_a_limit_is_told_how_long_to_wait(admin, neighbours):
    detail = "Too many baskets. Try again in 1790 s."
    neighbours.answers["POST /baskets/current"] = problem(429, "too_many_requests", detail)

    refusal = submit(admin, "/basket/items/tea", quantity="1")

    assert refusal.status_code == 429
    assert refusal.json()["warning"].endswith("Too many baskets. Try again in about 30 minutes.")


@pytest.mark.parametrize("id_", ["", "..", "a\nb"])
def test_an_id_that_would_change_the_route_is_not_sent(admin, neighbours, id_):
    refusal = submit(admin, "/ops/discrepancies/resolve", id=id_)

    assert (refusal.status_code, neighbours.sent) == (422, [])


def test_the_overview_says_which_service_is_on_hold_and_why(admin, neighbours):
    neighbours.answers |= {f"GET /ops/{s}/status": (200, STATUS) for s in topology.WITH_DATABASE}
    neighbours.answers["GET /sagas/activity"] = problem(503, "unavailable")
    assert "on hold" not in admin.get("/ops").text

    neighbours.answers["GET /ops/payments/status"] = 200, STATUS | {"on_hold": "It forgot <b>."}
    shown = admin.get("/ops").text

    assert "The payments service is on hold, and answers only reads. It forgot &lt;b&gt;." in shown
    assert '<span class="badge bad">on hold</span>' in shown


def test_a_stuck_saga_shows_its_orders_code_while_search_is_down(admin, neighbours):
    saga = {"id": "CreateOrder-o1", "name": "CreateOrder", "order_id": "o1", "status": "running"}
    saga |= {"stuck": True, "awaiting": ["ReserveStock"], "attempts": 9, "history": []}
    saga |= {"reason": None, "last_error": None, "started_at": NOON}
    neighbours.answers = {
        "GET /sagas": page(saga),
        "GET /search/orders/o1": problem(503, "unavailable"),
    }

    assert f">{code_of('o1')}<" in admin.get("/ops/stuck").text


@pytest.mark.parametrize(("waived", "is_done"), [(0, False), (50, True)])
def test_a_waiver_is_reported_only_if_something_was_waived(admin, neighbours, waived, is_done):
    neighbours.answers["GET /invoices/o1"] = 200, INVOICE | {"waived": waived}

    said = submit(admin, "/ops/discrepancies/resolve", id="d1", order_id="o1", waive="yes")

    assert said.json()["done"] is is_done
