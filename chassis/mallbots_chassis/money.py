"""Between the minor units that everything stores and the amounts that people read and type."""

from decimal import Decimal

from babel.numbers import format_currency, get_currency_precision


def in_major_units(minor_units: int, currency: str) -> Decimal:
    return Decimal(minor_units).scaleb(-get_currency_precision(currency))


def format_money(minor_units: int, currency: str) -> str:
    return format_currency(in_major_units(minor_units, currency), currency, locale="en")
