from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.mall import at_once
from tests.support.rig import key
from tests.support.waiting import eventually

INVOICE = "/invoices/order"


@pytest.fixture
def sell(payments, customer, staff):
    def sell(amount, card="pm_card_visa", paid=True):
        customer.confirm(customer.hold(1000, card))
        order = {"id": "order", "customer_id": customer.id, "currency": "USD"}
        payments.event("ordering", "order.ready", picked_total=amount, **order)
        if paid:
            staff.post(f"{INVOICE}/pay").raise_for_status()
        payments.sent()

    return sell


def ask(http, amount, headers=None):
    body = {"amount": amount, "reason": "Bruised"}
    return http.post(f"{INVOICE}/refunds", json=body, headers=headers or key())


def refund(http, amount, headers=None):
    answer = ask(http, amount, headers)
    return answer.status_code, answer.json()["code" if answer.is_error else "status"]


def refunded(staff):
    return staff.get(INVOICE).json()["refunded"]


def test_refunds_add_up_to_no_more_than_was_charged(staff, cards, sell):
    sell(100)
    same = key()
    assert [refund(staff, 60, same), refund(staff, 60, same)] == [(201, "succeeded")] * 2
    assert ask(staff, 41).json()["refundable"] == 40
    assert refund(staff, 40) == (201, "succeeded")
    assert refund(staff, 1) == (409, "refund_too_large")
    assert (refunded(staff), cards.refunded()) == (100, [40, 60])


def test_simultaneous_refunds_of_60_on_100_refund_60(staff, cards, sell):
    sell(100)
    answers = at_once(lambda _: refund(staff, 60), range(6))
    assert sorted(answers) == [(201, "succeeded")] + [(409, "refund_too_large")] * 5
    assert (refunded(staff), cards.refunded()) == (60, [60])


def test_a_refund_has_its_own_events_and_key(payments, customer, staff, sell):
    sell(100)
    id_ = ask(staff, 60).json()["id"]
    pending, succeeded = payments.sent()
    assert pending.type == "mallbots.refund.pending.v1"
    assert (succeeded.type, succeeded.key) == ("mallbots.refund.succeeded.v1", id_)
    [made] = payments.sql("SELECT processor_id FROM refunds")
    ended = {"status": "succeeded", "version": 2, "succeeded_as": 1}
    assert succeeded.data == pending.data | ended | made
    assert (succeeded.data["order_id"], succeeded.data["customer_id"]) == ("order", customer.id)


@pytest.mark.parametrize("effect", ["fail", "fail_after", "drop"])
def test_an_unknown_outcome_keeps_its_share_and_settles_as_one_refund(
    payments, staff, cards, sell, effect
):
    sell(100)
    cards.fail("refund", effect)
    same = key()
    assert refund(staff, 30, same) == (202, "pending")
    assert (refund(staff, 71), refunded(staff)) == ((409, "refund_too_large"), 0)
    for _ in range(3):
        payments.pass_time(minutes=1)
    assert refund(staff, 30, same) == (201, "succeeded")
    assert (refunded(staff), cards.refunded()) == (30, [30])


def test_a_retry_while_the_first_call_is_in_flight_does_not_refund_twice(
    payments, staff, cards, sell
):
    sell(100)
    cards.fail("refund", "delay", seconds=4)
    with ThreadPoolExecutor() as pool:
        first = pool.submit(refund, staff, 30)
        eventually(lambda: cards.struck() == 1)
        for _ in range(2):
            payments.pass_time(minutes=1)
        assert cards.refunded() == []
    assert first.result() == (201, "succeeded")
    assert (refunded(staff), cards.refunded()) == (30, [30])


def test_nothing_is_asked_again_while_the_processor_cannot_be_read(payments, staff, cards, sell):
    sell(100)
    cards.fail("refund", "fail_after")
    cards.fail("retrieve", "fail", times=3)
    ask(staff, 30)
    for _ in range(4):
        payments.pass_time(minutes=1)
    assert (refunded(staff), cards.refunded()) == (30, [30])


@pytest.mark.parametrize(
    ("succeeded", "answer", "total"),
    [(True, (201, "succeeded"), 60), (False, (402, "refund_failed"), 0)],
)
def test_a_refund_that_the_processor_leaves_pending_is_followed(
    payments, staff, cards, sell, succeeded, answer, total
):
    sell(100, "pm_card_pendingRefund")
    same = key()
    assert refund(staff, 60, same) == (202, "pending")
    payments.pass_time(days=2)
    cards.settle_refund(succeeded)
    payments.pass_time(hours=6)
    assert (refund(staff, 60, same), refunded(staff), cards.refunded()) == (answer, total, [60])


def test_a_refund_that_the_bank_returns_can_be_made_again(staff, cards, sell, webhook):
    sell(100)
    ours = {"refund_id": ask(staff, 60).json()["id"]}
    cards.settle_refund(succeeded=False)
    for type_ in "refund.failed", "refund.failed", "refund.created":
        assert (webhook(type_, ours).status_code, refunded(staff)) == (204, 0)
    assert refund(staff, 100) == (201, "succeeded")


def test_a_refund_that_the_processor_refuses_fails_with_its_words(staff, cards, sell):
    sell(100)
    cards.refund_by_hand(50)
    answer = ask(staff, 60)
    assert (answer.status_code, refunded(staff)) == (402, 50)
    assert "unrefunded amount (50)" in answer.json()["detail"]


@pytest.mark.parametrize(
    ("amount", "paid", "code"), [(100, False, "wrong_state"), (49, True, "refund_too_large")]
)
def test_an_unpaid_or_waived_invoice_has_nothing_to_refund(staff, sell, amount, paid, code):
    sell(amount, paid=paid)
    assert refund(staff, 1) == (409, code)


def test_only_staff_refund_and_a_customer_lists_their_own(customer, stranger, staff, sell):
    sell(100)
    path = f"{INVOICE}/refunds"
    assert refund(customer.http, 10) == (403, "forbidden")
    assert {ask(staff, amount).status_code for amount in (0, -1, 1.0, 10**8)} == {422}
    assert staff.post(path, json={"amount": 10, "reason": "No key"}).status_code == 400
    made = [ask(staff, amount).json() for amount in (10, 20)]
    first = customer.http.get(path, params={"limit": 1}).json()
    rest = customer.http.get(path, params={"cursor": first["next_cursor"]}).json()
    assert first["items"] + rest["items"] == made
    assert stranger.http.get(path).status_code == 404
