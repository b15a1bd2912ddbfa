"""Whatever the card processor does: one charge or none, and `paid` only once it is true."""

import json
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.support.mall import answer, unique
from tests.support.waiting import eventually

PRICE = 700
UNTIL_LIFTED = 10_000
# Longer than payments waits for an answer.
STALL = {"effect": "stall", "seconds": 15}


class Faults:
    def __init__(self, cards):
        self._http = cards.http

    def order(self, operation, effect, **how):
        fault = {"operation": operation, "effect": effect, **how}
        self._http.post("/sandbox/faults", json=fault).raise_for_status()

    def struck(self, operation):
        ordered = answer(self._http.get("/sandbox/faults"))
        return sum(fault["struck"] for fault in ordered if fault["operation"] == operation)

    def lift(self):
        self._http.delete("/sandbox/faults").raise_for_status()


@pytest.fixture
def faults(cards):
    faults = Faults(cards)
    yield faults
    faults.lift()


@pytest.fixture
def logged(stack):
    """logged("circuit breaker", "state") is that field of each such line since the drill began."""
    log = stack.log_path("payments")
    start = log.stat().st_size

    def values(event, field):
        *whole_lines, _ = log.read_bytes()[start:].split(b"\n")
        return [json.loads(line)[field] for line in whole_lines if f'"{event}"'.encode() in line]

    return values


@pytest.fixture
def customer(mall):
    return mall.customer()


@pytest.fixture
def kill_during(stack, faults):
    """Kill payments once `request` has made the processor act, and before it hears the outcome."""

    def kill(operation, request):
        faults.order(operation, **STALL)
        # Otherwise its timer could read the outcome just before the kill.
        faults.order("retrieve", "fail", times=UNTIL_LIFTED)
        with ThreadPoolExecutor(1) as pool:
            cut_off = pool.submit(request)
            eventually(lambda: faults.struck(operation))
            stack.kill("payments")
        assert cut_off.result().status_code == 503

    yield kill
    stack.wait_ready("payments")


def request_for_a_hold(customer):
    """Every call of the result is the same request, as a client that retries would send it."""
    body, key = {"amount": PRICE, "payment_method": "pm_card_visa"}, unique("key")
    return lambda: customer.post("/payments", body, key)


def request_to_pay(mall, order):
    key = unique("key")
    return lambda: mall.counter.post(f"/invoices/{order}/pay", key=key)


def ready_order(mall, customer, hold):
    order = customer.order({mall.product(PRICE, on_hand=1): 1}, hold)
    mall.picker().pick(order)
    mall.until(f"/invoices/{order}", "open")
    return order


def recorded(stack, customer):
    """The id and status of the customer's only payment, read with no need for the service."""
    with psycopg.connect(stack.databases["payments"]) as database:
        query = "SELECT id, status FROM payments WHERE customer_id = %s"
        [payment] = database.execute(query, [customer.id])
    return payment


def assert_charged_once(mall, cards, order, hold):
    """The charge lands unaided. The order is completed once the counter has been told."""
    mall.until(f"/invoices/{order}", "paid")
    assert answer(mall.counter.post(f"/invoices/{order}/pay"))["handed_over"]
    mall.until_order(order, "completed")
    assert (cards.charged(hold), cards.held(hold)) == (PRICE, 0)


@pytest.mark.slow
def test_killed_before_recording_a_hold_payments_finds_it_and_makes_no_second(
    stack, cards, customer, faults, kill_during
):
    ask = request_for_a_hold(customer)

    kill_during("confirm", ask)
    hold, status = recorded(stack, customer)
    faults.lift()

    assert (status, cards.held(hold)) == ("processing", PRICE)
    assert eventually(lambda: answer(ask(), 201))["id"] == hold
    assert recorded(stack, customer) == (hold, "authorized")
    assert cards.held(hold) == PRICE


def test_killed_before_recording_a_capture_payments_finds_the_charge_unasked(
    stack, mall, cards, customer, faults, kill_during
):
    hold = customer.hold(PRICE)
    order = ready_order(mall, customer, hold)

    kill_during("capture", request_to_pay(mall, order))
    _, status = recorded(stack, customer)
    faults.lift()

    assert (status, cards.charged(hold)) == ("confirmed", PRICE)
    assert_charged_once(mall, cards, order, hold)


