from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import Field, StringConstraints

from mallbots_ledger.domain.commission_invoice import Issuer
from mallbots_mall.money import WHOLE
from mallbots_mall.settings import MallSettings

_Detail = Annotated[str, StringConstraints(strip_whitespace=True, max_length=500)]


class LedgerSettings(MallSettings):
    stores_url: str
    time_zone: ZoneInfo = ZoneInfo("UTC")
    mall_legal_name: _Detail = ""
    mall_address: _Detail = ""
    mall_tax_number: _Detail = ""
    # In basis points. It has no default, since an invoice with the wrong rate cannot be changed.
    mall_tax_rate: int | None = Field(None, ge=0, le=WHOLE)

    @property
    def missing_details(self) -> list[str]:
        """The variables that a commission invoice still needs. With no tax it needs no number."""
        is_given = {
            "MALLBOTS_MALL_LEGAL_NAME": self.mall_legal_name,
            "MALLBOTS_MALL_ADDRESS": self.mall_address,
            "MALLBOTS_MALL_TAX_NUMBER": self.mall_tax_number or self.mall_tax_rate == 0,
            "MALLBOTS_MALL_TAX_RATE": self.mall_tax_rate is not None,
        }
        return [name for name, given in is_given.items() if not given]

    @property
    def issuer(self) -> Issuer | None:
        if self.missing_details or self.mall_tax_rate is None:
            return None
        tax_number = self.mall_tax_number or None
        return Issuer(self.mall_legal_name, self.mall_address, tax_number, self.mall_tax_rate)
