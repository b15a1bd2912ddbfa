"""The routes of what payments and the card processor disagree about."""

from dataclasses import replace
from datetime import datetime

from pydantic import Field

from mallbots_chassis.http.answers.paging import Page, Paging
from mallbots_chassis.http.auth import Admin
from mallbots_chassis.http.models import Body, Name, View
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import Router
from mallbots_chassis.refusal import Refusal
from mallbots_chassis.storage.transaction import Transaction
from mallbots_payments.domain.billing import Billing
from mallbots_payments.domain.discrepancy import DiscrepancyStatus, Kind
from mallbots_payments.domain.invoice import WrongState
from mallbots_payments.reconciling import lock_billing, reconcile
from mallbots_payments.tables import DISCREPANCIES, discrepancies

router = Router("discrepancies")

_WAIVABLE = (Kind.UNDERCHARGED, Kind.CAPTURE_REFUSED, Kind.UNKNOWN_HOLD)


class DiscrepancyChanged(Refusal):
    """The discrepancy is not of `expected_amount`. `amount` is what it is now."""

    code = "discrepancy_changed"


class DiscrepancyView(View):
    id: str
    kind: str = Field(description=", ".join(Kind))
    status: str = Field(description="open; settled, if it went away by itself; or resolved")
    order_id: str | None
    payment_id: str
    amount: int
    currency: str
    detail: str
    since: datetime
    resolved_by: str | None
    note: str | None


class Resolving(Body):
    note: Name | None = None
    waive: bool = Field(
        False, description="Pay the open invoice with what the processor keeps, and waive the rest."
    )
    expected_amount: int | None = Field(None, strict=True, description="What the admin was shown.")


@router.get("/payments/discrepancies")
def list_discrepancies(
    _: Admin, tx: Transaction, paging: Paging, status: DiscrepancyStatus = DiscrepancyStatus.OPEN
) -> Page[DiscrepancyView]:
    """Oldest first."""
    query = DISCREPANCIES.select.where(discrepancies.c.status == status)
    by = [discrepancies.c.since, discrepancies.c.id]
    return paging.of(tx, query, DiscrepancyView.model_validate, by=by)


@router.post(
    "/payments/discrepancies/{discrepancy_id}/resolve",
    responses=refuses(WrongState, DiscrepancyChanged),
)
def resolve_discrepancy(
    discrepancy_id: str, caller: Admin, tx: Transaction, body: Resolving | None = None
) -> DiscrepancyView:
    """Accept it as dealt with. For an unknown hold, that also ends the tries to release it."""
    body = body or Resolving()
    billing = lock_billing(tx, DISCREPANCIES.read(tx, discrepancy_id).payment_id)
    found = DISCREPANCIES.lock(tx, discrepancy_id)
    if found.status is DiscrepancyStatus.OPEN:
        if body.expected_amount not in (None, found.amount):
            raise DiscrepancyChanged(f"It is of {found.amount} now.", amount=found.amount)
        DISCREPANCIES.save(tx, found.resolve(caller.id, body.note))
        if body.waive:
            billing = _waive(billing, found.kind, tx.now)
        if found.kind is Kind.UNKNOWN_HOLD:
            billing = replace(billing, hold=billing.hold.abandon_void())
        reconcile(tx, billing)
    return DiscrepancyView.model_validate(DISCREPANCIES.lock(tx, discrepancy_id))


def _waive(billing: Billing, kind: Kind, now: datetime) -> Billing:
    if billing.invoice is None or kind not in _WAIVABLE:
        raise WrongState("This discrepancy is not about an invoice that cannot be paid.")
    invoice, [hold] = billing.invoice.waive_shortfall(billing.hold, now)
    return replace(billing, invoice=invoice, hold=hold)
