"""The audit passes on an honest mall, and names a planted breach of each promise."""

import json
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import psycopg
import pytest
from psycopg.types.json import Jsonb

from mallbots_chassis.ids import id_of
from tests.support.auditing import audit_of, books_of
from tests.support.mall import answer
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def honest(mall, stack):
    """A completed order and a cancelled one."""
    customer, product = mall.customer(), mall.product(price=500, on_hand=10)
    holds = [customer.hold(1000), customer.hold(1000)]
    completed, cancelled = (customer.order({product: 2}, hold) for hold in holds)
    mall.picker().pick(completed)
    mall.counter.hand_over(completed)
    mall.until_order(cancelled, "approved")
    customer.cancel(cancelled)
    mall.until_off(cancelled, "cancelled")
    mall.until(f"/search/orders/{completed}", "completed")
    assert audit_of(stack).breaches == []
    return SimpleNamespace(
        product=product, completed=completed, cancelled=cancelled, paid=holds[0], released=holds[1]
    )


@contextmanager
def planted(stack, place, column, value, row, by="id"):
    service, table = place.split(".")
    with psycopg.connect(stack.databases[service], autocommit=True) as connection:
        found = connection.execute(f"SELECT id, {column} FROM {table} WHERE {by} = %s", [row])
        [(id_, before)] = found.fetchall()
        if isinstance(before, list):
            before, value = Jsonb(before), Jsonb(value)
        update = f"UPDATE {table} SET {column} = %s WHERE id = %s"
        connection.execute(update, [value, id_])
        try:
            yield
        finally:
            connection.execute(update, [before, id_])


def counted_as(stack, quantity, product):
    its_count = "kind = 'counted' AND product_id"
    return planted(stack, "depot.stock_movements", "quantity", quantity, product, by=its_count)


def found(stack):
    """In the smallest parts, which would show any check that needs a row from another part."""
    report = audit_of(stack, wait=0, size=1)
    return {(b.promise, b.subject.split()[1], b.detail) for b in report.breaches}


def test_an_order_without_its_saga_breaks_the_first_promise(stack, honest):
    with planted(stack, "cosec.sagas", "order_id", "lost", honest.completed, by="order_id"):
        assert found(stack) >= {
            (1, honest.completed, "is completed, but it has no saga"),
            (1, "lost", "has a saga, but ordering does not have it"),
        }


def test_a_basket_that_became_no_order_breaks_the_first_promise(stack, mall, stopped):
    customer = mall.customer()
    basket = customer.basket({mall.product(price=0): 1})
    with stopped("ordering"):
        customer.check_out(basket)

        assert (1, basket, "has a checked-out basket, but ordering does not have it") in found(
            stack
        )
    assert audit_of(stack).breaches == []


def test_a_second_charge_breaks_the_second_promise(stack, honest, cards):
    form = {"amount": 1000, "currency": "usd", "capture_method": "manual"}
    form |= {"payment_method": "pm_card_visa", "metadata[payment_id]": honest.paid}
    intent = answer(cards.http.post("/v1/payment_intents", data=form))["id"]
    answer(cards.http.post(f"/v1/payment_intents/{intent}/confirm"))
    while_held = found(stack)
    answer(cards.http.post(f"/v1/payment_intents/{intent}/capture"))
    once_charged = found(stack)
    answer(cards.http.post("/v1/refunds", data={"payment_intent": intent}))

    assert (3, honest.paid, "is captured, but the card is still held") in while_held
    assert (2, honest.completed, "was charged 1000 and 1000, where 1000 was due") in once_charged


@pytest.fixture
def sale(stack, mall):
    """A paid order of 700: its hold, the processor's id for that, and the audit's report."""
    customer = mall.customer()
    hold = customer.hold(700)
    order = customer.order({mall.product(price=700, on_hand=1): 1}, hold)
    mall.picker().pick(order)
    mall.counter.hand_over(order)
    report = audit_of(stack)
    return hold, books_of(stack).payments[hold].intent_id, report


def test_a_refund_in_the_processors_dashboard_is_followed_and_is_no_breach(stack, cards, sale):
    _, intent, before = sale

    answer(cards.http.post("/v1/refunds", data={"payment_intent": intent, "amount": 200}))
    after = audit_of(stack)

    assert after.breaches == []
    assert before.takings - after.takings == 200
    assert after.waiting["discrepancies"] == before.waiting["discrepancies"]


