"""Messages out. Invoices and refunds are saved here, so that no new version goes unannounced."""

from dataclasses import replace

from mallbots_chassis.storage.transaction import Transaction
from mallbots_payments.domain.invoice import Invoice, Outcome, Status
from mallbots_payments.domain.refund import Refund
from mallbots_payments.messages import InvoiceEvent, RefundEvent
from mallbots_payments.tables import INVOICES, PAYMENTS, REFUNDS


def save_invoice(tx: Transaction, invoice: Invoice) -> Invoice:
    before = INVOICES.before(tx, invoice.id)
    if invoice.status is Status.PAID and (before is None or before.status is not Status.PAID):
        invoice = replace(invoice, paid_at=tx.now)
    if before is None or before.version != invoice.version:
        tx.publish(invoice_event(invoice), invoice.status)
    return INVOICES.save(tx, invoice)


def save_outcome(tx: Transaction, outcome: Outcome) -> Invoice:
    invoice, holds = outcome
    for hold in holds:
        PAYMENTS.save(tx, hold)
    return save_invoice(tx, invoice)


def save_refund(tx: Transaction, refund: Refund) -> Refund:
    before = REFUNDS.before(tx, refund.id)
    if before is None or before.version != refund.version:
        tx.publish(refund_event(refund), refund.status)
    return REFUNDS.save(tx, refund)


def invoice_event(invoice: Invoice) -> InvoiceEvent:
    hand_over = invoice.hand_over
    return InvoiceEvent(
        id=invoice.id,
        customer_id=invoice.customer_id,
        status=invoice.status,
        reason=invoice.reason,
        amount=invoice.amount,
        waived=invoice.waived,
        currency=invoice.currency,
        version=invoice.version,
        collect_by=invoice.collect_by,
        needs_card=invoice.needs_card,
        taken_off=invoice.taken_off,
        paid_at=invoice.paid_at,
        handed_over_by=hand_over.staff_id if hand_over else None,
        age_checked=hand_over is not None and hand_over.age_checked,
    )


def refund_event(refund: Refund) -> RefundEvent:
    return RefundEvent(
        id=refund.id,
        order_id=refund.order_id,
        customer_id=refund.customer_id,
        amount=refund.amount,
        currency=refund.currency,
        status=refund.status,
        created_at=refund.created_at,
        version=refund.version,
    )
