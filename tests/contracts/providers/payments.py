from mallbots_chassis.ids import id_of, new_id
from mallbots_payments.stores import Store, Stores
from tests.contracts import market
from tests.contracts.provider import States
from tests.support.by_hand import by_hand, post_to_processor
from tests.support.rig import key

state = States()

CUSTOMER = {"customer_id": id_of("me"), "currency": "USD"}


@state("a card is held")
def hold(rig, card="pm_card_visa"):
    with rig.next_id("payment-1"):
        body = {"amount": 600, "payment_method": card}
        rig.as_("me").post("/payments", json=body, headers=key())


@state("a card is challenged")
def challenge(rig):
    hold(rig, "pm_card_threeDSecure2Required")


@state("confirm-payment has succeeded")
def confirm(rig, total=600, card="pm_card_visa"):
    hold(rig, card)
    rig.command(
        "confirm-payment", order_id="order-1", payment_id="payment-1", total=total, **CUSTOMER
    )


@state("confirm-payment has been refused")
def confirm_too_much(rig):
    confirm(rig, total=601)


@state("release-payment has succeeded")
def release(rig):
    confirm(rig)
    rig.command("release-payment", order_id="order-1")


@state("hand-back-payment has succeeded")
def hand_back(rig):
    confirm(rig)
    rig.command("hand-back-payment", order_id="order-1")


@state("an invoice is open")
def invoice(rig):
    confirm(rig)
    rig.event("ordering", "order.ready", id="order-1", picked_total=300, **CUSTOMER)


@state("an invoice is paid")
def pay(rig):
    invoice(rig)
    rig.as_("clerk", "staff").post("/invoices/order-1/pay")


@state("an invoice is cancelled")
def cancel(rig):
    invoice(rig)
    rig.as_("me").post("/invoices/order-1/cancel")


@state("a refund has succeeded")
def refund(rig):
    pay(rig)
    body = {"amount": 100, "reason": "Bruised"}
    rig.as_("clerk", "staff").post("/invoices/order-1/refunds", json=body, headers=key())


@state("a void is owed")
def fail_to_void(rig):
    post_to_processor(rig, "/sandbox/faults", json={"operation": "cancel", "effect": "fail"})
    release(rig)
    rig.pass_time()


@state("too little was captured")
def capture_short(rig):
    invoice(rig)
    by_hand(rig, "payment-1", "/v1/payment_intents/{intent}/capture", amount_to_capture=200)


@state("a refund was made in the dashboard")
def refund_by_hand(rig):
    pay(rig)
    by_hand(rig, "payment-1", "/v1/refunds", payment_intent="{intent}", amount=100)


@state("a charge is disputed")
def dispute(rig):
    pay(rig)
    by_hand(rig, "payment-1", "/sandbox/payment_intents/{intent}/dispute")


@state("cheese is invoiced")
def invoice_cheese(rig, **card):
    confirm(rig, **card)
    rig.event("ordering", "order.ready", **market.READY | CUSTOMER)


@state("cheese is amended")
def amend(rig, **card):
    invoice_cheese(rig, **card)
    body = {"remove": [{"line_id": "product-1", "quantity": 100}]}
    rig.as_("clerk", "staff").post("/invoices/order-1/amend", json=body, headers=key())


@state("cheese is paid")
def pay_for_cheese(rig, **card):
    amend(rig, **card)
    body = {"age_checked": True, "collected_by": "A neighbour", "reference": "key-1"}
    rig.as_("clerk", "staff").post("/invoices/order-1/pay", json=body)


@state("cheese is disputed")
def dispute_cheese(rig):
    pay_for_cheese(rig)
    by_hand(rig, "payment-1", "/sandbox/payment_intents/{intent}/dispute")


@state("a charge has landed late")
def charge_late(rig):
    invoice(rig)
    post_to_processor(rig, "/sandbox/faults", json={"operation": "capture", "effect": "fail_after"})
    rig.as_("clerk", "staff").post("/invoices/order-1/pay")
    rig.pass_time(minutes=1)


@state("a second card is held")
def hold_again(rig):
    invoice(rig)
    with rig.next_id("payment-2"):
        body = {"amount": 300, "payment_method": "pm_card_visa"}
        rig.as_("me").post("/payments", json=body, headers=key())


@state("cheese is returned")
def take_back(rig, **card):
    pay_for_cheese(rig, **card)
    body = {"lines": [{"line_id": "product-1", "quantity": 100}], "restock": True, "reason": "No"}
    rig.as_("clerk", "staff").post(
        "/invoices/order-1/refunds", json=body | {"borne_by": "store-1"}, headers=key()
    )


@state("transfer-payout has been refused")
def transfer(rig, account="acct_missing"):
    # The sandbox outlives a state, and remembers its keys.
    payout = market.PAYOUT | {"payout_id": new_id(), "account": account}
    rig.handle(
        rig.envelope("mallbots.payments.commands", "mallbots.payments.transfer-payout.v1", payout)
    )
    rig.pass_time()


@state("transfer-payout has succeeded")
def transfer_with_funds(rig):
    post_to_processor(rig, "/sandbox/balance", json={"amount": 10_000, "currency": "usd"})
    transfer(rig, "acct_1")


@state("a transfer waits for funds")
def wait_for_funds(rig):
    payout = market.PAYOUT | {"payout_id": "payout-1", "amount": 10**9}
    rig.handle(
        rig.envelope("mallbots.payments.commands", "mallbots.payments.transfer-payout.v1", payout)
    )
    rig.pass_time()


@state("a charge is in the balance")
def read_the_balance(rig):
    pay(rig)
    # Transactions that an earlier state has left in the sandbox are read too, oldest first.
    rig.as_("admin", "admin").post("/payments/balance/read").raise_for_status()
    rig.pass_time()


@state("a return waits at the processor")
def take_back_slowly(rig):
    take_back(rig, card="pm_card_pendingRefund")


@state("a store has no account")
def ask_stores(rig):
    """Asking the real one is in payments' own pact."""
    store = Store(id="store-1", version=1, role="owner", owner="me", payout_account=None)
    rig.service.state.wiring[Stores].own_store = lambda *_: store


@state("a store has begun its account")
def begin_account(rig):
    ask_stores(rig)
    path, body = "/payments/stores/store-1/account", {"return_url": "https://mall.example/"}
    rig.as_("me", "merchant").post(f"{path}/onboarding", json=body).raise_for_status()


@state("a store has set up its account")
def finish_account(rig):
    begin_account(rig)
    path = "/payments/stores/store-1/account/sandbox-onboarding"
    rig.as_("me", "merchant").post(path).raise_for_status()


@state("an erasure is recorded")
def record_an_erasure(rig):
    rig.event("customers", "customer.erased", id="customer-1", name=None, version=2)
    rig.pass_time()
