"""A processor that fails, refuses or is busy: nothing is dropped, and the counter goes first."""

import json

import pytest
from alembic import command

from mallbots_chassis.schema import alembic_config, upgrade
from mallbots_chassis.settings import DatabaseSettings
from mallbots_payments.calls.holds import HoldCalls
from mallbots_payments.processor.priority_lanes import Lane
from mallbots_payments.tables import PAYMENTS
from services.payments.tests.test_invoices import INVOICE, pay
from services.payments.tests.test_refunding import ask
from tests.support.mall import at_once

OWED, DISCREPANCIES = "/ops/payments/owed-calls", "/payments/discrepancies"


@pytest.fixture
def hold(customer, ready):
    hold = customer.hold(1000)
    customer.confirm(hold)
    ready(700)
    return hold


def items(admin, path):
    return admin.get(path).json()["items"]


@pytest.mark.parametrize(
    ("fault", "error"),
    [
        ({"effect": "fail"}, "APIError, status 500"),
        ({"effect": "refuse", "code": "account_invalid"}, "(account_invalid)"),
    ],
)
def test_a_void_that_keeps_failing_is_listed_with_its_error(
    payments, customer, admin, cards, hold, fault, error
):
    cards.fail("cancel", times=100, **fault)
    payments.command("release-payment", order_id="order")
    for _ in range(2):
        payments.pass_time(minutes=1)

    [call] = items(admin, OWED)
    assert (call["kind"], call["order_id"], call["tries"]) == ("void", "order", 2)
    assert error in call["last_error"]
    assert customer.http.get(f"/payments/{hold}").json()["owed"] == "void"
    cards.mend()
    admin.post(f"{OWED}/{call['id']}/retry")
    payments.pass_time()
    assert (cards.statuses(hold), items(admin, OWED)) == (["canceled"], [])


def test_a_refused_capture_reopens_the_invoice_and_can_be_tried_again(admin, staff, cards, hold):
    cards.fail("capture", "refuse", code="amount_too_small")
    assert pay(staff) == (402, "not_charged")
    [listed] = items(admin, DISCREPANCIES)
    assert (listed["kind"], listed["order_id"]) == ("capture_refused", "order")
    assert "amount_too_small" in listed["detail"]

    assert pay(staff) == (200, "paid")
    assert (cards.charged(), items(admin, DISCREPANCIES)) == ([700], [])


def test_a_refused_confirmation_is_a_decline(payments, customer, admin, cards):
    cards.fail("confirm", "refuse", code="payment_method_unactivated")
    assert "payment_method_unactivated" in customer.ask_for_hold().json()["detail"]
    payments.pass_time()
    assert items(admin, OWED) == []


def test_a_hold_that_the_processor_does_not_know_waits_for_a_person(
    payments, customer, admin, staff, cards, hold
):
    cards.do("forget", hold)
    assert pay(staff) == (402, "not_charged")
    assert pay(staff, payment_id=customer.hold()) == (200, "paid")
    for _ in range(2):
        payments.pass_time(minutes=1)
    [call], [listed] = items(admin, OWED), items(admin, DISCREPANCIES)
    assert "resource_missing" in call["last_error"]
    assert listed["kind"] == "unknown_hold"

    admin.post(f"{DISCREPANCIES}/{listed['id']}/resolve").raise_for_status()
    assert items(admin, OWED) == items(admin, DISCREPANCIES) == []


@pytest.mark.parametrize("effect", ["rate_limit", "fail"])
def test_trouble_with_background_calls_does_not_stop_the_counter(
    payments, customer, staff, cards, hold, effect
):
    for spare in [customer.hold() for _ in range(6)]:
        customer.http.post(f"/payments/{spare}/release")
    cards.fail("cancel", effect, times=100)
    while cards.struck() < 5:
        payments.pass_time(minutes=1)
    cards.fail("capture", "rate_limit")
    assert pay(staff) == (200, "paid")


