from datetime import UTC, datetime, timedelta

import pytest

from mallbots_chassis.ids import id_of
from mallbots_mall.pickup import Slot
from mallbots_payments.metrics import awaiting_hand_over
from mallbots_payments.processor.client import Processor
from tests.support.restoring import recover, resume
from tests.support.rig import key

WINE = {"product_id": "wine", "unit_price": 255, "picked": 2, "picked_amount": 510}
WINE["terms"] = {"min_age": 18}
CHEESE = {"product_id": "cheese", "unit_price": 2490, "picked": 600, "picked_amount": 1370}
CHEESE["terms"] = {"unit": "kg"}


@pytest.fixture
def hold(customer):
    customer.confirm(hold := customer.hold(2000), total=2000)
    return hold


@pytest.fixture
def bag(payments, customer, hold):
    def bag(*items, **order):
        order |= {"id": "order", "customer_id": customer.id, "currency": "USD"}
        order["items"] = [item | {"store_id": "grocer", "name": "Goods"} for item in items]
        total = sum(item["picked_amount"] for item in items)
        payments.event("ordering", "order.ready", picked_total=total, **order)
        return customer.http.get("/invoices/order").json()

    return bag


def amend(staff, headers=None, **remove):
    body = {"remove": [{"line_id": id_, "quantity": n} for id_, n in remove.items()]}
    return staff.post("/invoices/order/amend", json=body, headers=headers or key()).json()


def pay(staff, **body):
    return staff.post("/invoices/order/pay", json=body).json()


def test_restricted_goods_need_a_recorded_check(bag, staff, cards):
    bag(WINE, CHEESE)

    assert (pay(staff)["code"], cards.charged()) == ("age_check_needed", [])
    paid = pay(staff, age_checked=True)

    assert paid["hand_over"] == {"staff_id": id_of("staff"), "age_checked": True, "reference": None}
    assert cards.charged() == [1880]


def test_a_line_comes_off_once_before_the_charge_and_not_after_it(bag, staff, cards):
    bag(WINE, CHEESE)
    same = key()

    assert [amend(staff, same, wine=1)["amount"] for _ in range(2)] == [1625, 1625]
    assert amend(staff, wine=2)["code"] == amend(staff, beer=1)["code"] == "invalid_request"
    assert amend(staff, wine=1, cheese=30)["amount"] == 1370
    assert amend(staff, cheese=70)["amount"] == 1245

    assert (pay(staff)["status"], cards.charged()) == ("paid", [1245])
    assert amend(staff, cheese=1)["code"] == "wrong_state"


def test_taking_everything_off_cancels_the_order(bag, staff, customer, hold):
    bag(WINE)

    assert amend(staff, wine=2)["status"] == "cancelled"
    assert customer.status_of(hold) == "released"


def test_the_first_of_two_clerks_is_recorded(bag, payments, staff):
    bag(CHEESE)
    before = datetime.now(UTC).isoformat()

    pay(staff, reference="first", collected_by="Ann")
    second = pay(payments.as_("other", "counter"), reference="second", collected_by="Bob")

    assert (second["status"], second["hand_over"]["reference"]) == ("paid", "first")
    [listed] = staff.get("/invoices", params={"status": "paid", "paid_from": before}).json()[
        "items"
    ]
    assert (listed["collected_by"], listed["paid_at"]) == ("Ann", second["paid_at"])
    assert staff.get("/invoices", params={"paid_to": before}).json()["items"] == []


@pytest.mark.parametrize("is_erased_first", [False, True])
def test_a_collectors_name_goes_with_the_customer(bag, payments, staff, customer, is_erased_first):
    def erase():
        payments.event("customers", "customer.erased", id=customer.id, name=None, version=2)

    def collect():
        staff.post("/invoices/order/pay", json={"collected_by": "Private"}, headers=key())

    bag(CHEESE)
    for step in (erase, collect) if is_erased_first else (collect, erase):
        step()

    assert staff.get("/invoices/order").json()["status"] == "paid"
    kept = [payments.sql(f"SELECT * FROM {t}") for t in ("invoices", "outbox", "idempotency_keys")]
    assert "Private" not in str(kept)


@pytest.mark.parametrize("lapses_first", [False, True])
def test_a_lapsed_hold_is_announced_and_the_customer_gives_another(
    bag, payments, staff, customer, stranger, cards, hold, sweep, lapses_first
):
    def lapse():
        cards.do("lapse", hold)
        sweep()

    for step in (lapse, lambda: bag(CHEESE))[:: 1 if lapses_first else -1]:
        step()
    assert payments.sent()[-1].data["needs_card"]
    assert pay(staff)["detail"].startswith("Not paid: keep the goods")

    theirs = {"payment_id": stranger.hold(1370)}
    assert stranger.http.post("/invoices/order/hold", json=theirs).status_code == 404
    assert (
        customer.http.post("/invoices/order/hold", json=theirs).json()["code"] == "payment_refused"
    )
    changed = customer.http.post("/invoices/order/hold", json={"payment_id": customer.hold(1370)})

    assert changed.json()["needs_card"] is False
    assert (pay(staff)["status"], cards.charged()) == ("paid", [1370])


