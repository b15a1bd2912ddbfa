"""Receipts, the stores' accounts, the days' takings, payouts and commission invoices."""

from collections.abc import Mapping
from datetime import date, datetime

from pydantic import BaseModel

from mallbots_mall.api.calls import Call, Page


class Seller(BaseModel):
    name: str
    legal_name: str | None
    address: str | None
    tax_number: str | None


class ReceiptLine(BaseModel):
    name: str
    unit: str
    quantity: int
    amount: int
    tax_rate: int


class Tax(BaseModel):
    rate: int
    gross: int
    tax: int


class Receipt(BaseModel):
    kind: str
    number: int
    corrects: int | None
    order_code: str
    seller: Seller
    lines: list[ReceiptLine]
    gross: int
    taxes: list[Tax]
    currency: str
    issued_at: datetime


class Figures(BaseModel):
    gross: int
    commission: int
    held: int
    paid_out: int
    unsent: int

    @property
    def sent(self) -> int:
        return self.paid_out - self.unsent


class Account(Figures):
    store_id: str
    name: str
    balance: int
    unsettled: int


class OwnAccount(Account):
    may_read_payouts: bool


class PayableAccount(Account):
    payout_account: str | None
    has_bank_account: bool


class StatementLine(Figures):
    day: date
    kind: str
    order_id: str | None
    payout_stage: str | None


class Statement(Page[StatementLine]):
    opening_balance: int
    closing_balance: int


class TaxReport(BaseModel):
    rates: list[Tax]
    gross: int
    tax: int


class StoreDay(BaseModel):
    day: date
    store_id: str
    name: str
    gross: int
    commission: int


class CashUp(BaseModel):
    closed: bool
    orders: int
    charged: int
    refunded: int
    lost_in_disputes: int
    takings: int
    commission: int
    waived: int
    borne_by_the_mall: int
    transferred: int
    paid_from_bank: int
    reversed: int
    withdrawn_for_disputes: int
    fees: int
    paid_to_bank: int
    other_money: int
    stores: list[StoreDay]


class Difference(BaseModel):
    cause: str
    books: int
    processor: int
    difference: int
    order_id: str | None
    payment_id: str | None
    payout_id: str | None
    transaction_id: str | None


class ProcessorBalance(BaseModel):
    available: int
    pending: int
    read_at: datetime


class Claims(BaseModel):
    owed_by_transfer: int
    own: int
    owed_by_bank: int


class Reconciliation(BaseModel):
    books: int
    processor: int
    difference: int
    differences: list[Difference]
    balance: ProcessorBalance | None
    claims: Claims | None


class BankAccount(BaseModel):
    holder: str
    number: str
    bank_code: str | None


class Payout(BaseModel):
    id: str
    store_id: str
    stage: str
    waits_for: str | None
    amount: int
    reversed: int
    account: str | None
    bank_account: BankAccount | None
    account_changed: bool
    reference: str | None
    failure: str | None
    created_at: datetime


class Issuer(BaseModel):
    legal_name: str
    address: str
    tax_number: str | None
    tax_rate: int


class CommissionInvoice(BaseModel):
    kind: str
    number: int
    month: date
    issuer: Issuer
    store: Seller
    gross: int
    tax: int
    currency: str
    issued_at: datetime


class PayoutCalendar(BaseModel):
    opening_date: date | None
    payout_days: list[str]
    payout_day_of_month: int | None
    version: int


class OldOrders(BaseModel):
    orders: int
    sold: int


class Opening(BaseModel):
    settled: OldOrders
    to_pay_out: OldOrders


def receipts(order_id: str) -> Call[Page[Receipt]]:
    return Call(Page[Receipt], "ledger", "GET /ledger/receipts", query={"order_id": order_id})


def account(store_id: str) -> Call[OwnAccount]:
    return Call(OwnAccount, "ledger", "GET /ledger/stores/{}", store_id)


def accounts() -> Call[Page[PayableAccount]]:
    return Call(Page[PayableAccount], "ledger", "GET /ledger/stores")


def statement(store_id: str, first: date | None, last: date | None) -> Call[Statement]:
    query = _days(first, last)
    return Call(Statement, "ledger", "GET /ledger/stores/{}/statement", store_id, query=query)


def export_statement(store_id: str, first: date | None, last: date | None) -> Call[None]:
    query = _days(first, last)
    return Call(None, "ledger", "GET /ledger/stores/{}/statement.csv", store_id, query=query)


def tax_report(store_id: str, first: date | None, last: date | None) -> Call[TaxReport]:
    query = _days(first, last)
    return Call(TaxReport, "ledger", "GET /ledger/stores/{}/tax", store_id, query=query)


def export_tax_report(store_id: str, first: date | None, last: date | None) -> Call[None]:
    query = _days(first, last)
    return Call(None, "ledger", "GET /ledger/stores/{}/tax.csv", store_id, query=query)


def export_journal(day: date | None = None) -> Call[None]:
    return Call(None, "ledger", "GET /ledger/journal.csv", query=_days(day, day))


def days() -> Call[Page[StoreDay]]:
    return Call(Page[StoreDay], "ledger", "GET /ledger/days")


def cash_up(day: date) -> Call[CashUp]:
    return Call(CashUp, "ledger", "GET /ledger/days/{}", day)


def reconciliation(day: date | None) -> Call[Reconciliation]:
    query = {"day": day and day.isoformat()}
    return Call(Reconciliation, "ledger", "GET /ledger/reconciliation", query=query)


def payouts(status: str) -> Call[Page[Payout]]:
    return Call(Page[Payout], "ledger", "GET /ledger/payouts", query={"status": status})


def payouts_of(store_id: str) -> Call[Page[Payout]]:
    return Call(Page[Payout], "ledger", "GET /ledger/payouts", query={"store_id": store_id})


def export_bank_payouts() -> Call[None]:
    return Call(None, "ledger", "GET /ledger/bank-payouts.csv")


def pay_out(store_id: str, amount: int, account: str | None) -> Call[None]:
    """It is refused unless the payout would be of that amount, and to that account."""
    body = {"store_id": store_id, "expected": {"amount": amount, "account": account}}
    return Call(None, "ledger", "POST /ledger/payouts", json=body)


def mark_paid(id_: str, reference: str) -> Call[None]:
    return Call(None, "ledger", "POST /ledger/payouts/{}/paid", id_, json={"reference": reference})


def cancel_payout(id_: str) -> Call[None]:
    return Call(None, "ledger", "POST /ledger/payouts/{}/cancel", id_)


def commission_invoices(store_id: str | None, month: date | None) -> Call[Page[CommissionInvoice]]:
    query = {"store_id": store_id, "month": month and month.isoformat()}
    return Call(Page[CommissionInvoice], "ledger", "GET /ledger/commission-invoices", query=query)


def calendar() -> Call[PayoutCalendar]:
    return Call(PayoutCalendar, "ledger", "GET /ledger/calendar")


def opening(day: date) -> Call[Opening]:
    query = {"opening_date": day.isoformat()}
    return Call(Opening, "ledger", "GET /ledger/calendar/opening", query=query)


def set_calendar(version: int | None, changes: Mapping[str, object]) -> Call[None]:
    return Call(None, "ledger", "PATCH /ledger/calendar", json=changes, version=version)


def _days(first: date | None, last: date | None) -> dict[str, str]:
    return {name: day.isoformat() for name, day in (("first", first), ("last", last)) if day}