def test_background_calls_stand_aside_after_a_429(payments, customer, cards):
    first, second = customer.hold(), customer.hold()
    cards.fail("cancel", "rate_limit")
    for spare in first, second:
        customer.http.post(f"/payments/{spare}/release")
        payments.pass_time()
    assert cards.statuses(second) == ["requires_capture"]
    payments.pass_time(minutes=1)
    assert cards.statuses(first) == cards.statuses(second) == ["canceled"]


def test_a_pending_refund_is_read_less_and_less_often(payments, customer, admin, staff, ready):
    customer.confirm(customer.hold(card="pm_card_pendingRefund"))
    ready(700)
    pay(staff)
    ask(staff, 100)
    for _ in range(24):
        payments.pass_time(hours=1)
    [call] = items(admin, OWED)
    assert (call["kind"], call["last_error"]) == ("pending_refund", None)
    assert call["tries"] < 15


def test_a_read_begun_before_a_hold_was_bound_still_pays_its_invoice(
    payments, customer, staff, cards, hold
):
    new = customer.hold()
    as_the_webhook_saw_it = payments.service.database.run(lambda tx: PAYMENTS.read(tx, new))
    cards.fail("capture", "drop")
    assert pay(staff, payment_id=new) == (202, "paying")

    payments.service.state.wiring[HoldCalls].refresh(as_the_webhook_saw_it, Lane.BACKGROUND)
    assert staff.get(INVOICE).json()["status"] == "paid"


def test_a_sweep_goes_through_every_page_and_on_from_a_failure(
    payments, customer, admin, staff, cards, hold, sweep
):
    pay(staff)
    for _ in range(101):
        cards.refund_by_hand(1)
    cards.fail("retrieve", "fail")
    sweep()
    assert [call["kind"] for call in items(admin, OWED)] == ["sweep"]
    payments.pass_time(minutes=1)
    assert (staff.get(INVOICE).json()["refunded"], items(admin, OWED)) == (101, [])


def test_declined_cards_are_limited_even_when_tried_at_once(customer, stranger, admin):
    for _ in range(21):
        stranger.ask_for_hold().raise_for_status()
    answers = at_once(
        lambda _: customer.ask_for_hold(card="pm_card_visa_chargeDeclined"), range(24)
    )
    assert sorted(answer.status_code for answer in answers) == [402] * 20 + [429] * 4
    assert int(customer.ask_for_hold().headers["Retry-After"]) > 3000
    body = {"amount": 100, "payment_method": "pm_card_visa", "customer_id": customer.id}
    assert admin.post("/payments", json=body, headers={"Idempotency-Key": "k"}).status_code == 201


@pytest.mark.parametrize(
    ("status", "ends", "kept"), [("paying", "paid", 700), ("cancelled", "cancelled", 0)]
)
def test_the_upgrade_mends_an_invoice_that_missed_its_capture(
    payments, staff, cards, hold, start_service, databases, cards_settings, status, ends, kept
):
    pay(staff)
    settings = DatabaseSettings(database_url=(url := databases.empty()))
    with alembic_config("mallbots_payments", settings) as config:
        command.upgrade(config, "chassis_0001")
        command.upgrade(config, "payments_0001")
        for table, changes in ("payments", {}), ("invoices", {"status": status}):
            [row] = payments.sql(f"SELECT to_json({table}) AS row FROM {table}")
            config.attributes["connection"].exec_driver_sql(
                f"INSERT INTO {table} SELECT * FROM json_populate_record(NULL::{table}, %s)",
                (json.dumps(row["row"] | changes),),
            )
    upgrade("mallbots_payments", settings)
    upgraded = start_service("payments", database_url=url, **cards_settings)
    upgraded.pass_time()
    assert upgraded.as_("staff", "staff").get(INVOICE).json()["status"] == ends
    assert cards.kept() == kept
