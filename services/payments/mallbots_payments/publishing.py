"""Messages out. Invoices and refunds are saved here, so that no new version goes unannounced."""

from dataclasses import replace

from mallbots_chassis.storage.transaction import Transaction
from mallbots_payments.domain.disputes import Disputes
from mallbots_payments.domain.invoice import Invoice, Outcome
from mallbots_payments.domain.lines import Goods
from mallbots_payments.domain.refund import Refund, restocked
from mallbots_payments.domain.statement import RefundStatus
from mallbots_payments.domain.transfer import Transfer
from mallbots_payments.messages import DisputesEvent, InvoiceEvent, RefundEvent, TransferEvent
from mallbots_payments.tables import INVOICES, PAYMENTS, REFUNDS, TRANSFERS, lock_refunds


def save_invoice(tx: Transaction, invoice: Invoice) -> Invoice:
    before = INVOICES.before(tx, invoice.id)
    if invoice.has_its_money and not (before and before.has_its_money):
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
    was = before.status if before else RefundStatus.PENDING
    if refund.status is not was:
        refund = refund.numbered(was, lock_refunds(tx, REFUNDS, refund.order_id))
    REFUNDS.save(tx, refund)
    if before is None or before.version != refund.version:
        publish_refund(tx, refund)
    return refund


def save_transfer(tx: Transaction, transfer: Transfer) -> Transfer:
    before = TRANSFERS.before(tx, transfer.id)
    if before is None or before.version != transfer.version:
        publish_transfer(tx, transfer)
    return TRANSFERS.save(tx, transfer)


def publish_refund(tx: Transaction, refund: Refund) -> None:
    with_it = lock_refunds(tx, REFUNDS, refund.order_id) if refund.restock else ()
    tx.publish(refund_event(refund, restocked(with_it)), refund.status)


def publish_disputes(tx: Transaction, disputes: Disputes) -> None:
    tx.publish(DisputesEvent.model_validate(disputes), "changed")


def publish_transfer(tx: Transaction, transfer: Transfer) -> None:
    tx.publish(TransferEvent.model_validate(transfer), transfer.status)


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
        handed_over_at=invoice.handed_over_at,
        handed_over_by=hand_over.staff_id if hand_over else None,
        age_checked=hand_over is not None and hand_over.age_checked,
    )


def refund_event(refund: Refund, in_all: tuple[Goods, ...] = ()) -> RefundEvent:
    return RefundEvent(
        id=refund.id,
        order_id=refund.order_id,
        customer_id=refund.customer_id,
        amount=refund.amount,
        currency=refund.currency,
        status=refund.status,
        created_at=refund.created_at,
        version=refund.version,
        lines=refund.lines,
        restock=refund.restock,
        restocked=in_all,
        borne_by=refund.borne_by,
        shares=refund.shares,
        succeeded_as=refund.succeeded_as,
        failed_as=refund.failed_as,
    )
