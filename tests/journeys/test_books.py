"""The worked order of docs/books.md, from the counter to each store's payout."""

from types import SimpleNamespace

import pytest

from mallbots_cli.stack.mail import letters_to, text_of
from tests.journeys.test_audit import found, planted
from tests.support.auditing import audit_of
from tests.support.mall import answer, at_once, unique
from tests.support.waiting import eventually


@pytest.fixture
def sold(mall):
    def create(path, **body):
        return answer(mall.admin.post(path, body), 201)["id"]

    def sell(store, name, price, **terms):
        return create(f"/stores/{store}/products", sku=name, name=name, price=price, **terms)

    a = create(
        "/stores", name=unique("A"), location="1", commission_rate=1250, payout_account="acct_a"
    )
    b = create("/stores", name=unique("B"), location="2", commission_rate=1000, tax_number="GB 1")
    wine, bread = sell(a, "Wine", 255, tax_rate=2000, stock=10), sell(a, "Bread", 199)
    cheese, buyer = sell(b, "Cheese", 2490, unit="kg", tax_rate=500), mall.customer()
    order = buyer.order({wine: 3, bread: 1, cheese: 540}, buyer.hold(2500))
    mall.picker().pick(order)
    [line] = [x["line_id"] for x in mall.counter.hand_over(order)["lines"] if x["name"] == "Wine"]
    until_owed(mall, {a: 843, b: 1210})
    return SimpleNamespace(a=a, b=b, wine=wine, line=line, order=order, buyer=buyer)


def until_owed(mall, balances):
    def now():
        return {store: mall.admin.read(f"/ledger/stores/{store}")["balance"] for store in balances}

    eventually(lambda: now() == balances)


def transfers_of(cards, payout):
    return answer(cards.http.get("/v1/transfers", params={"transfer_group": payout["id"]}))["data"]


def test_a_return_a_refund_and_six_payouts_at_once_with_a_lost_reply(
    stack, mall, cards, sold, stopped
):
    refunds = f"/invoices/{sold.order}/refunds"
    back = {"lines": [{"line_id": sold.line, "quantity": 1}], "restock": True, "reason": "Spare"}
    answer(mall.counter.post(refunds, back), 201)
    answer(mall.counter.post(refunds, {"amount": 100, "reason": "Late"}), 201)
    until_owed(mall, {sold.a: 590, sold.b: 1152})
    eventually(lambda: mall.stock(sold.wine) == {"on_hand": 8, "reserved": 0})

    cards.http.post("/sandbox/faults", json={"operation": "transfer", "effect": "drop"})
    answers = at_once(lambda _: mall.admin.post("/ledger/payouts", {"store_id": sold.a}), range(6))
    [payout] = [each.json() for each in answers if each.status_code == 202]
    paid = mall.until(f"/ledger/payouts/{payout['id']}", "paid")

    assert [(t["id"], t["amount"]) for t in transfers_of(cards, payout)] == [
        (paid["reference"], 590)
    ]
    assert audit_of(stack).breaches == []
    eventually(lambda: len(letters_to(sold.buyer.email, stack.mail_url)) == 2 + 2 + 3)
    mail = "".join(map(text_of, letters_to(sold.buyer.email, stack.mail_url)))
    assert "Tax number GB 1" in mail
    assert "$7.65 at 20% includes $1.28 of tax." in mail

    with planted(stack, "ledger.payouts", "status", "failed", payout["id"]):
        assert found(stack) >= {
            (5, payout["id"], "of 590 is failed, but the processor sent 590 to acct_a"),
            (5, sold.a, "has payouts of 0, but 590 were taken off"),
        }
    with planted(stack, "ledger.stores", "gross", 1, sold.b):
        assert (5, sold.b, "has a balance of -127; its postings give 1152") in found(stack)
    with stopped("ledger"):
        answer(mall.counter.post(refunds, {"amount": 4, "reason": "Later"}), 201)
        assert (5, sold.order, "has 1954 in the books, but the processor keeps 1950") in found(
            stack
        )