def test_a_lost_dispute_is_counted_and_is_a_breach_only_until_payments_lists_it(
    stack, mall, cards, stopped, sale
):
    hold, intent, before = sale

    with stopped("payments"):
        path = f"/sandbox/payment_intents/{intent}/dispute"
        dispute = answer(cards.http.post(path, json={"amount": 700}))["id"]
        answer(cards.http.post(f"/sandbox/disputes/{dispute}/close", json={"won": False}))
        assert (2, hold, "lost 700 in a dispute that is not listed") in found(stack)
    after = audit_of(stack)

    assert after.breaches == []
    assert after.lost_in_disputes - before.lost_in_disputes == 700
    assert before.takings - after.takings == 700
    assert after.waiting["discrepancies"] - before.waiting["discrepancies"] == 1
    listed = f"/payments/discrepancies/{id_of(f'{hold}/dispute_lost')}"
    answer(mall.admin.post(f"{listed}/resolve", {"note": "Written off."}))
    assert audit_of(stack).breaches == []


def test_an_invoice_for_more_than_was_picked_breaks_the_second_promise(stack, honest):
    with planted(stack, "payments.invoices", "amount", 1500, honest.completed):
        assert (2, honest.completed, "is invoiced 1500 for goods worth 1000") in found(stack)


def test_selling_more_than_was_counted_breaks_the_third_promise(stack, honest):
    with counted_as(stack, 1, honest.product):
        assert (3, honest.product, "is oversold by 1") in found(stack)


def test_a_sale_that_depot_has_forgotten_counts_towards_overselling(stack, honest):
    with (
        counted_as(stack, 3, honest.product),
        planted(stack, "depot.shopping_lists", "status", "cancelled", honest.completed),
    ):
        assert (3, honest.product, "is oversold by 1") in found(stack)


def test_holding_stock_or_money_for_a_cancelled_order_breaks_the_third_promise(stack, honest):
    with (
        planted(stack, "depot.shopping_lists", "status", "pending", honest.cancelled),
        planted(stack, "payments.payments", "status", "confirmed", honest.released),
    ):
        assert found(stack) >= {
            (3, honest.cancelled, "is cancelled, but its shopping list is pending"),
            (3, honest.released, f"is held for order {honest.cancelled}, which is cancelled"),
        }


def test_a_missing_email_breaks_the_fourth_promise(stack, honest):
    with planted(stack, "notifications.threads", "channel", "sms", honest.cancelled, by="order_id"):
        detail = "has been approved and cancelled, but its emails say nothing"
        assert (4, honest.cancelled, detail) in found(stack)


def test_the_command_exits_with_1_and_names_a_breach_of_the_fourth_promise(stack, honest, mallbots):
    def audit():
        run = mallbots("audit", "--json", "--wait", "1")
        return run.returncode, json.loads(run.stdout)["breaches"]

    with planted(stack, "search.orders", "status", "ready", honest.completed):
        detail = "is completed, but search differs: ready"
        assert audit() == (
            1,
            [{"promise": 4, "subject": f"order {honest.completed}", "detail": detail}],
        )
    assert audit() == (0, [])


def test_a_run_of_what_has_changed_finds_a_refund_that_only_the_processor_knows_of(
    stack, cards, honest, stopped, mallbots
):
    def lately(since):
        within = datetime.now(UTC) - since
        return audit_of(stack, wait=0, changed_within=within)

    assert mallbots("audit", "--changed-within", "1").returncode == 0
    whole = books_of(stack)
    intent = whole.payments[honest.paid].intent_id
    with stopped("payments"):
        # The processor's clock has whole seconds, so those of earlier events must have passed.
        since = datetime.now(UTC) + timedelta(seconds=1)
        eventually(lambda: datetime.now(UTC) > since)
        answer(cards.http.post("/v1/refunds", data={"payment_intent": intent, "amount": 1}))
        report = lately(since)

    assert sum(report.orders.values()) < len(whole.orders)
    assert [b.promise for b in report.breaches if honest.completed in b.subject] == [2, 5]
