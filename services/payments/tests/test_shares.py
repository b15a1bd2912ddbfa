"""A return gives back what is still paid, and takes it from its own store alone."""

import json
import random
from collections import Counter
from datetime import UTC, datetime

import pytest
from alembic import command

from mallbots_chassis.schema import alembic_config
from mallbots_chassis.settings import DatabaseSettings
from mallbots_payments.domain.invoice import Invoice, Status
from mallbots_payments.domain.lines import InvoiceLine
from mallbots_payments.domain.payment import Payment
from mallbots_payments.domain.refunding import RefundRequest, balances_after, make_refund
from tests.support.bookkeeping import item
from tests.support.restoring import recover
from tests.support.rig import key

TWO_STORES = item("x", "a", 2000, 1, 2000, 0), item("y", "b", 2000, 1, 2000, 0)


@pytest.fixture
def sell(payments, customer, staff):
    def sell(*items):
        total = sum(each["picked_amount"] for each in items)
        customer.confirm(hold := customer.hold(total), total=total)
        order = {"id": "order", "customer_id": customer.id, "currency": "USD", "items": items}
        payments.event("ordering", "order.ready", picked_total=total, **order)
        staff.post("/invoices/order/pay").raise_for_status()
        return hold

    return sell


@pytest.fixture
def refund(staff):
    def refund(**body):
        body |= {"reason": "No"}
        return staff.post("/invoices/order/refunds", json=body, headers=key()).json()

    return refund


def back(line_id, quantity=1):
    return [{"line_id": line_id, "quantity": quantity}]


def figures(staff):
    lines = staff.get("/invoices/order").json()["lines"]
    return [(line["still_paid"], line["still_kept"]) for line in lines]


@pytest.mark.parametrize(
    ("plain", "given_back", "left_of_b"),
    [
        ({"amount": 1200, "borne_by": "a"}, 800, (2000, 2000)),
        ({"amount": 600}, 1700, (1700, 1700)),
        ({"amount": 400, "borne_by": "mall"}, 1800, (1800, 2000)),
        ({"amount": 2500, "borne_by": "a"}, 0, (1500, 2000)),
    ],
    ids=str,
)
def test_a_return_after_a_refund(sell, refund, staff, cards, plain, given_back, left_of_b):
    sell(*TWO_STORES)
    refund(**plain)

    assert refund(lines=back("x"))["amount"] == given_back
    assert figures(staff) == [(0, 0), left_of_b]
    assert cards.kept() == left_of_b[0]


def test_goods_are_taken_back_after_a_goodwill_refund(sell, refund, payments):
    sell(item("x", "a", 1000, 1, 1000, 0))
    refund(amount=100)

    assert refund(lines=back("x"), restock=True)["amount"] == 900
    assert [each["quantity"] for each in payments.sent()[-1].data["restocked"]] == [1]


def test_a_part_of_a_line_gives_that_part_of_what_is_still_paid(sell, refund):
    sell(item("x", "a", 500, 3, 1500, 0))
    refund(amount=500)

    assert [refund(lines=back("x"))["amount"] for _ in range(3)] == [333, 334, 333]


def test_goods_that_were_waived_come_back_for_nothing(sell, refund, staff, cards):
    sell(item("gum", "a", 40, 1, 40, 0))

    made = refund(lines=back("gum"), restock=True)

    assert (made["status"], made["amount"], cards.refunded()) == ("succeeded", 0, [])
    assert [(each["paid"], each["kept"]) for each in made["shares"]] == [(0, 40)]


def test_a_return_that_the_mall_bears_leaves_the_store_its_money(sell, refund, staff):
    sell(*TWO_STORES)

    assert refund(lines=back("x"), borne_by="mall")["amount"] == 2000
    assert figures(staff) == [(0, 2000), (2000, 2000)]


