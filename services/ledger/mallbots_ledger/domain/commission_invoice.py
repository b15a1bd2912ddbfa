"""The mall's monthly invoice to a store for its commission, which it has already kept."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from mallbots_chassis.ids import id_of
from mallbots_ledger.domain.accounts import Seller, Store
from mallbots_ledger.domain.calendar import last_of_month
from mallbots_ledger.domain.gross import tax_in

# A mall has one series of invoices.
THE_INVOICING = "invoicing"


@dataclass(frozen=True)
class Issuer:
    legal_name: str
    address: str
    tax_number: str | None
    # Commission includes it.
    tax_rate: int


@dataclass(frozen=True)
class CommissionInvoice:
    """It is never edited, and its `gross` and `tax` are never negative."""

    id: str
    kind: str
    number: int
    store_id: str
    # Its first day.
    month: date
    issuer: Issuer
    store: Seller
    gross: int
    tax: int
    # All the store's commission up to the month's end. Its next invoice starts from this.
    commission_to_date: int
    currency: str
    issued_at: datetime
    version: int = 1


@dataclass(frozen=True)
class Unbilled:
    """A store's commission up to a month's end, and the part of that which is dealt with."""

    store: Store
    to_date: int
    billed: int

    def invoice(
        self, number: int, month: date, issuer: Issuer, currency: str, now: datetime
    ) -> CommissionInvoice:
        gross = abs(self.to_date - self.billed)
        return CommissionInvoice(
            id=id_of(f"commission/{self.store.id}/{month}"),
            kind="invoice" if self.to_date > self.billed else "credit_note",
            number=number,
            store_id=self.store.id,
            month=month,
            issuer=issuer,
            store=self.store.seller,
            gross=gross,
            tax=tax_in(gross, issuer.tax_rate),
            commission_to_date=self.to_date,
            currency=currency,
            issued_at=now,
        )


@dataclass(frozen=True)
class Invoicing:
    """How far the invoices have come. A month is named by its first day."""

    id: str
    # Commission from before this month is never invoiced. Both are None until the timer first runs.
    first_month: date | None
    next_month: date | None
    due_at: datetime | None
    # A restore has booked invoiced sales on later days. The next month's invoices make up for it.
    is_catching_up: bool = False

    def months(self, today: date) -> tuple[date, date]:
        """The first month and the next one to invoice. A mall begins with today's."""
        this_month = today.replace(day=1)
        return self.first_month or this_month, self.next_month or this_month

    def skip_to(self, today: date) -> "Invoicing":
        """Earlier months get no invoices, and today's month takes what is left of them."""
        return replace(self, next_month=today.replace(day=1), is_catching_up=True)


def month_after(month: date) -> date:
    return last_of_month(month) + timedelta(days=1)
