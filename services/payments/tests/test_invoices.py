import pytest

from tests.support.rig import key

INVOICE = "/invoices/order"


@pytest.fixture
def hold(customer, ready):
    """A hold of 1000, behind an open invoice for the 700 that were picked."""
    hold = customer.hold(1000)
    customer.confirm(hold)
    ready(700)
    return hold


def pay(staff, headers=None, **body):
    answer = staff.post(f"{INVOICE}/pay", json=body or None, headers=headers)
    return answer.status_code, answer.json()["code" if answer.is_error else "status"]


def published(payments):
    return [event.type.split(".")[2] for event in payments.sent()]


def test_the_picked_goods_are_charged_once(payments, customer, staff, cards, hold, ready):
    assert [pay(staff), pay(staff)] == [(200, "paid")] * 2
    ready(700)
    payments.command("release-payment", order_id="order")
    assert staff.post(f"{INVOICE}/cancel").status_code == 409
    payments.pass_time(days=4)

    assert published(payments) == ["open", "paying", "charged", "paid"]
    assert (customer.status_of(hold), cards.charged(), cards.refunded()) == ("captured", [700], [])


def test_a_customer_sees_their_own_invoice_and_only_staff_take_payment(customer, stranger, hold):
    assert customer.http.get(INVOICE).json()["amount"] == 700
    assert pay(customer.http) == (403, "forbidden")
    assert stranger.http.get(INVOICE).status_code == 404
    assert stranger.http.post(f"{INVOICE}/cancel").status_code == 404


@pytest.mark.parametrize("effect", ["fail", "fail_after", "drop"])
def test_a_capture_of_unknown_outcome_settles_as_one_charge(payments, staff, cards, hold, effect):
    cards.fail("capture", effect)
    same = key()
    assert [pay(staff, same), pay(staff, same), pay(staff)] == [(202, "paying")] * 3
    payments.pass_time(minutes=1)
    assert pay(staff, same) == (200, "paid")
    assert cards.charged() == [700]


def test_a_lapsed_hold_is_replaced_at_the_counter(customer, staff, cards, hold):
    cards.do("lapse", hold)
    assert [pay(staff), pay(staff)] == [(402, "hold_gone")] * 2
    assert staff.get(INVOICE).json()["status"] == "open"
    assert pay(staff, payment_id=customer.hold(700)) == (200, "paid")
    assert cards.charged() == [700]


def test_a_new_hold_must_pass_the_checks_and_releases_the_old(
    payments, customer, stranger, staff, cards, hold
):
    for unfit in stranger.hold(), customer.hold(699), "absent":
        assert pay(staff, payment_id=unfit) == (409, "payment_refused")
    assert customer.status_of(hold) == "confirmed"

    new = customer.hold()
    assert pay(staff, payment_id=new) == (200, "paid")
    payments.pass_time()
    assert (cards.statuses(hold), cards.statuses(new)) == (["canceled"], ["succeeded"])


def test_no_other_hold_is_taken_while_a_capture_is_unknown(customer, staff, cards, hold):
    cards.fail("capture", "drop")
    pay(staff)
    assert pay(staff, payment_id=customer.hold()) == (409, "wrong_state")
    assert cards.charged() == [700]


@pytest.mark.parametrize(("effect", "charged"), [("fail", []), ("drop", [700])])
def test_cancelling_while_paying_gives_back_whatever_was_captured(
    payments, staff, cards, hold, effect, charged
):
    cards.fail("capture", effect)
    cards.fail("refund", "fail_after")
    same = key()
    assert pay(staff, same) == (202, "paying")
    assert [staff.post(f"{INVOICE}/cancel").status_code for _ in range(2)] == [200, 200]
    for _ in range(2):
        payments.pass_time(minutes=1)

    assert pay(staff, same) == (409, "wrong_state")
    assert cards.charged() == cards.refunded() == charged
    assert cards.statuses(hold) == ["succeeded" if charged else "canceled"]
    assert published(payments) == ["open", "paying", "cancelled"]
    assert payments.sql("SELECT owed FROM payments") == [{"owed": None}]


def test_goods_that_are_not_collected_in_time_cost_nothing(payments, staff, cards, hold):
    payments.pass_time(hours=71)
    assert published(payments) == ["open"]
    payments.pass_time(hours=1)
    payments.pass_time()
    [event] = payments.sent()
    assert (event.type, event.data["reason"]) == ("mallbots.invoice.cancelled.v1", "not_collected")
    assert pay(staff) == (409, "wrong_state")
    assert cards.statuses(hold) == ["canceled"]


def test_an_invoice_that_reopens_after_its_window_is_cancelled(payments, staff, cards, hold):
    cards.fail("capture", "fail")
    pay(staff)
    cards.do("lapse", hold)
    payments.pass_time(days=4)
    payments.pass_time()
    assert published(payments) == ["open", "paying", "open", "cancelled"]
    assert staff.get(INVOICE).json()["reason"] == "not_collected"


@pytest.mark.parametrize(("amount", "waived", "charged"), [(49, 49, []), (50, 0, [50])])
def test_an_amount_under_the_processors_minimum_is_waived(
    payments, customer, staff, cards, ready, amount, waived, charged
):
    hold = customer.hold(amount)
    customer.confirm(hold, total=amount)
    ready(amount)
    assert pay(staff) == (200, "paid")
    payments.pass_time()
    assert (staff.get(INVOICE).json()["waived"], cards.charged()) == (waived, charged)
    assert cards.statuses(hold) == ["succeeded" if charged else "canceled"]


def test_an_order_that_costs_nothing_is_paid_without_a_hold(customer, staff, ready):
    assert customer.confirm(None, total=0) is None
    ready(0)
    assert pay(staff) == (200, "paid")


@pytest.mark.parametrize(
    ("priced", "line_id", "amount"),
    [({"line_id": "line-1", "picked_amount": 590}, "line-1", 590), ({}, "tea", 600)],
    ids=["as ordering priced it", "from release 0.1.0"],
)
def test_an_invoice_keeps_the_lines_that_were_picked(
    payments, customer, staff, priced, line_id, amount
):
    customer.confirm(customer.hold())
    tea = {"product_id": "tea", "store_id": "grocer", "name": "Tea", "unit_price": 300}
    items = [tea | priced | {"picked": 2}, tea | {"product_id": "missing", "picked": 0}]
    order = {"id": "order", "customer_id": customer.id, "currency": "USD"}
    payments.event("ordering", "order.ready", picked_total=amount, items=items, **order)

    paid = staff.post("/invoices/order/pay").json()
    assert (paid["status"], paid["amount"]) == ("paid", amount)
    plain = {"unit": "each", "tax_rate": 0, "min_age": None, "stands_in_for": None}
    plain |= {"still_paid": amount, "still_kept": amount}
    assert paid["lines"] == [
        tea | plain | {"line_id": line_id, "quantity": 2, "amount": amount, "returned": 0}
    ]
