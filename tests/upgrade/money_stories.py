"""Sales, refunds and payouts that 0.2.0 has booked, and what today's rules make of them.

Each takes a MarketPurchase, and is run as those in `stories.py` are. A store's commission is 10%,
unless the story says otherwise.
"""

from tests.support.mall import answer
from tests.upgrade.api import Request
from tests.upgrade.market_purchase import line


def _buy_from_two_stores(purchase, card="pm_card_visa"):
    """Returns the two products, which cost 2000 each."""
    wine = purchase.add_product(price=2000, tax_rate=2000)
    cake = purchase.add_product(price=2000, tax_rate=500)
    purchase.place(line(wine), line(cake), card=card).assign().bag().collect(due=4000)
    purchase.must_owe(1800, 1800)
    return wine, cake


def _must_have_left(purchase, still_paid, still_kept):
    """The two figures of each of the invoice's lines, in the order in which they were added."""
    lines = purchase.api.read(f"/invoices/{purchase.order}")["lines"]
    lines.sort(key=lambda each: purchase.products.index(each["product_id"]))
    assert [each["still_paid"] for each in lines] == still_paid, lines
    assert [each["still_kept"] for each in lines] == still_kept, lines


def plain_refund(purchase, world):
    wine, _ = _buy_from_two_stores(purchase)
    purchase.refund(600).must_owe(1530, 1530)
    yield
    _must_have_left(purchase, still_paid=[1700, 1700], still_kept=[1700, 1700])
    assert purchase.bring_back(wine, restock=True) == 1700
    purchase.must_owe(0, 1530).must_have_stock(wine, available=10)
    purchase.must_have_paid(world.cards, 1700)


def refund_borne_by_the_mall(purchase, world):
    wine, _ = _buy_from_two_stores(purchase)
    purchase.refund(400, borne_by="mall")
    yield
    _must_have_left(purchase, still_paid=[1800, 1800], still_kept=[2000, 2000])
    assert purchase.bring_back(wine) == 1800
    purchase.must_owe(0, 1800).must_have_paid(world.cards, 1800)


def refund_borne_by_a_store(purchase, world):
    wine, _ = _buy_from_two_stores(purchase)
    purchase.refund(1200, borne_by=wine["store_id"]).must_owe(720, 1800)
    yield
    _must_have_left(purchase, still_paid=[800, 2000], still_kept=[800, 2000])
    assert purchase.bring_back(wine) == 800
    purchase.must_owe(0, 1800).must_have_paid(world.cards, 2000)


def return_that_took_from_the_other_store(purchase, world):
    """What was booked stands, so the other store's line has only the rest left to give back."""
    wine, cake = _buy_from_two_stores(purchase)
    purchase.refund(1200, borne_by=wine["store_id"])
    assert purchase.bring_back(wine) == 2000
    purchase.must_owe(0, 720)
    yield
    _must_have_left(purchase, still_paid=[0, 800], still_kept=[0, 800])
    assert purchase.bring_back(cake) == 800
    purchase.must_owe(0, 0).must_have_paid(world.cards, 0)


def several_rates_returned_to_the_last_penny(purchase, world):
    """The worked order of the release's docs/books.md."""
    grocer = purchase.open_store(commission_rate=1250)
    tea = purchase.add_product(price=255, tax_rate=2000, store=grocer)
    bread = purchase.add_product(price=199, store=grocer)
    cheese = purchase.add_product(price=2490, tax_rate=500, unit="kg", stock=2000)
    purchase.place(line(tea, 3), line(bread), line(cheese, 500)).assign().mark(cheese, 540)
    purchase.bag().collect(due=2309).bring_back(tea)
    purchase.refund(100).must_owe(590, 1152)
    yield
    assert purchase.bring_back(cheese, 540) == 1280
    purchase.must_owe(590, 0)
    assert purchase.bring_back(tea, 2) + purchase.bring_back(bread) == 674
    purchase.must_owe(0, 0).must_have_paid(world.cards, 0)


def late_refund_event(purchase, world):
    """The ledger first hears of the release's refund, which has no shares, after the upgrade."""
    wine, _ = _buy_from_two_stores(purchase)
    caught = world.outboxes.catch("payments", "refund.succeeded", purchase.order)
    purchase.refund(600)
    event = caught()
    yield
    assert purchase.bring_back(wine) == 1700
    world.outboxes.deliver(event)
    purchase.must_owe(0, 1530)


def pending_refund(purchase, world):
    wine, _ = _buy_from_two_stores(purchase, card="pm_card_pendingRefund")
    answer(purchase.api.send(purchase.request_to_refund(600)), 202)
    yield
    assert answer(purchase.api.send(purchase.request_to_return(wine)), 202)["amount"] == 1700
    _settle_refunds(purchase, world.cards, succeeded=True)
    purchase.must_owe(0, 1530).must_have_paid(world.cards, 1700)


def pending_refund_that_fails(purchase, world):
    wine, _ = _buy_from_two_stores(purchase, card="pm_card_pendingRefund")
    request = purchase.request_to_refund(600)
    answer(purchase.api.send(request), 202)
    yield
    _settle_refunds(purchase, world.cards, succeeded=False)
    assert purchase.settle(request, 402)["code"] == "refund_failed"
    assert answer(purchase.api.send(purchase.request_to_return(wine)), 202)["amount"] == 2000
    _settle_refunds(purchase, world.cards, succeeded=True)
    purchase.must_owe(0, 1800).must_have_paid(world.cards, 2000)
    _resolve_discrepancies(purchase)


