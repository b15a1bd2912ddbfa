"""A page makes as many calls to the services for many rows as for one."""

import pytest

from mallbots_cli import topology
from services.console.tests.answers import NOON, OWN_STORE, PRODUCT, STATUS, page

INTERVAL = {"start": NOON, "approved": 1, "turned_back": 0, "waiting": 0, "p50": 1, "p95": 1}
ACTIVITY = {"interval_seconds": 10, "intervals": [INTERVAL], "stuck": 0}


@pytest.fixture
def visit(console, neighbours, sign_in):
    """Gives a page's text, and the calls that it made."""
    neighbours.roles = ["admin"]
    sign_in()

    def get(path):
        neighbours.calls.clear()
        return console.get(path).raise_for_status().text, neighbours.calls

    return get


@pytest.mark.parametrize("rows", [2, 24])
def test_a_merchants_products_take_three_calls(visit, neighbours, rows):
    ids, stock = [f"p{n}" for n in range(rows)], {"on_hand": 7, "reserved": 0, "available": 7}
    neighbours.answers = {
        "GET /stores/s1/settings": (200, OWN_STORE),
        "GET /products": page(*(PRODUCT | {"id": id_} for id_ in ids)),
        "GET /stock": page(*(stock | {"product_id": id_} for id_ in ids[1:])),
    }

    shown, calls = visit("/merchant/stores/s1")

    assert calls == list(neighbours.answers)
    assert shown.count("7 on hand") == rows - 1
    assert shown.index("Not counted") < shown.index("7 on hand")


@pytest.mark.parametrize("rows", [1, 10])
def test_operations_takes_a_call_for_each_service_and_for_each_list(visit, neighbours, rows):
    owed = {"kind": "void", "about": {}, "tries": 1, "last_error": "No answer."}
    owed |= {"since": NOON, "next_try_at": NOON}
    statuses = {f"GET /ops/{each}/status": (200, STATUS) for each in topology.WITH_DATABASE}
    neighbours.answers = statuses | {
        "GET /sagas/activity": (200, ACTIVITY),
        "GET /ops/payments/owed-calls": page(
            *(owed | {"id": f"holds:{n}", "order_id": f"o{n}"} for n in range(rows))
        ),
    }

    shown, calls = visit("/ops")

    assert shown.count("No answer.") == rows
    assert len(calls) == len(statuses) + 9
