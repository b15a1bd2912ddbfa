"""Whatever people do at the processor, the customer ends up paying for the goods and no more."""

import random
from contextlib import suppress

import httpx
import pytest

from mallbots_chassis.ids import id_of
from services.payments.tests.test_invoices import INVOICE, pay
from services.payments.tests.test_refunding import ask, refund

DISCREPANCIES = "/payments/discrepancies"


@pytest.fixture
def hold(customer):
    """Two at 5.00 are ordered."""
    hold = customer.hold(1000)
    customer.confirm(hold)
    return hold


@pytest.fixture
def listed(admin):
    return lambda: [(d["kind"], d["amount"]) for d in admin.get(DISCREPANCIES).json()["items"]]


@pytest.fixture
def paid(staff, hold, ready):
    ready(500)
    assert pay(staff) == (200, "paid")


def invoice(staff, *fields):
    found = staff.get(INVOICE).json()
    return tuple(found[field] for field in fields)


def resolve(admin, **body):
    [found] = admin.get(DISCREPANCIES).json()["items"]
    return admin.post(f"{DISCREPANCIES}/{found['id']}/resolve", json=body)


@pytest.mark.parametrize("heard", [False, True])
def test_what_was_captured_by_hand_beyond_the_invoice_is_refunded(
    payments, staff, cards, hold, ready, sweep, listed, heard
):
    cards.by_hand("capture", hold)
    if heard:
        sweep()
        assert listed() == [("captured_early", 1000)]
    ready(500)
    cards.fail("refund", "fail_after")
    assert pay(staff) == (200, "paid")
    for _ in range(2):
        payments.pass_time(minutes=1)

    assert (cards.kept(), cards.refunded(), listed()) == (500, [500], [])
    assert invoice(staff, "amount", "refunded") == (500, 0)
    assert not [event for event in payments.sent() if "refund" in event.type]


def test_an_excess_that_was_already_refunded_by_hand_is_not_refunded_again(
    payments, staff, cards, hold, ready
):
    cards.by_hand("capture", hold)
    cards.refund_by_hand(300)
    ready(500)
    assert pay(staff) == (200, "paid")
    payments.pass_time()
    assert (cards.kept(), invoice(staff, "refunded")) == (500, (0,))


def test_a_cancelled_order_gets_back_all_that_is_left(payments, cards, hold, listed):
    cards.by_hand("capture", hold)
    cards.refund_by_hand(300)
    payments.command("release-payment", order_id="order")
    payments.pass_time()
    assert (cards.kept(), listed()) == (0, [])
    assert payments.sql("SELECT owed FROM payments") == [{"owed": None}]


def test_too_small_a_capture_keeps_the_goods_until_a_new_hold_pays(
    payments, customer, staff, cards, hold, ready, listed
):
    cards.by_hand("capture", hold, amount_to_capture=300)
    ready(500)
    assert (pay(staff), listed()) == ((402, "not_charged"), [("undercharged", 200)])
    assert pay(staff, payment_id=customer.hold(500)) == (200, "paid")
    payments.pass_time()
    assert (cards.kept(), listed()) == (500, [])


def test_an_admin_can_waive_what_is_short(payments, admin, staff, cards, hold, ready, listed):
    cards.by_hand("capture", hold, amount_to_capture=300)
    ready(500)
    pay(staff)
    stale = resolve(admin, waive=True, expected_amount=100).json()
    assert (stale["code"], invoice(staff, "status", "waived")) == (
        "discrepancy_changed",
        ("open", 0),
    )
    resolved = resolve(admin, waive=True, note="Our mistake", expected_amount=200).json()
    payments.pass_time()

    assert (resolved["status"], resolved["resolved_by"]) == ("resolved", id_of("admin"))
    assert invoice(staff, "status", "waived") == ("paid", 200)
    assert (cards.kept(), listed()) == (300, [])


def test_a_hold_cancelled_or_wholly_refunded_by_hand_is_gone(customer, staff, cards, hold, ready):
    cards.by_hand("capture", hold)
    cards.refund_by_hand(1000)
    ready(500)
    assert pay(staff) == (402, "hold_gone")
    second = customer.hold()
    cards.by_hand("cancel", second)
    assert pay(staff, payment_id=second) == (402, "hold_gone")


