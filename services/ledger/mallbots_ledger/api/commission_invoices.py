"""The route of the mall's monthly invoices to its stores."""

from datetime import date, datetime
from typing import Annotated

from fastapi import Query
from pydantic import Field

from mallbots_chassis.http.answers.paging import Page, Paging, matching
from mallbots_chassis.http.auth import Caller
from mallbots_chassis.http.models import View
from mallbots_chassis.http.router import Router
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ledger.api.receipts import SellerView
from mallbots_ledger.api.stores import must_own_or_be_admin
from mallbots_ledger.tables import COMMISSION_INVOICES, commission_invoices

router = Router("ledger")


class IssuerView(View):
    legal_name: str
    address: str
    tax_number: str | None
    tax_rate: int


class CommissionInvoiceView(View):
    id: str
    kind: str = Field(description="invoice or credit_note", examples=["invoice"])
    number: int = Field(description="All stores' invoices and credit notes share one series.")
    store_id: str
    month: date = Field(description="Its first day.")
    issuer: IssuerView = Field(description="The mall.")
    store: SellerView
    gross: int = Field(description="The commission. Positive on a credit note too.")
    tax: int = Field(description="It is included in `gross`.")
    currency: str
    issued_at: datetime


@router.get("/ledger/commission-invoices")
def list_commission_invoices(
    caller: Caller,
    tx: Transaction,
    paging: Paging,
    store_id: str | None = None,
    month: Annotated[date | None, Query(description="Any day of it.")] = None,
) -> Page[CommissionInvoiceView]:
    """Newest first. A store's owner may ask for that store's."""
    must_own_or_be_admin(tx, store_id, caller)
    wanted = matching(commission_invoices, store_id=store_id, month=month and month.replace(day=1))
    return paging.of(
        tx,
        COMMISSION_INVOICES.select.where(*wanted),
        CommissionInvoiceView.model_validate,
        by=[commission_invoices.c.number],
        descending=True,
    )
