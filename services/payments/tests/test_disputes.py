"""Each way that a dispute can go, heard of only through the sweep."""

import pytest

from services.payments.tests.conftest import published

INQUIRY = {"status": "warning_needs_response"}


@pytest.mark.parametrize("hears_each_step", [True, False])
@pytest.mark.parametrize(
    ("opening", "then", "status", "may_refund"),
    [
        ({}, ["under_review"], "open", False),
        ({}, ["under_review", "won"], "won", True),
        ({}, ["lost", "appeal_needs_response", "appeal_under_review"], "lost", False),
        ({}, ["lost", "appeal_needs_response", "appeal_under_review", "won"], "won", True),
        (INQUIRY, ["warning_under_review"], "open", True),
        (INQUIRY, ["warning_closed"], "won", True),
        (INQUIRY, ["needs_response"], "open", False),
        ({"status": "prevented"}, [], "won", True),
        ({"status": "prevented", "refunded": True}, [], "lost", False),
    ],
    ids=str,
)
def test_it_costs_what_the_bank_has_taken(
    payments, cards, staff, sweep, hold, refund, opening, then, status, may_refund, hears_each_step
):
    cards.do("dispute", hold, **opening)
    for step in then:
        if hears_each_step:
            sweep()
        cards.move_dispute(step)
    sweep()

    assert staff.get("/invoices/order").json()["dispute_status"] == status
    *_, told = {"open": 0, "lost": 0}, *published(payments, "mallbots.disputes.%")
    assert (told["open"], told["lost"]) == (2309 * (status == "open"), 2309 * (status == "lost"))
    answer = refund(amount=100)
    assert answer.get("code", answer["status"]) == ("succeeded" if may_refund else "disputed")


def test_a_full_refund_ends_an_inquiry(cards, staff, admin, sweep, hold, refund):
    cards.do("dispute", hold, **INQUIRY)
    sweep()
    [listed] = admin.get("/payments/discrepancies").json()["items"]
    assert "full refund" in listed["detail"]
    assert staff.get("/invoices/order").json()["is_inquiry"]

    assert refund(amount=2309)["status"] == "succeeded"
    sweep()

    assert staff.get("/invoices/order").json()["disputed"] == 0
    assert admin.get("/payments/discrepancies").json()["items"] == []
