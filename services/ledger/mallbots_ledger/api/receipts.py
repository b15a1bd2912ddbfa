"""The route of receipts and credit notes."""

from datetime import datetime

import sqlalchemy as sa
from pydantic import Field

from mallbots_chassis.http.answers.paging import Page, Paging, matching
from mallbots_chassis.http.auth import Caller
from mallbots_chassis.http.models import View
from mallbots_chassis.http.router import Router
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ledger.tables import RECEIPTS, receipts, stores
from mallbots_mall.roles import AT_THE_COUNTER
from mallbots_mall.store_rights import SEE_ORDERS, where_may

router = Router("ledger")


class SellerView(View):
    name: str
    legal_name: str | None
    address: str | None
    tax_number: str | None


class ReceiptLine(View):
    name: str
    unit: str
    unit_price: int
    quantity: int = Field(description="0 for a line's share of a refund, if no goods came back.")
    amount: int
    tax_rate: int


class TaxView(View):
    rate: int
    gross: int
    tax: int = Field(description="It is included in `gross`.")


class ReceiptView(View):
    id: str
    kind: str = Field(description="receipt or credit_note", examples=["receipt"])
    store_id: str
    number: int = Field(description="A store's receipts and credit notes share one series.")
    order_id: str
    order_code: str
    refund_id: str | None
    corrects: int | None = Field(description="The number of the document that it corrects.")
    seller: SellerView
    lines: list[ReceiptLine] = Field(description="Their amounts add up to `gross`.")
    gross: int = Field(description="Positive on a credit note too.")
    taxes: list[TaxView]
    currency: str
    issued_at: datetime


@router.get("/ledger/receipts")
def list_receipts(
    caller: Caller,
    tx: Transaction,
    paging: Paging,
    order_id: str | None = None,
    store_id: str | None = None,
) -> Page[ReceiptView]:
    """By store and number. A customer sees their own, and a store's team the store's."""
    query = RECEIPTS.select.where(*matching(receipts, order_id=order_id, store_id=store_id))
    if not caller.has(*AT_THE_COUNTER):
        theirs = sa.select(stores.c.id).where(where_may(caller, SEE_ORDERS, stores))
        ids = list(tx.execute(theirs).scalars())
        query = query.where((receipts.c.customer_id == caller.id) | receipts.c.store_id.in_(ids))
    by = [receipts.c.store_id, receipts.c.number]
    return paging.of(tx, query, ReceiptView.model_validate, by=by)