def test_the_pickup_window_opens_when_the_slot_ends(bag):
    slot = Slot.named(Slot.at(datetime.now(UTC) + timedelta(days=2), 30).id)

    collect_by = bag(CHEESE, slot_id=slot.id)["collect_by"]

    assert datetime.fromisoformat(collect_by) == slot.ends_at + timedelta(days=3)


def test_a_refund_that_has_not_seen_an_earlier_one_is_refused(bag, staff, cards):
    def refund(amount, seen):
        body = {"amount": amount, "reason": "Mouldy", "expected_refunds": seen}
        return staff.post("/invoices/order/refunds", json=body, headers=key()).json()

    bag(CHEESE)
    pay(staff)

    assert (refund(100, 0)["status"], refund(100, 0)["code"]) == ("succeeded", "refunds_changed")
    assert refund(5000, 1)["detail"] == "Only $12.70 is left to refund, not $50.00."
    assert cards.refunded() == [100]


def test_a_restore_keeps_what_was_taken_off(bag, payments, staff, back_up, cards_settings):
    bag(WINE, CHEESE)
    backup = back_up(payments)
    amend(staff, wine=1)
    paid = pay(staff, age_checked=True)

    restored = backup.restore(**cards_settings)

    assert recover(restored) == {}
    assert restored.as_("staff", "staff").get("/invoices/order").json() == paid


def test_goods_do_not_come_off_without_a_key(bag, staff):
    bag(WINE)
    body = {"remove": [{"line_id": "wine", "quantity": 1}]}

    refused = staff.post("/invoices/order/amend", json=body).json()

    assert refused["code"] == "idempotency_key_required"
    assert staff.get("/invoices/order").json()["amount"] == 510


def test_a_clerk_who_has_not_seen_an_amendment_charges_nothing(bag, staff, cards):
    seen = bag(WINE, CHEESE)["amount"]
    amend(staff, wine=2)

    refused = pay(staff, expected_amount=seen, age_checked=True)

    assert (refused["code"], refused["amount"], cards.charged()) == ("invoice_changed", 1370, [])
    assert pay(staff, expected_amount=1370)["status"] == "paid"


@pytest.fixture
def charge_late(bag, payments, staff, cards):
    """The processor fails at Charge, the clerk moves on, and the charge lands later."""
    bag(WINE, CHEESE)
    cards.fail("capture", "fail")
    assert pay(staff, age_checked=True, reference="first")["status"] == "paying"
    payments.pass_time(minutes=1)
    assert cards.charged() == [1880]


def state(staff):
    invoice = staff.get("/invoices/order").json()
    return invoice["status"], invoice["handed_over"]


def waiting(payments, staff):
    """By the list and by the gauge."""
    count, _ = payments.service.database.run(lambda tx: list(awaiting_hand_over(tx)))
    listed = staff.get("/invoices?handed_over=false").json()["items"]
    return [each["id"] for each in listed], count.samples[0].value


@pytest.mark.usefixtures("charge_late")
def test_a_late_charge_leaves_the_goods_waiting_for_whoever_is_told(payments, staff, cards):
    assert (state(staff), waiting(payments, staff)) == (("paid", False), (["order"], 1))
    assert "mallbots.invoice.paid.v1" not in [each.type for each in payments.sent()]

    other = payments.as_("other", "counter")
    assert pay(other, reference="second")["code"] == "age_check_needed"
    told = pay(other, reference="second", age_checked=True)

    assert (told["status"], told["hand_over"]["reference"]) == ("paid", "second")
    assert (state(staff), waiting(payments, staff)) == (("paid", True), ([], 0))
    assert [each.type for each in payments.sent()] == ["mallbots.invoice.paid.v1"]
    assert cards.charged() == [1880]


@pytest.mark.usefixtures("charge_late")
def test_the_clerk_who_only_asks_again_keeps_what_they_recorded(staff):
    told = pay(staff)["hand_over"]

    assert (told["reference"], told["age_checked"]) == ("first", True)


@pytest.mark.usefixtures("charge_late")
def test_goods_that_are_paid_for_and_never_collected_are_refunded(payments, staff, cards):
    payments.pass_time(days=2)
    assert (state(staff), cards.kept()) == (("paid", False), 1880)

    for _ in range(2):
        payments.pass_time(days=1)

    assert (payments.sent()[-1].data["reason"], cards.kept()) == ("not_collected", 0)
    assert pay(staff)["code"] == "wrong_state"


def test_a_charge_that_lands_after_the_deadline_waits_another_day(bag, payments, staff, cards):
    bag(CHEESE)
    cards.fail("capture", "fail")
    pay(staff)
    payments.pass_time(days=4)
    payments.pass_time(hours=23)

    assert pay(staff)["status"] == "paid"


