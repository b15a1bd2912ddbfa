"""What ledger answers."""

from datetime import date, datetime

from pydantic import BaseModel


class Seller(BaseModel):
    name: str
    legal_name: str | None
    address: str | None
    tax_number: str | None


class Sold(BaseModel):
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
    corrects: int | None = None
    order_code: str
    seller: Seller
    lines: list[Sold]
    gross: int
    taxes: list[Tax]
    currency: str
    issued_at: datetime


class Figures(BaseModel):
    gross: int
    commission: int
    held: int
    paid_out: int


class Account(Figures):
    store_id: str
    name: str
    balance: int


class StatementLine(Figures):
    day: date
    kind: str
    order_id: str | None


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
    stores: list[StoreDay]


class Payout(BaseModel):
    id: str
    store_id: str
    status: str
    amount: int
    account: str | None
    reference: str | None
    failure: str | None
    created_at: datetime


class Calendar(BaseModel):
    opening_date: date | None
    payout_days: list[str]
    version: int
