import pytest

from mallbots_chassis.restore.hold import place_by_hand
from tests.support.restoring import beat, recover, resume
from tests.support.rig import key

INVOICES = "SELECT id, status, payment_id, amount, refunded, version FROM invoices ORDER BY id"
HOLDS = "SELECT id, customer_id, status, order_id, intent_id, owed FROM payments ORDER BY id"
REFUNDS = "SELECT id, amount, status, processor_id FROM refunds ORDER BY id"


@pytest.fixture
def settings(cards_settings):
    return cards_settings | {"stripe_background_rate": 1000}


def make_ready(rig, customer, order, total=600):
    rig.event(
        "ordering",
        "order.ready",
        id=order,
        customer_id=customer.id,
        picked_total=total,
        currency="USD",
    )


def invoice(payments, customer, order):
    customer.confirm(hold := customer.hold(), order)
    make_ready(payments, customer, order)
    return hold


def strip_what_0_2_0_did_not_publish(rig):
    later = "'{payment_id,made_by,processor_id}'::text[]"
    rig.sql(f"UPDATE outbox SET payload = payload::jsonb - {later} WHERE topic LIKE '%.events'")


@pytest.mark.parametrize("are_old_events", [False, True])
def test_holds_invoices_and_refunds_come_back_and_no_money_moves(
    payments, customer, staff, cards, sweep, back_up, settings, are_old_events
):
    invoice(payments, customer, "collected")
    backup = back_up(payments)
    staff.post("/invoices/collected/pay")
    cards.refund_by_hand(50)
    sweep()
    staff.post("/invoices/collected/refunds", json={"amount": 100, "reason": "Torn"}, headers=key())
    customer.confirm(reused := customer.hold(), "rejected")
    payments.command("hand-back-payment", order_id="rejected")
    customer.confirm(reused, "next")
    invoice(payments, customer, "cancelled")
    staff.post("/invoices/cancelled/cancel")
    invoice(payments, customer, "swapped")
    staff.post("/invoices/swapped/pay", json={"payment_id": customer.hold()})
    customer.hold()
    payments.pass_time()
    if are_old_events:
        strip_what_0_2_0_did_not_publish(payments)

    restored = backup.restore(**settings)
    assert recover(restored) == recover(restored) == {}
    resume(restored)

    for query in INVOICES, HOLDS, REFUNDS:
        assert restored.sql(query) == payments.sql(query)
    restored.pass_time(days=4)
    assert (cards.charged(), sorted(cards.refunded())) == ([600, 600], [50, 100])


@pytest.mark.parametrize("was_voided", [False, True])
def test_an_open_invoice_keeps_the_card_that_replaced_its_first(
    payments, customer, staff, cards, back_up, settings, was_voided
):
    first = invoice(payments, customer, "order")
    backup = back_up(payments)
    cards.fail("capture", "refuse", code="card_declined")
    assert staff.post("/invoices/order/pay").status_code == 402
    second = customer.hold()
    customer.http.post("/invoices/order/hold", json={"payment_id": second}).raise_for_status()
    if was_voided:
        payments.pass_time()

    restored = backup.restore(**settings)
    assert recover(restored) == {}
    resume(restored)
    restored.pass_time()

    assert restored.as_("staff", "staff").post("/invoices/order/pay").json()["status"] == "paid"
    assert (cards.statuses(first), cards.statuses(second)) == (["canceled"], ["succeeded"])


def test_with_kafka_wiped_a_forgotten_charge_is_kept_and_named(
    payments, customer, staff, cards, back_up, settings
):
    invoice(payments, customer, "invoiced")
    customer.confirm(customer.hold(), "approved")
    backup = back_up(payments)
    make_ready(payments, customer, "approved")
    lost = invoice(payments, customer, "lost")
    for order in "invoiced", "approved", "lost":
        staff.post(f"/invoices/{order}/pay").raise_for_status()

    restored = backup.restore(wiped=True, **settings)
    left = recover(restored)
    resume(restored)
    restored.sent()
    make_ready(restored, customer, "approved")
    assert [event.type for event in restored.sent()] == ["mallbots.invoice.paid.v1"]
    restored.command("release-payment", order_id="approved")
    restored.pass_time(days=4)

    assert left.keys() == {
        "order invoiced",
        "order approved",
        f"payment {lost}",
        "service payments",
    }
    assert "$6.00" in left[f"payment {lost}"]
    assert (cards.charged(), cards.refunded()) == ([600] * 3, [])
    assert {row["status"] for row in restored.sql(INVOICES)} == {"paid"}
    [listed] = restored.as_("admin", "admin").get("/payments/discrepancies").json()["items"]
    assert (listed["kind"], listed["payment_id"]) == ("forgotten_charge", lost)


def test_a_pickup_window_that_ended_during_the_hold_starts_again(
    payments, customer, cards, back_up, settings
):
    hold = invoice(payments, customer, "order")
    payments.sql("UPDATE invoices SET collect_by = now(), due_at = now()")
    restored = back_up(payments).restore(wiped=True, **settings)
    recover(restored)
    resume(restored)

    restored.pass_time(days=2)
    assert cards.statuses(hold) == ["requires_capture"]
    restored.pass_time(days=2)
    assert restored.sql(INVOICES)[0]["status"] == "cancelled"


def test_on_hold_a_read_takes_in_nothing_from_the_processor(
    payments, customer, cards, back_up, settings
):
    hold = customer.hold(card="pm_card_threeDSecure2Required")
    restored = back_up(payments).restore(wiped=True, **settings)
    cards.do("authenticate", hold)
    assert restored.service.guard.look()

    assert restored.as_("customer").get(f"/payments/{hold}").status_code == 503
    assert restored.sql(HOLDS)[0]["status"] == "requires_action"


def test_a_collected_order_that_a_timer_cancelled_before_the_hold_is_named(
    payments, customer, staff, back_up, settings
):
    invoice(payments, customer, "collected")
    beat(payments)
    backup = back_up(payments)
    staff.post("/invoices/collected/pay").raise_for_status()
    restored = backup.restore_with_kafka(**settings)
    assert restored.service.guard.look() is None
    # As the pickup timer leaves it while the processor cannot be reached.
    restored.sql("UPDATE invoices SET status = 'cancelled', due_at = NULL")
    restored.sql("UPDATE payments SET status = 'released', owed = 'void', due_at = now()")

    restored.service.database.run(place_by_hand)

    assert "its charge will be refunded" in recover(restored)["order collected"]
