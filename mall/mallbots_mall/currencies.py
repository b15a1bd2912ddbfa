"""The currencies in which a card can be charged, and Stripe's smallest charge in each."""

from babel.core import get_global
from babel.numbers import get_territory_currencies

# In minor units, where it is not 50.
_MINIMUMS = {
    "AED": 200, "CZK": 1500, "DKK": 250, "GBP": 30, "HKD": 400, "HUF": 17500, "MXN": 1000,
    "MYR": 200, "NOK": 300, "PLN": 200, "RON": 200, "SEK": 300, "THB": 1000,
}  # fmt: skip

# In every other currency, an amount in ISO 4217 minor units is the amount that Stripe wants.
_COUNTED_DIFFERENTLY = {
    **dict.fromkeys(["ISK", "UGX"], "has no decimals, and Stripe counts it with two"),
    "MGA": "has two decimals, and Stripe counts it with none",
    **dict.fromkeys(
        ["BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND"],
        "has three decimals, and Stripe cannot charge the third",
    ),
}


def minimum_in(currency: str) -> int:
    return _MINIMUMS.get(currency, 50)


def chargeable(currency: str) -> str:
    territories = get_global("territory_currencies")
    if not any(currency in get_territory_currencies(each) for each in territories):
        raise ValueError(f"{currency} is not the ISO 4217 code of a currency in use")
    if difference := _COUNTED_DIFFERENTLY.get(currency):
        raise ValueError(f"{currency} is not supported: it {difference}")
    return currency
