from contextlib import suppress

import pytest
from iso4217 import Currency

from mallbots_chassis.ids import id_of
from mallbots_mall.currencies import chargeable
from mallbots_mall.money import minor_digits
from mallbots_payments.settings import PaymentsSettings
from tests.support.rig import key


@pytest.mark.parametrize(
    ("currency", "cause"),
    [
        ("ISK", "counts it with two"),
        ("UGX", "counts it with two"),
        ("MGA", "counts it with none"),
        ("KWD", "three decimals"),
        *((code, "not the ISO 4217 code") for code in ("USS", "ABC", "DEM", "XXX")),
    ],
)
def test_a_currency_that_would_be_charged_wrongly_is_refused_at_start(currency, cause):
    with pytest.raises(ValueError, match=f"{currency} .*{cause}"):
        PaymentsSettings(currency=currency)


@pytest.mark.parametrize(
    ("currency", "picked", "charged"),
    [("JPY", 50, [50]), ("JPY", 49, []), ("GBP", 30, [30]), ("GBP", 29, [])],
)
def test_a_short_pick_is_charged_in_minor_units_or_waived_under_the_minimum(
    start_service, cards_settings, cards, currency, picked, charged
):
    payments = start_service("payments", currency=currency, **cards_settings)
    body = {"amount": 500, "payment_method": "pm_card_visa"}
    hold = payments.as_("me").post("/payments", json=body, headers=key()).json()["id"]
    mine = {"customer_id": id_of("me"), "currency": currency}
    payments.command("confirm-payment", order_id="order", payment_id=hold, total=500, **mine)
    payments.event("ordering", "order.ready", id="order", picked_total=picked, **mine)

    invoice = payments.as_("staff", "staff").post("/invoices/order/pay").json()

    assert (invoice["status"], invoice["waived"]) == ("paid", picked - sum(charged))
    assert cards.charged() == charged


def test_every_currency_that_can_be_charged_has_the_decimals_that_stripe_counts():
    zero_decimal = "BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF"
    ours = {}
    for currency in Currency:
        with suppress(ValueError):
            ours[chargeable(currency.code)] = minor_digits(currency.code)

    assert ours.keys() >= {"HUF", "IDR", "JPY", "USD"}
    assert ours == {code: 0 if code in zero_decimal.split() else 2 for code in ours}
