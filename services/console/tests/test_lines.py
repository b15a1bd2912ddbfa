"""Pages that show lines, against services of this release and of 0.1.0."""

import pytest

from services.console.tests.test_operations import ORDER, submit

TEA = {"name": "Tea", "store_id": "s1", "unit_price": 300, "quantity": 3, "picked": 2}


@pytest.fixture
def staff(console, neighbours, sign_in):
    neighbours.roles = ["admin"]
    sign_in()
    return console


@pytest.mark.parametrize(
    ("amounts", "shown"), [({"amount": 850, "picked_amount": 570}, "$5.70"), ({}, "$6.00")]
)
def test_an_order_shows_what_each_picked_line_costs(staff, neighbours, amounts, shown):
    neighbours.answers = {"GET /orders/o1": (200, ORDER | {"items": [TEA | amounts], "total": 1})}

    assert shown in staff.get("/orders/o1").text


def test_a_pod_that_does_not_know_a_field_is_an_outage_and_not_a_refusal(staff, neighbours):
    errors = [{"field": "missing.0.line_id", "message": "Extra inputs are not permitted"}]
    refusal = 422, {"code": "invalid_request", "detail": "Extra.", "errors": errors}
    neighbours.answers = {"POST /shopping-lists/o1/complete": refusal}
    shopping = {"id": "o1", "status": "assigned", "created_at": ORDER["created_at"], "stops": []}
    neighbours.answers["GET /shopping-lists/o1"] = 200, shopping

    answer = submit(staff, "/depot/o1/complete", **{"missing:tea": "1"})

    assert (answer.status_code, "being upgraded" in answer.text) == (503, True)


def test_taking_goods_off_waits_for_a_payments_that_knows_the_amount_seen(staff, neighbours):
    errors = [{"field": "expected_amount", "message": "Extra inputs are not permitted"}]
    refusal = 422, {"code": "invalid_request", "detail": "Extra.", "errors": errors}
    neighbours.answers = {"POST /invoices/o1/amend": refusal}

    answer = submit(staff, "/counter/o1/take-off", line_id="tea", quantity="1", seen_amount="600")

    assert (answer.status_code, "being upgraded" in answer.text) == (503, True)