def _settle_refunds(purchase, cards, succeeded):
    for refund in purchase.refunds_at(cards):
        if refund["status"] == "pending":
            path = f"/sandbox/refunds/{refund['id']}/settle"
            answer(cards.http.post(path, json={"succeeded": succeeded}))


def waived_invoice(purchase, world):
    roll = purchase.add_product(price=40)
    purchase.place(line(roll, 2)).assign().mark(roll, 1).bag().collect(due=40).must_owe(36)
    yield
    _must_have_left(purchase, still_paid=[0], still_kept=[40])
    assert purchase.bring_back(roll, restock=True) == 0
    purchase.must_owe(0).must_have_stock(roll, available=9).must_have_paid(world.cards, 0)


def commission_changed_since_the_order(purchase, world):
    wine = purchase.add_product(price=2000)
    purchase.place(line(wine)).assign().bag()
    _change_store(purchase, wine["store_id"], commission_rate=2500)
    yield
    purchase.collect(due=2000).must_owe(1800)


def open_dispute(purchase, world):
    wine, _ = _buy_from_two_stores(purchase)
    dispute = _open_dispute(purchase, world.cards)
    yield
    assert answer(purchase.api.send(purchase.request_to_return(wine)), 409)["code"] == "disputed"
    answer(world.cards.http.post(f"/sandbox/disputes/{dispute}/close", json={"won": True}))
    purchase.must_owe(1800, 1800)
    assert purchase.bring_back(wine) == 2000
    purchase.must_owe(0, 1800)
    _resolve_discrepancies(purchase)


def lost_dispute(purchase, world):
    wine, _ = _buy_from_two_stores(purchase)
    dispute = _open_dispute(purchase, world.cards)
    answer(world.cards.http.post(f"/sandbox/disputes/{dispute}/close", json={"won": False}))
    purchase.api.until_figures(f"/ledger/stores/{wine['store_id']}", gross=0, held=0)
    yield
    assert purchase.bring_back(wine, restock=True) == 0
    purchase.must_have_stock(wine, available=10).must_owe(0, 0)
    _resolve_discrepancies(purchase)


def _open_dispute(purchase, cards):
    [intent] = cards.intents(purchase.payment)
    response = cards.http.post(f"/sandbox/payment_intents/{intent['id']}/dispute")
    purchase.must_owe(0, 0)
    return response.raise_for_status().json()["id"]


def _resolve_discrepancies(purchase):
    for each in purchase.api.read("/payments/discrepancies?status=open")["items"]:
        if each["order_id"] == purchase.order:
            purchase.api.post(f"/payments/discrepancies/{each['id']}/resolve", {"note": "Seen"})


def _sell_wine(purchase, **settings):
    """Returns a new store that is owed 1800, and the product that it has sold."""
    store = purchase.open_store(**settings)
    wine = purchase.add_product(price=2000, store=store)
    purchase.place(line(wine)).assign().bag().collect(due=2000).must_owe(1800)
    return store, wine


def _change_store(purchase, store, **settings):
    answer(purchase.api.send(Request("admin", "PATCH", f"/stores/{store}", settings)))


def _transfers(cards, account):
    found = answer(cards.http.get("/v1/transfers", params={"limit": 100}))["data"]
    return [each["amount"] for each in found if each["destination"] == account]


def payout_by_transfer(purchase, world):
    store, wine = _sell_wine(purchase, payout_account="acct_paid")
    purchase.api.until(purchase.pay_out(store), "paid")
    yield
    again = purchase.post("admin", "/ledger/payouts", {"store_id": store}, 409)
    assert again["code"] == "nothing_to_pay"
    assert purchase.bring_back(wine) == 2000
    purchase.must_owe(-1800)
    assert _transfers(world.cards, "acct_paid") == [1800]


def payout_pending_by_hand(purchase, world):
    store, _ = _sell_wine(purchase)
    payout = purchase.pay_out(store)
    yield
    assert purchase.api.post(f"{payout}/paid", {"reference": "Cheque 7"})["status"] == "paid"
    purchase.api.until_figures(f"/ledger/stores/{store}", paid_out=1800, balance=0)


def failed_payout(purchase, world):
    store, _ = _sell_wine(purchase, payout_account="acct_missing")
    purchase.api.until(purchase.pay_out(store), "failed")
    yield
    _change_store(purchase, store, payout_account="acct_corrected")
    assert purchase.api.until(purchase.pay_out(store), "paid", "failed")["status"] == "paid"
    purchase.must_owe(0)
    assert _transfers(world.cards, "acct_corrected") == [1800]


def late_transfer(purchase, world):
    store, _ = _sell_wine(purchase, payout_account="acct_late")
    caught = world.outboxes.catch("cosec", "transfer-payout", store)
    payout = purchase.pay_out(store)
    command = caught()
    yield
    world.outboxes.deliver(command)
    purchase.api.until(payout, "paid")
    assert _transfers(world.cards, "acct_late") == [1800]


STORIES = [
    plain_refund,
    refund_borne_by_the_mall,
    refund_borne_by_a_store,
    return_that_took_from_the_other_store,
    several_rates_returned_to_the_last_penny,
    late_refund_event,
    pending_refund,
    pending_refund_that_fails,
    waived_invoice,
    commission_changed_since_the_order,
    open_dispute,
    lost_dispute,
    payout_by_transfer,
    payout_pending_by_hand,
    failed_payout,
    late_transfer,
]
