"""A store's receipt or credit note, kept for its email. It names no customer."""

from dataclasses import dataclass
from datetime import datetime, timedelta

# A ledger that is added late books all that has been sold so far.
_NEWS_FOR = timedelta(days=7)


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
    """Its id is its notice's."""

    id: str
    kind: str
    number: int
    seller: Seller
    lines: tuple[ReceiptLine, ...]
    gross: int
    taxes: tuple[Tax, ...]
    issued_at: datetime
    corrects: int | None = None

    def is_worth_an_email(self, now: datetime) -> bool:
        """With no legal details and no tax, it would only repeat the order's other emails."""
        seller = self.seller
        details = seller.legal_name, seller.address, seller.tax_number
        says_more = any(details) or any(tax.rate for tax in self.taxes)
        return says_more and now - self.issued_at < _NEWS_FOR