def test_a_refund_in_the_dashboard_is_shared_too(sell, refund, cards, sweep):
    sell(*TWO_STORES)
    cards.refund_by_hand(600)
    sweep()

    assert refund(lines=back("x"))["amount"] == 1700


def test_making_good_a_return_that_the_bank_undid_costs_no_other_store(
    sell, refund, staff, cards, sweep
):
    sell(*TWO_STORES)
    refund(lines=back("x"))
    cards.settle_refund(succeeded=False)
    sweep()

    refund(amount=2000)

    assert figures(staff) == [(0, 0), (2000, 2000)]


def test_so_does_making_it_good_in_the_dashboard_before_payments_has_heard(
    sell, refund, staff, cards, sweep
):
    sell(*TWO_STORES)
    refund(lines=back("x"))
    cards.settle_refund(succeeded=False)
    cards.refund_by_hand(2000)

    sweep()

    assert figures(staff) == [(0, 0), (2000, 2000)]


def test_disputed_goods_come_back_only_for_nothing(sell, refund, cards, sweep):
    cards.do("dispute", sell(*TWO_STORES))
    sweep()
    assert refund(lines=back("x"))["code"] == "disputed"
    assert refund(lines=back("x"), amount=0)["status"] == "succeeded"

    cards.close_dispute(won=False)
    sweep()

    assert (refund(lines=back("y"))["amount"], cards.refunded()) == (0, [])


@pytest.mark.parametrize("seed", range(3))
def test_whatever_came_before_returning_everything_repays_exactly_the_charge(seed):
    chance, now = random.Random(seed), datetime(2026, 1, 31, tzinfo=UTC)
    hold = Payment("hold", "me", 1, "USD", "card", now, now, intent_id="pi")
    for _ in range(100):
        lines = []
        for id_ in map(str, range(chance.randint(1, 5))):
            price, quantity = chance.randint(0, 999), chance.randint(1, 3)
            terms = {"unit": "each", "unit_price": price, "tax_rate": chance.choice([0, 500])}
            store = chance.choice("abc")
            lines.append(InvoiceLine(id_, id_, quantity, price * quantity, store, id_, **terms))
        total = sum(line.amount for line in lines)
        waived = chance.choice([0, chance.randint(0, total)])
        invoice = Invoice("order", "me", "hold", total, "USD", now, None, Status.PAID, None, waived)
        invoice = Invoice(**vars(invoice) | {"lines": tuple(lines)})
        units, refunds = [line for line in lines for _ in range(line.quantity)], []
        chance.shuffle(units)
        while units:
            left = invoice.charged - sum(each.amount for each in refunds)
            if left and chance.random() < 0.4:
                bearer = chance.choice([None, "mall", chance.choice(lines).store_id])
                asked = RefundRequest(chance.randint(1, left), {}, False, bearer, "No", "me")
            else:
                asked = RefundRequest(None, {units.pop().line_id: 1}, False, None, "No", "me")
            refunds.append(made := make_refund("id", asked, invoice, hold, refunds, now))
            assert sum(each.paid for each in made.shares) == made.amount
            assert not asked.lines or {each.line_id for each in made.shares} <= asked.lines.keys()

        assert sum(each.amount for each in refunds) == invoice.charged
        borne = Counter()
        for each in (share for made in refunds for share in made.shares):
            borne[each.line_id] += each.kept
        assert borne == +Counter({line.line_id: line.amount for line in lines})
        assert {(line.paid, line.kept) for line in balances_after(invoice, refunds)} == {(0, 0)}


