"""What payments answers."""

from datetime import datetime

from pydantic import BaseModel


class Payment(BaseModel):
    id: str
    status: str
    client_secret: str | None = None


class InvoiceLine(BaseModel):
    line_id: str
    store_id: str
    name: str
    quantity: int
    amount: int
    unit: str
    min_age: int | None
    stands_in_for: str | None
    returned: int = 0
    still_paid: int | None = None


class HandOver(BaseModel):
    staff_id: str
    age_checked: bool
    reference: str | None


class Invoice(BaseModel):
    status: str
    amount: int
    waived: int
    refunded: int
    currency: str
    collect_by: datetime
    disputed: int = 0
    dispute_status: str | None = None
    below_minimum: bool = False
    lines: list[InvoiceLine] = []
    reason: str | None = None
    min_age: int | None = None
    needs_card: bool = False
    paid_at: datetime | None = None
    handed_over: bool = True
    handed_over_at: datetime | None = None
    hand_over: HandOver | None = None
    collected_by: str | None = None

    @property
    def awaits_hand_over(self) -> bool:
        return self.status == "paid" and not self.handed_over

    @property
    def is_charge_given_back(self) -> bool:
        """It was paid for, and was cancelled before its goods were handed over."""
        return self.status == "cancelled" and bool(self.paid_at) and self.waived < self.amount

    @property
    def not_charged(self) -> int:
        return self.amount if self.below_minimum else self.waived


class WaitingBag(BaseModel):
    """An invoice that is paid, and whose goods are still at the counter."""

    id: str
    amount: int
    currency: str
    paid_at: datetime
    collect_by: datetime


class Refund(BaseModel):
    status: str
    amount: int
    reason: str
    created_at: datetime
    made_by: str | None = None
    restock: bool = False


class Discrepancy(BaseModel):
    id: str
    kind: str
    amount: int
    currency: str
    detail: str
    since: datetime
    order_id: str | None = None
