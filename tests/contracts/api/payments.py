from pact import match

from mallbots_chassis.ids import id_of
from mallbots_mall.api import payments
from tests.contracts.api.rows import (
    ABSENT,
    RUNNING,
    does,
    page,
    refused,
    row,
)
from tests.contracts.consumer import TIME, exactly, including

OPEN, CHEESE_PAID, SHORT = "an invoice is open", "cheese is paid", "too little was captured"
INVOICE, REFUNDS = "GET /invoices/order-1", "/invoices/order-1/refunds"
VISA, CHALLENGED = "pm_card_visa", "pm_card_threeDSecure2Required"
HOLD = {"amount": 600, "payment_method": VISA}
SUMS = {"amount": 300, "waived": 0, "currency": "USD"}
HAND_OVER = {"collected_by": "A neighbour", "age_checked": True, "reference": "key-1"}
HAND_OVER |= {"expected_amount": 300}
TEA = {"line_id": "line-1", "store_id": "store-1", "name": "Tea", "unit": "each", "quantity": 1}
TEA |= {"amount": 300, "min_age": None, "stands_in_for": None, "returned": 0, "still_paid": 300}
BRIE = TEA | {"unit": "kg", "min_age": 18, "stands_in_for": "product-1"}
REFUND = {"status": exactly("succeeded"), "amount": 100, "reason": "Bruised", "created_at": TIME}
REFUND |= {"made_by": "user-1", "restock": False, "is_accepted": False, "needs_funds": False}
WHY = {"reason": "Bruised", "expected_refunds": 0}
BACK = WHY | {"lines": [{"line_id": "product-1", "quantity": 50}], "restock": True}
BAG = {"id": "order-1", "amount": 300, "currency": "USD", "paid_at": TIME, "collect_by": TIME}
SHORTFALL = id_of("payment-1/undercharged")
DISCREPANCY = {"id": SHORTFALL, "kind": exactly("undercharged"), "status": exactly("open")}
DISCREPANCY |= {"order_id": "order-1", "payment_id": "payment-1", "amount": 100, "currency": "USD"}
DISCREPANCY |= {"detail": "Too little.", "since": TIME, "resolved_by": None, "note": None}


def payment(status, **changes):
    usual = {"id": "payment-1", "status": exactly(status), "amount": 600, "currency": "USD"}
    return usual | {"order_id": None, "client_secret": None} | changes


def invoice(status, **changes):
    at = TIME if status == "paid" else None
    usual = SUMS | {
        "status": exactly(status),
        "lines": match.like([TEA]),
        "collect_by": TIME,
    }
    usual |= {"refunded": 0, "disputed": 0, "dispute_status": None, "below_minimum": False}
    usual |= {"reason": None, "min_age": None, "needs_card": False, "is_inquiry": False}
    usual |= {"paid_at": at, "handed_over": bool(at), "handed_over_at": at, "collected_by": None}
    hand_over = at and {"staff_id": "user-1", "age_checked": False, "reference": None}
    return usual | {"hand_over": hand_over} | changes


def refunding(**options):
    return does(payments.refund, "order-1", "Bruised", 0, **options)


# fmt: off
ROWS = [
    row(does(payments.hold, 600, VISA, reference="basket-1"), RUNNING, "POST /payments",
        payment("authorized"), body=HOLD | {"reference": "basket-1"}, status=201,
        roles=["customer"]),
    row(does(payments.hold, 600, CHALLENGED), RUNNING, "POST /payments",
        payment("requires_action", client_secret="secret"), case="a challenged card",
        body=HOLD | {"payment_method": CHALLENGED}, status=201, roles=["customer"]),
    row(does(payments.hold, 600, VISA, customer_id="customer-1"), RUNNING, "POST /payments",
        payment("authorized"), body=HOLD | {"customer_id": "customer-1"}, status=201,
        roles=["admin"]),
    row(does(payments.payment, "payment-1"), "confirm-payment has succeeded",
        "GET /payments/payment-1", payment("confirmed", order_id="order-1")),
    row(does(payments.answer_challenge, "payment-1", True), "a card is challenged",
        "POST /payments/payment-1/sandbox-challenge", payment("authorized"),
        body={"passed": True}),
    row(does(payments.release, "payment-1"), "a card is held", "POST /payments/payment-1/release",
        payment("released")),
    row(does(payments.invoice, "order-1"), OPEN, INVOICE, invoice("open")),
    row(does(payments.invoice, "order-1"), RUNNING, INVOICE, **ABSENT),
    row(does(payments.invoice, "order-1"), CHEESE_PAID, INVOICE,
        invoice("paid", lines=including(BRIE), min_age=18, collected_by="A neighbour",
                hand_over={"staff_id": "user-1", "age_checked": True, "reference": "key-1"})),
    row(does(payments.invoice, "order-1"), "a charge is disputed", INVOICE,
        invoice("paid", disputed=300, dispute_status=exactly("open"))),
    row(does(payments.waiting_bags), "a charge has landed late",
        "GET /invoices?handed_over=false&limit=200", page(BAG)),
    row(does(payments.pay, "order-1", **HAND_OVER), OPEN, "POST /invoices/order-1/pay",
        SUMS | {"status": exactly("paid")}, body=HAND_OVER),
    row(does(payments.pay, "order-1"), SHORT, "POST /invoices/order-1/pay", body={},
        **refused(402, "not_charged")),
    row(does(payments.amend, "order-1", "product-1", 100, 800), "cheese is invoiced",
        "POST /invoices/order-1/amend",
        body={"remove": [{"line_id": "product-1", "quantity": 100}], "expected_amount": 800}),
    row(does(payments.change_hold, "order-1", "payment-2"), "a second card is held",
        "POST /invoices/order-1/hold", body={"payment_id": "payment-2"}),
    row(does(payments.cancel_invoice, "order-1"), OPEN, "POST /invoices/order-1/cancel"),
    row(refunding(amount=100), "an invoice is paid", f"POST {REFUNDS}", REFUND,
        body=WHY | {"amount": 100}, status=201),
    row(refunding(amount=100, borne_by="mall"), CHEESE_PAID, f"POST {REFUNDS}", REFUND,
        body=WHY | {"amount": 100, "borne_by": "mall"}, status=201),
    row(refunding(returned={"product-1": 50}, restock=True), CHEESE_PAID, f"POST {REFUNDS}",
        REFUND, case="a return", body=BACK, status=201),
    row(refunding(returned={"product-1": 50}, restock=True, amount=0), "cheese is disputed",
        f"POST {REFUNDS}", REFUND, body=BACK | {"amount": 0}, status=201),
    row(does(payments.refunds, "order-1"), "a refund has succeeded", f"GET {REFUNDS}?limit=200",
        page(REFUND)),
    row(does(payments.refunds, "order-1"), "a refund was made in the dashboard",
        f"GET {REFUNDS}?limit=200", page(REFUND | {"made_by": exactly("processor")})),
    row(does(payments.refunds, "order-1"), RUNNING, f"GET {REFUNDS}?limit=200", **ABSENT),
    row(does(payments.discrepancies, "open"), SHORT,
        "GET /payments/discrepancies?status=open&limit=200", page(DISCREPANCY)),
    row(does(payments.resolve, SHORTFALL, "Ours", waive=True, expected_amount=100), SHORT,
        f"POST /payments/discrepancies/{SHORTFALL}/resolve",
        DISCREPANCY | {"status": exactly("resolved"), "resolved_by": "user-1", "note": "Ours"},
        body={"note": "Ours", "waive": True, "expected_amount": 100}),
]
# fmt: on
