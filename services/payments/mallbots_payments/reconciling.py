"""Locking and saving a hold together with its invoice, refunds and discrepancies."""

from collections.abc import Sequence
from dataclasses import replace

from mallbots_chassis.ids import new_id
from mallbots_chassis.storage.transaction import Transaction
from mallbots_payments.domain import discrepancy, disputes
from mallbots_payments.domain.billing import Billing
from mallbots_payments.domain.invoice import Invoice, Outcome
from mallbots_payments.domain.payment import Intent, Payment
from mallbots_payments.domain.refund import Refund
from mallbots_payments.processor.events import StripeEvent
from mallbots_payments.publishing import DISPUTES_PUBLISHER, INVOICE_PUBLISHER, REFUND_PUBLISHER
from mallbots_payments.tables import (
    CORRECTIONS,
    DISCREPANCIES,
    DISPUTES,
    INVOICES,
    PAYMENTS,
    REFUNDS,
    holds_by_intent,
    lock_hold,
    lock_refunds,
)


def lock_billing(tx: Transaction, payment_id: str) -> Billing:
    """The hold and its invoice. Their locks cover its refunds and discrepancies too."""
    # Invoices are locked before holds, so peek at whose it is. It may be bound meanwhile.
    if order_id := PAYMENTS.read(tx, payment_id).order_id:
        INVOICES.lock_if_any(tx, order_id)
    hold = PAYMENTS.lock(tx, payment_id)
    invoice = INVOICES.lock_if_any(tx, hold.order_id) if hold.order_id else None
    return Billing(hold, invoice if invoice and invoice.payment_id == hold.id else None)


def save_with_holds(tx: Transaction, outcome: Outcome) -> Invoice:
    invoice, holds = outcome
    for hold in holds:
        PAYMENTS.save(tx, hold)
    return INVOICE_PUBLISHER.save(tx, invoice)


def observe_hold(tx: Transaction, payment_id: str, intent: Intent) -> Payment:
    before = lock_billing(tx, payment_id)
    billing = replace(before, hold=before.hold.observe(intent, tx.now))
    if before.hold.is_as_asked and billing.hold.is_as_asked:
        # Nearly every hold, which is thus spared three queries.
        if billing.invoice:
            INVOICE_PUBLISHER.save(tx, billing.invoice.follow(billing.hold))
        return PAYMENTS.save(tx, billing.hold)
    return reconcile(tx, billing).hold


def hand_over(tx: Transaction, charged: Invoice) -> tuple[Invoice, tuple[Refund, ...]]:
    """The paid invoice and its refunds. An excess or a refund by hand is dealt with now."""
    paid = INVOICE_PUBLISHER.save(tx, charged.finish_hand_over(tx.now))
    hold = lock_hold(tx, paid.payment_id)
    if hold is None or (hold.is_as_asked and hold.money.captured == paid.charged):
        return paid, ()
    billing = reconcile(tx, Billing(hold, paid))
    return billing.invoice or paid, billing.refunds


def reconcile(tx: Transaction, billing: Billing) -> Billing:
    """Save a locked hold and invoice, with the refunds and discrepancies that follow."""
    if invoice := billing.invoice:
        billing = replace(
            billing,
            refunds=lock_refunds(tx, REFUNDS, invoice.id),
            corrections=lock_refunds(tx, CORRECTIONS, invoice.id),
        )
    billing = billing.reconcile(new_id, tx.now)
    if billing.invoice:
        INVOICE_PUBLISHER.save(tx, billing.invoice)
    PAYMENTS.save(tx, billing.hold)
    billing = replace(
        billing, refunds=tuple(REFUND_PUBLISHER.save(tx, each) for each in billing.refunds)
    )
    for correction in billing.corrections:
        CORRECTIONS.save(tx, correction)
    if billing.paid_invoice and billing.hold.money.disputes:
        _follow_disputes(tx, billing, billing.paid_invoice.id)
    known = DISCREPANCIES.lock_all(tx, discrepancy.ids_for(billing.hold.id).values())
    for each in discrepancy.review(billing, known, tx.now):
        DISCREPANCIES.save(tx, each)
    return billing


def holds_with_news(tx: Transaction, events: Sequence[StripeEvent]) -> dict[str, Payment]:
    """By id, the holds of which the events may know more than we do. Some may not be ours."""
    intent_ids = [event.intent_id or _intent_by_metadata(tx, event) for event in events]
    holds = holds_by_intent(tx, intent_ids)
    return {
        hold.id: hold
        for event, intent_id in zip(events, intent_ids, strict=True)
        if (hold := holds.get(intent_id)) and event.is_news_to(hold)
    }


def _intent_by_metadata(tx: Transaction, event: StripeEvent) -> str | None:
    hold = PAYMENTS.read_if_any(tx, event.payment_id)
    ours = hold or REFUNDS.read_if_any(tx, event.refund_id)
    return ours.intent_id if ours else None


def _follow_disputes(tx: Transaction, billing: Billing, order_id: str) -> None:
    id_ = disputes.id_for(order_id)
    known = DISPUTES.lock_if_any(tx, id_) or disputes.Disputes(id_, order_id)
    if (latest := known.follow(billing)) != known:
        DISPUTES_PUBLISHER.save(tx, latest)
