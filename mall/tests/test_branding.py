import pytest
from pydantic import ValidationError

from mallbots_mall.branding import Branding


@pytest.mark.parametrize(
    ("locale", "amount", "currency", "shown"),
    [
        ("en", -123450, "USD", "-$1,234.50"),
        ("de-DE", 123450, "EUR", "1.234,50\u00a0€"),
        ("en", 1200, "JPY", "¥1,200"),
        ("hu", 500050, "HUF", "5\u00a0000,50\u00a0Ft"),
        ("en", 1255, "IQD", "IQD1.255"),
    ],
)
def test_money_is_written_as_the_locale_does_and_is_never_rounded(locale, amount, currency, shown):
    assert Branding(locale=locale).money(amount, currency) == shown


@pytest.mark.parametrize(
    "setting", [{"locale": "xx"}, {"time_zone": "Mars/Base"}, {"mall_logo": "logo.png"}]
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(ValidationError, match=next(iter(setting))):
        Branding(**setting)
