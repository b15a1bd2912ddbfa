"""What a mall calls itself, and how its pages and emails write money and times."""

from copy import copy
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo

from babel import Locale, UnknownLocaleError
from babel.dates import format_skeleton, format_time
from babel.numbers import NumberPattern
from pydantic import Field, field_validator

from mallbots_chassis.settings import Environment
from mallbots_mall.money import in_major_units, minor_digits
from mallbots_mall.pickup import Slot


class Branding(Environment):
    mall_name: str = Field("MallBots", pattern=r"^[^\p{Cc}]{1,100}$")
    mall_logo: str | None = Field(None, pattern=r"^https?://[\w.-]+(:\d+)?/\S*$")
    locale: str = "en"
    time_zone: ZoneInfo = ZoneInfo("UTC")

    @field_validator("locale")
    @classmethod
    def _is_known(cls, name: str) -> str:
        try:
            return str(Locale.parse(name.replace("-", "_")))
        except (UnknownLocaleError, ValueError):
            raise ValueError("it must be a locale, such as en, en-GB or de-CH") from None

    def money(self, minor_units: int, currency: str) -> str:
        amount, pattern = in_major_units(minor_units, currency), _pattern(self.locale, currency)
        return str(pattern.apply(amount, _locale(self.locale), currency, currency_digits=False))

    def time(self, at: datetime) -> str:
        return format_time(at, "short", self.time_zone, self.locale)

    def day(self, at: datetime) -> str:
        local = at.astimezone(self.time_zone)
        return format_skeleton("MMMEd", local, self.time_zone, locale=self.locale)

    def moment(self, at: datetime) -> str:
        """The day and the time on the mall's clock."""
        return f"{self.day(at)}, {self.time(at)} {at.astimezone(self.time_zone).tzname()}"

    def slot(self, slot: Slot) -> str:
        zone = slot.ends_at.astimezone(self.time_zone).tzname()
        start, end = self.time(slot.starts_at), self.time(slot.ends_at)
        return f"{self.day(slot.starts_at)}, {start} to {end} {zone}"


@cache
def _locale(name: str) -> Locale:
    return Locale.parse(name)


@cache
def _pattern(locale: str, currency: str) -> NumberPattern:
    """With ISO 4217's decimals, since a locale's own would round some amounts."""
    pattern: NumberPattern = copy(_locale(locale).currency_formats["standard"])
    pattern.frac_prec = (minor_digits(currency),) * 2
    return pattern