@pytest.mark.usefixtures("charge_late")
def test_what_comes_off_after_a_late_charge_is_given_back(payments, staff, cards):
    assert amend(staff, wine=2)["amount"] == 1370
    assert pay(staff, reference="second")["status"] == "paid"
    payments.pass_time()

    assert cards.kept() == 1370


@pytest.mark.parametrize("amount", [500, 1880])
@pytest.mark.usefixtures("charge_late")
def test_goods_stay_if_their_late_charge_is_refunded_by_hand(
    payments, staff, customer, cards, sweep, amount
):
    cards.refund_by_hand(amount)
    sweep()

    assert (state(staff), payments.sent()[-1].data["needs_card"]) == (("open", False), True)
    assert pay(staff, age_checked=True)["detail"].startswith("Not paid: keep the goods")
    assert pay(staff, age_checked=True, payment_id=customer.hold(1880))["status"] == "paid"
    payments.pass_time(minutes=1)
    assert cards.kept() == 1880


@pytest.mark.usefixtures("charge_late")
def test_goods_that_have_not_gone_are_not_refunded_but_cancelled(payments, staff, customer, cards):
    body = {"amount": 100, "reason": "Slow"}
    refused = staff.post("/invoices/order/refunds", json=body, headers=key())
    customer.http.post("/invoices/order/cancel").raise_for_status()
    payments.pass_time()

    assert (refused.json()["code"], cards.kept()) == ("wrong_state", 0)


def test_an_answer_that_comes_too_late_to_be_heard_is_no_hand_over(bag, payments, staff):
    bag(CHEESE)
    processor, database = payments.service.state.wiring[Processor], payments.service.database
    make, moments = processor.make, [database.clock()]
    database.clock = lambda: moments[-1]

    def make_slowly(*call):
        moments.append(moments[0] + timedelta(seconds=8))
        return make(*call)

    processor.make = make_slowly

    assert (pay(staff)["status"], state(staff)) == ("paying", ("paid", False))
    assert (pay(staff)["status"], state(staff)) == ("paid", ("paid", True))


def test_a_restore_keeps_goods_waiting(bag, payments, staff, cards, back_up, cards_settings):
    bag(CHEESE)
    backup = back_up(payments)
    cards.fail("capture", "fail")
    pay(staff)
    payments.pass_time(minutes=1)

    restored = backup.restore(**cards_settings)

    assert recover(restored) == {}
    assert state(restored.as_("staff", "staff")) == ("paid", False)
    assert restored.sql("SELECT status FROM payments") == [{"status": "captured"}]


@pytest.fixture
def restore_to_the_late_charge(charge_late, payments, back_up, cards_settings):
    """The backup is made at once. What the test does before it calls this is lost."""
    backup = back_up(payments)

    def restore():
        restored = backup.restore(**cards_settings)
        assert recover(restored) == {}
        resume(restored)
        return restored

    return restore


def test_a_restore_refunds_a_late_charge_whose_order_was_cancelled(
    restore_to_the_late_charge, staff, cards
):
    staff.post("/invoices/order/cancel").raise_for_status()

    restore_to_the_late_charge().pass_time(minutes=1)

    assert cards.kept() == 0


@pytest.mark.parametrize("was_given_back", [False, True])
def test_a_restore_gives_back_once_what_came_off_after_a_late_charge(
    restore_to_the_late_charge, payments, staff, cards, was_given_back
):
    amend(staff, wine=2)
    pay(staff)
    if was_given_back:
        payments.pass_time()

    restore_to_the_late_charge().pass_time(minutes=1)

    assert cards.refunded() == [510]


def test_after_a_restore_another_card_replaces_a_late_charge_that_was_refunded_by_hand(
    restore_to_the_late_charge, cards, sweep
):
    cards.refund_by_hand(500)
    sweep()

    restored = restore_to_the_late_charge()
    card = {"amount": 1880, "payment_method": "pm_card_visa"}
    new = restored.as_("customer").post("/payments", json=card, headers=key()).json()["id"]
    paid = pay(restored.as_("staff", "staff"), age_checked=True, payment_id=new)
    restored.pass_time(minutes=1)

    assert (paid["status"], cards.kept()) == ("paid", 1880)


@pytest.mark.parametrize("amount", [500, 1370])
def test_a_restore_does_not_take_a_late_charge_that_was_refunded_for_a_hand_over(
    bag, payments, staff, cards, sweep, back_up, cards_settings, amount
):
    bag(CHEESE)
    backup = back_up(payments)
    cards.fail("capture", "fail")
    pay(staff)
    payments.pass_time(minutes=1)
    cards.refund_by_hand(amount)
    sweep()

    restored = backup.restore(**cards_settings)
    recover(restored)

    invoice = restored.as_("staff", "staff").get("/invoices/order").json()
    assert (invoice["status"], invoice["needs_card"]) == ("open", True)