@pytest.mark.parametrize(
    ("operation", "effect"),
    [
        ("confirm", "drop"),
        pytest.param("confirm", "fail_after", marks=pytest.mark.slow),
        pytest.param("create", "drop", marks=pytest.mark.slow),
    ],
)
def test_a_hold_whose_answer_is_lost_is_made_once(
    stack, cards, customer, faults, operation, effect
):
    ask = request_for_a_hold(customer)
    faults.order(operation, effect)

    hold = answer(ask(), 202)["id"]

    assert faults.struck(operation) == 1
    assert eventually(lambda: answer(ask(), 201))["id"] == hold
    assert recorded(stack, customer) == (hold, "authorized")
    assert cards.held(hold) == PRICE


@pytest.mark.parametrize("effect", ["fail_after", pytest.param("drop", marks=pytest.mark.slow)])
def test_a_capture_whose_answer_is_lost_charges_once(mall, cards, customer, faults, effect):
    hold = customer.hold(PRICE)
    order = ready_order(mall, customer, hold)
    pay = request_to_pay(mall, order)
    faults.order("capture", effect)

    assert answer(pay(), 202)["status"] == "paying"

    assert (faults.struck("capture"), cards.charged(hold)) == (1, PRICE)
    assert eventually(lambda: answer(pay()))["status"] == "paid"
    assert_charged_once(mall, cards, order, hold)


@pytest.mark.slow
def test_a_capture_that_stalls_past_the_timeout_charges_once(mall, cards, customer, faults, logged):
    hold = customer.hold(PRICE)
    order = ready_order(mall, customer, hold)
    faults.order("capture", **STALL)

    assert mall.counter.hand_over(order)["status"] == "paid"

    assert faults.struck("capture") == 1
    assert hold in logged("outcome unknown", "payment_id")
    assert_charged_once(mall, cards, order, hold)


@pytest.mark.slow
def test_an_invoice_is_not_paid_while_its_capture_fails(mall, cards, customer, faults):
    hold = customer.hold(PRICE)
    order = ready_order(mall, customer, hold)
    pay = request_to_pay(mall, order)
    faults.order("capture", "fail", times=UNTIL_LIFTED)

    assert [answer(pay(), 202)["status"] for _ in range(2)] == ["paying", "paying"]

    assert faults.struck("capture") >= 1
    assert (mall.admin.read(f"/orders/{order}")["status"], cards.charged(hold)) == ("ready", 0)
    faults.lift()
    assert_charged_once(mall, cards, order, hold)


@pytest.mark.slow
def test_a_release_that_keeps_failing_holds_up_no_cancel_and_is_made_in_the_end(
    mall, cards, customer, faults
):
    tea, hold = mall.product(PRICE, on_hand=1), customer.hold(PRICE)
    order = customer.order({tea: 1}, hold)
    mall.until_order(order, "approved")
    faults.order("cancel", "fail", times=UNTIL_LIFTED)

    customer.cancel(order)

    mall.until_off(order, "cancelled")
    eventually(lambda: faults.struck("cancel") >= 2)
    assert mall.stock(tea) == {"on_hand": 1, "reserved": 0}
    assert (mall.payment(hold)["status"], cards.held(hold)) == ("released", PRICE)
    faults.lift()
    cards.until_voided(hold)


@pytest.mark.slow
def test_the_breaker_spares_a_failing_processor_and_closes_when_it_recovers(
    cards, customer, faults, logged
):
    asks = [request_for_a_hold(customer) for _ in range(8)]
    faults.order("*", "fail", times=UNTIL_LIFTED)

    holds = [answer(ask(), 202)["id"] for ask in asks]

    assert faults.struck("*") >= 5
    assert logged("circuit breaker", "state")[0] == "open"
    assert "The card processor is not answering." in logged("outcome unknown", "cause")
    faults.lift()
    for ask in asks:
        eventually(lambda ask=ask: answer(ask(), 201))
    assert logged("circuit breaker", "state")[-2:] == ["half-open", "closed"]
    assert [cards.held(hold) for hold in holds] == [PRICE] * len(holds)


def test_a_hold_that_lapses_before_hand_over_pays_nothing_and_a_new_one_can(mall, cards, customer):
    lapsed = customer.hold(PRICE)
    order = ready_order(mall, customer, lapsed)
    [intent] = cards.intents(lapsed)
    answer(cards.http.post(f"/sandbox/payment_intents/{intent['id']}/lapse"))

    assert answer(mall.counter.post(f"/invoices/{order}/pay"), 402)["code"] == "hold_gone"

    assert mall.admin.read(f"/invoices/{order}")["status"] == "open"
    assert mall.admin.read(f"/orders/{order}")["status"] == "ready"
    fresh = customer.hold(PRICE)
    answer(mall.counter.post(f"/invoices/{order}/pay", {"payment_id": fresh}))
    assert_charged_once(mall, cards, order, fresh)
    assert cards.charged(lapsed) == 0
