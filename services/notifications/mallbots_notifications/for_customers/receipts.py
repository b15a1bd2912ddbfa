"""A store's receipt or credit note, kept for its email. It names no customer."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Seller:
    name: str
    legal_name: str | None
    address: str | None
    tax_number: str | None


@dataclass(frozen=True)
class ReceiptLine:
    name: str
    unit: str
    quantity: int
    amount: int


@dataclass(frozen=True)
class Tax:
    rate: int
    gross: int
    tax: int


@dataclass(frozen=True)
class Receipt:
    id: str
    kind: str
    number: int
    seller: Seller
    lines: tuple[ReceiptLine, ...]
    gross: int
    taxes: tuple[Tax, ...]
    issued_at: datetime
    corrects: int | None = None

    @property
    def says_more(self) -> bool:
        """With no legal details and no tax, it only repeats the order's other emails."""
        seller = self.seller
        details = seller.legal_name, seller.address, seller.tax_number
        return any(details) or any(tax.rate for tax in self.taxes)