def test_a_payout_that_the_processor_refuses_goes_back_to_the_balance(mall, cards, sold):
    refusal = {"operation": "transfer", "effect": "refuse", "code": "transfers_not_allowed"}
    cards.http.post("/sandbox/faults", json=refusal)
    payout = mall.pay_out(sold.a)

    failed = mall.until(f"/ledger/payouts/{payout['id']}", "failed")
    assert "transfers_not_allowed" in failed["failure"]
    assert (
        mall.admin.read(f"/ledger/stores/{sold.a}")["balance"],
        transfers_of(cards, payout),
    ) == (843, [])


def test_a_reversal_is_booked_and_the_audit_sees_a_wrong_one(stack, mall, cards, sold):
    paid = mall.until(f"/ledger/payouts/{mall.pay_out(sold.a)['id']}", "paid")
    answer(cards.http.post(f"/v1/transfers/{paid['reference']}/reversals", data={"amount": 43}))
    [reversal] = answer(cards.http.get("/v1/balance_transactions", params={"limit": 1}))["data"]

    mall.admin.post("/payments/balance/read").raise_for_status()

    until_owed(mall, {sold.a: 43})
    assert audit_of(stack).breaches == []
    with planted(stack, "ledger.balance_transactions", "kind", "refund", reversal["id"]):
        assert (5, reversal["id"], "of 43 should book 0, but books 43") in found(stack)


def test_the_console_takes_goods_back_prints_receipts_and_pays_by_hand(person, mall, sold):
    admin = person("admin")
    admin.page.on("dialog", lambda dialog: dialog.accept())
    admin.open(f"/counter/{sold.order}")
    admin.fill("Wine, up to 3", "1")
    admin.page.get_by_label("They can go on sale again").check()
    admin.fill("Why they came back", "Spare")
    admin.button("Take them back").click()
    admin.sees("Wine, up to 2")
    until_owed(mall, {sold.a: 620})
    admin.follow("Receipts")
    admin.sees("Credit note 2 from A")
    admin.open(f"/merchant/stores/{sold.a}/books")
    admin.sees("$6.20")

    name = mall.admin.read(f"/stores/{sold.b}")["name"]
    admin.open("/ops/books")
    admin.sees(name)
    admin.follow("Payouts")
    admin.button(f"Pay {name}").click()
    admin.fill(f"The bank\u2019s reference for {name}", "BACS 77")
    admin.page.keyboard.press("Enter")
    admin.sees("BACS 77")
    [payout] = mall.admin.read(f"/ledger/payouts?store_id={sold.b}")["items"]
    assert (payout["status"], payout["amount"]) == ("paid", 1210)


def test_a_return_after_a_refund_costs_the_other_store_nothing(stack, mall, sold):
    refunds = f"/invoices/{sold.order}/refunds"
    answer(mall.counter.post(refunds, {"amount": 900, "borne_by": sold.a, "reason": "Off"}), 201)
    back = {"lines": [{"line_id": sold.line, "quantity": 3}], "reason": "Corked"}
    made = answer(mall.counter.post(refunds, back), 201)

    assert made["amount"] == 51
    until_owed(mall, {sold.a: 11, sold.b: 1210})
    assert audit_of(stack).breaches == []

    cheese = mall.admin.read(f"/invoices/{sold.order}")["lines"][2]
    on_b = [
        {
            "line_id": cheese["line_id"],
            "product_id": cheese["product_id"],
        }
    ]
    on_b[0] |= {"paid": 51, "kept": 51}
    with planted(stack, "payments.refunds", "shares", on_b, made["id"]):
        assert found(stack) >= {
            (5, sold.order, "has a refund of 51 that falls on goods that did not come back"),
            (5, sold.order, f"gives store {sold.b} 1345, but its own lines leave it 1294"),
        }


def test_a_payout_straight_after_a_change_of_account_goes_to_the_new_one(mall, cards, sold):
    answer(mall.admin.send("PATCH", f"/stores/{sold.a}", {"payout_account": "acct_new"}))
    payout = mall.pay_out(sold.a)

    mall.until(f"/ledger/payouts/{payout['id']}", "paid")
    assert [each["destination"] for each in transfers_of(cards, payout)] == ["acct_new"]


def test_a_store_whose_goods_were_free_passes_the_audit_of(stack, mall):
    order = mall.customer().order({mall.product(price=0): 1}, None)
    mall.picker().pick(order)
    mall.counter.hand_over(order)
    eventually(lambda: mall.admin.read(f"/ledger/receipts?order_id={order}")["items"])

    assert audit_of(stack).breaches == []