def test_a_refund_by_hand_shows_once_even_with_the_metadata_gone(
    payments, staff, cards, hold, paid, sweep, webhook
):
    ask(staff, 100)
    cards.by_hand("", hold, **{"metadata[payment_id]": ""})
    cards.refund_by_hand(150)
    payments.sent()
    webhook("refund.created", None, whole=cards.events()[0])
    assert invoice(staff, "refunded") == (250,)
    sweep()

    made = staff.get(f"{INVOICE}/refunds").json()["items"]
    assert [(r["amount"], r["made_by"]) for r in made] == [
        (100, id_of("staff")),
        (150, "processor"),
    ]
    assert [event.type for event in payments.sent()] == ["mallbots.refund.succeeded.v1"]
    assert ask(staff, 251).json()["refundable"] == 250


def test_a_returned_refund_is_listed_until_it_is_made_again(staff, cards, paid, sweep, listed):
    ask(staff, 100)
    cards.settle_refund(succeeded=False)
    sweep()
    assert (invoice(staff, "refunded"), listed()) == ((0,), [("refund_returned", 100)])
    ask(staff, 100)
    assert listed() == []


def test_an_excess_that_cannot_be_refunded_waits_for_a_person(
    payments, staff, cards, hold, ready, sweep, listed
):
    cards.by_hand("capture", hold)
    ready(500)
    cards.fail("refund", "refuse", code="balance_insufficient")
    pay(staff)
    payments.pass_time()
    assert listed() == [("overcharged", 500)]
    cards.refund_by_hand(500)
    sweep()
    assert (listed(), invoice(staff, "refunded")) == ([], (0,))


def test_a_declined_hold_that_is_confirmed_by_hand_is_voided(customer, cards, sweep):
    hold = customer.ask_for_hold(card="pm_card_visa_chargeDeclined").json()["payment_id"]
    cards.by_hand("confirm", hold, payment_method="pm_card_visa")
    sweep()
    assert cards.statuses(hold) == ["canceled"]


@pytest.mark.parametrize(
    ("won", "after", "answer", "left"),
    [
        (True, (0, "won"), (201, "succeeded"), []),
        (False, (500, "lost"), (409, "disputed"), [("dispute_lost", 500)]),
    ],
)
def test_a_dispute_shows_and_blocks_refunds_until_it_is_won(
    payments, staff, cards, hold, paid, sweep, listed, won, after, answer, left
):
    cards.do("dispute", hold)
    sweep()
    assert invoice(staff, "disputed", "dispute_status") == (500, "open")
    assert (refund(staff, 1), listed()) == ((409, "disputed"), [("dispute", 500)])
    metrics = payments.as_(None).get("http://service/metrics").text
    assert 'mallbots_payment_discrepancies{kind="dispute"} 1' in metrics

    cards.close_dispute(won)
    sweep()
    assert invoice(staff, "disputed", "dispute_status") == after
    assert (refund(staff, 1), listed()) == (answer, left)


def test_a_resolved_discrepancy_stays_resolved(admin, cards, hold, paid, sweep, webhook, listed):
    cards.do("dispute", hold)
    sweep()
    assert resolve(admin, waive=True).json()["code"] == "wrong_state"
    resolve(admin)
    webhook("charge.dispute.updated", {"payment_id": hold})
    assert listed() == []


def test_a_sweep_reads_no_hold_for_events_that_echo_our_own_calls(staff, cards, paid, webhook):
    ask(staff, 100)
    events = cards.events()
    cards.fail("retrieve", "fail", times=100)
    assert {webhook("", None, whole=event).status_code for event in events} == {204}
    assert (len(events), cards.struck()) == (3, 0)


@pytest.mark.parametrize("seed", range(12))
def test_any_order_of_doings_ends_with_the_books_agreeing(
    payments, customer, staff, cards, hold, ready, sweep, listed, seed
):
    chance = random.Random(seed)
    ready(500)
    doings = [
        lambda: cards.by_hand("capture", hold, amount_to_capture=chance.choice([300, 700, 1000])),
        lambda: cards.refund_by_hand(chance.choice([100, 400, 600])),
        lambda: cards.refund_by_hand(100),
        lambda: pay(staff),
        lambda: ask(staff, 200),
        lambda: cards.fail(chance.choice(["capture", "refund"]), "drop"),
        lambda: payments.pass_time(minutes=1),
        sweep,
    ]
    for doing in doings[: chance.randint(0, 1)] + chance.sample(doings * 2, 10):
        with suppress(httpx.HTTPError):  # The processor does not allow it just then.
            doing()
    cards.mend()
    staff.post(f"{INVOICE}/cancel")
    for _ in range(2):
        payments.pass_time(minutes=5)
        sweep()

    status, refunded = invoice(staff, "status", "refunded")
    overcharged = sum(amount for kind, amount in listed() if kind == "overcharged")
    assert cards.kept() - overcharged == (500 - refunded if status == "paid" else 0)
    assert payments.as_("admin", "admin").get("/ops/payments/owed-calls").json()["items"] == []