@pytest.mark.parametrize(("status", "left_of_b"), [("succeeded", 800), ("pending", 2000)])
def test_the_refunds_of_release_0_2_0_get_the_shares_that_its_ledger_booked(
    databases, start_service, status, left_of_b
):
    url = databases.empty()
    lines = [x | x["terms"] | {"quantity": 1, "amount": 2000} for x in TWO_STORES]
    goods = [{"line_id": "x", "product_id": "x", "quantity": 1, "amount": 2000}]
    turn = 4 if status == "succeeded" else None
    old = [
        ("1", 600, "failed", [], None, 1, 3),
        ("2", 1200, "succeeded", [], "a", 2, None),
        ("3", 2000, status, goods, None, turn, None),
    ]
    with alembic_config("mallbots_payments", DatabaseSettings(database_url=url)) as config:
        command.upgrade(config, "payments_0006")
        run = config.attributes["connection"].exec_driver_sql
        run(
            "INSERT INTO invoices (id, customer_id, amount, currency, collect_by, status, waived,"
            " refunded, version, lines) VALUES ('order', 'me', 4000, 'USD', now(), 'paid', 0, 0,"
            " 3, %s::jsonb)",
            (json.dumps(lines),),
        )
        run(
            "INSERT INTO refunds (id, amount, status, lines, borne_by, succeeded_as, failed_as,"
            " order_id, customer_id, intent_id, currency, reason, created_at, spent_keys, version,"
            " tries) VALUES (%s, %s, %s, %s::jsonb, %s, %s, %s, 'order', 'me', 'pi', 'USD', 'No',"
            " now(), 0, 2, 0)",
            [(*each[:3], json.dumps(each[3]), *each[4:]) for each in old],
        )
        command.upgrade(config, "heads")

    staff = start_service("payments", database_url=url).as_("staff", "staff")

    assert figures(staff) == [(0, 0), (800, left_of_b)]


def test_a_return_of_0_2_0_that_a_restore_takes_back_is_shared_as_the_ledger_booked_it(
    payments, sell, refund, back_up, cards_settings
):
    sell(*TWO_STORES)
    refund(amount=1000)
    backup = back_up(payments)
    refund(lines=back("x"))
    # That release gave back the full price, and published no shares.
    payments.sql(
        "UPDATE outbox SET payload = payload::jsonb - 'shares' || '{\"amount\": 2000}'"
        " WHERE type LIKE 'mallbots.refund.%' AND payload::jsonb->'lines' <> '[]'"
    )
    restored = backup.restore(**cards_settings)
    restored.sql("UPDATE refunds SET has_old_shares = true")

    recover(restored)

    assert figures(restored.as_("staff", "staff")) == [(0, 0), (1000, 1000)]


def listed(admin):
    found = admin.get("/payments/discrepancies").json()["items"]
    return [(each["kind"], each["amount"]) for each in found]


@pytest.mark.parametrize("other", [{"lines": back("y")}, {"amount": 600}], ids=str)
def test_a_refund_that_the_bank_sends_back_is_not_hidden_by_another(
    sell, refund, admin, cards, sweep, other
):
    sell(*TWO_STORES)
    refund(lines=back("x"))
    refund(**other)

    cards.settle_refund(succeeded=False, newest=1)
    sweep()
    assert listed(admin) == [("refund_returned", 2000)]

    refund(amount=2000)
    assert listed(admin) == []


def test_goods_that_came_back_under_a_dispute_are_owed_for_once_it_is_won(
    sell, refund, admin, staff, cards, sweep
):
    cards.do("dispute", sell(*TWO_STORES))
    sweep()
    refund(lines=back("x"), amount=0)

    cards.close_dispute(won=True)
    sweep()
    assert listed(admin) == [("return_unpaid", 2000)]

    refund(amount=2000)
    assert (listed(admin), figures(staff)) == ([], [(0, 0), (2000, 2000)])


def test_a_try_that_lands_after_its_refund_has_failed_is_booked(sell, refund, staff, cards, sweep):
    sell(*TWO_STORES)
    cards.fail("refund", "refuse", code="charge_disputed")
    cards.refund_by_hand(600, refund_id=refund(amount=600)["refund_id"])

    sweep()

    assert (figures(staff), cards.kept()) == ([(1700, 1700)] * 2, 3400)
