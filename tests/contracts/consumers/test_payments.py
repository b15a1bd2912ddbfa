import pytest

from mallbots_chassis.ids import id_of
from mallbots_payments.stores import Stores
from tests.contracts import erasures, market
from tests.contracts.consumer import exactly
from tests.contracts.roles import OWNER
from tests.support.rig import key

PLAIN = {"unit": "each", "tax_rate": 0, "min_age": None, "stands_in_for": None}


@pytest.fixture
def payments(consumer, start_service, cards_settings):
    """With a hold that an order has taken."""
    payments = start_service("payments", **cards_settings)
    with payments.next_id("payment-1"):
        body = {"amount": 600, "payment_method": "pm_card_visa"}
        payments.as_("me").post("/payments", json=body, headers=key())
    consumer.receives(
        payments,
        "cosec",
        "a saga has reached ConfirmPayment",
        "payments.commands",
        "payments.confirm-payment.v1",
        {
            "order_id": "order-1",
            "customer_id": id_of("me"),
            "payment_id": "payment-1",
            "total": 600,
            "currency": "USD",
        },
    )
    assert payments.as_("me").get("/payments/payment-1").json()["status"] == "confirmed"
    return payments


def test_it_releases_the_orders_hold(consumer, payments):
    consumer.receives(
        payments,
        "cosec",
        "a saga has reached ReleasePayment",
        "payments.commands",
        "payments.release-payment.v1",
        {"order_id": "order-1"},
    )

    assert payments.as_("me").get("/payments/payment-1").json()["status"] == "released"


def test_it_hands_the_orders_hold_back(consumer, payments):
    consumer.receives(
        payments,
        "cosec",
        "a saga has reached HandBackPayment",
        "payments.commands",
        "payments.hand-back-payment.v1",
        {"order_id": "order-1"},
    )

    assert payments.as_("me").get("/payments/payment-1").json()["status"] == "authorized"


def test_it_invoices_what_was_picked(consumer, payments):
    tea = {"line_id": "product-1", "product_id": "product-1", "store_id": "store-1", "name": "Tea"}
    order = {"id": "order-1", "customer_id": id_of("me"), "picked_total": 300, "currency": "USD"}
    consumer.receives(
        payments,
        "ordering",
        "an order is ready",
        "ordering.events",
        "order.ready.v1",
        order | {"items": [tea | {"unit_price": 300, "picked": 1, "picked_amount": 300}]},
    )

    invoice = payments.as_("me").get("/invoices/order-1").json()
    assert invoice["amount"] == 300
    assert invoice["lines"] == [
        tea
        | {
            "unit_price": 300,
            "quantity": 1,
            "amount": 300,
            "returned": 0,
            "still_paid": 300,
            "still_kept": 300,
        }
        | PLAIN
    ]


def test_it_invoices_a_weight_and_its_substitute(consumer, payments):
    order = market.READY | {"customer_id": id_of("me")}

    consumer.reads_its_part(
        payments, "ordering", "cheese is ready", "ordering.events", "order.ready.v1", order
    )

    lines = payments.as_("me").get("/invoices/order-1").json()["lines"]
    assert [(line["name"], line["amount"]) for line in lines] == [("Cheese", 600), ("Brie", 200)]


@pytest.mark.parametrize(("state", "name"), [("registered", "Me"), ("erased", None)])
def test_it_learns_who_is_erased(consumer, payments, state, name):
    customer, state = {"id": "c", "name": name, "version": 1}, f"a customer is {state}"

    consumer.receives(payments, "customers", state, "customers.events", "customer.*.v1", customer)

    assert payments.sql("SELECT is_erased FROM erasures") == [{"is_erased": name is None}]


def test_it_owes_a_transfer(consumer, start_service, cards_settings):
    payments, body = (
        start_service("payments", **cards_settings),
        market.PAYOUT | {"payout_id": "payout-1"},
    )
    state, type_ = "a saga has reached TransferPayout", "payments.transfer-payout.v1"
    consumer.receives(payments, "cosec", state, "payments.commands", type_, body)

    assert payments.sql("SELECT amount, status FROM transfers") == [
        {"amount": 700, "status": "pending"}
    ]


def test_it_asks_who_owns_a_store(consumer, start_service, cards_settings):
    store = {"id": "store-1", "version": 4, "role": exactly("owner"), "owner": OWNER}
    with consumer.calls(
        Stores.own_store,
        "stores",
        "a store has a team",
        "GET /api/v1/stores/store-1/settings",
        roles=["merchant"],
        answer=store | {"payout_account": "acct_1"},
    ) as url:
        payments = start_service("payments", stores_url=url, **cards_settings)

        found = payments.as_(OWNER, "merchant").get("/payments/stores/store-1/account").json()
        assert (found["account"], found["status"]) == ("acct_1", "ready")


def test_it_learns_that_an_orders_notes_are_erased(consumer, start_service):
    erasures.hears_that_an_orders_notes_are_erased(consumer, start_service("payments"))
