"""The aggregates that payments publishes."""

from dataclasses import replace

from mallbots_chassis.mapping import map_to
from mallbots_chassis.storage.publishing import RowPublisher
from mallbots_chassis.storage.transaction import Transaction
from mallbots_payments.domain.invoice import Invoice
from mallbots_payments.domain.refund import Refund, restocked
from mallbots_payments.domain.statement import RefundStatus
from mallbots_payments.messages import (
    BalanceEvent,
    BalanceTransactionEvent,
    ConnectedAccountEvent,
    DisputesEvent,
    InvoiceEvent,
    RefundEvent,
    TransferEvent,
)
from mallbots_payments.tables import (
    ACCOUNTS,
    BALANCE_TRANSACTIONS,
    BALANCES,
    DISPUTES,
    INVOICES,
    REFUNDS,
    TRANSFERS,
    lock_refunds,
)


def invoice_event(invoice: Invoice) -> InvoiceEvent:
    hand_over = invoice.hand_over
    return map_to(
        InvoiceEvent,
        invoice,
        handed_over_by=hand_over.staff_id if hand_over else None,
        age_checked=hand_over.age_checked if hand_over else False,
    )


def refund_event(refund: Refund, of_its_invoice: tuple[Refund, ...] = ()) -> RefundEvent:
    return map_to(RefundEvent, refund, restocked=restocked(of_its_invoice))


class _InvoicePublisher(RowPublisher[Invoice]):
    def save(self, tx: Transaction, state: Invoice) -> Invoice:
        """It dates the charge, whichever rule has led to it."""
        before = INVOICES.before(tx, state.id)
        if state.is_charged_or_paid and not (before and before.is_charged_or_paid):
            state = replace(state, paid_at=tx.now)
        return super().save(tx, state)


class _RefundPublisher(RowPublisher[Refund]):
    def save(self, tx: Transaction, state: Refund) -> Refund:
        """It numbers a refund that has just ended, so that the ledger books them in order."""
        before = REFUNDS.before(tx, state.id)
        was = before.status if before else RefundStatus.PENDING
        if state.status is not was:
            state = state.numbered(was, lock_refunds(tx, REFUNDS, state.order_id))
            if state.is_accepted and state.status is RefundStatus.SUCCEEDED:
                state = replace(state, succeeded_at=tx.now)
        return super().save(tx, state)

    def publish(self, tx: Transaction, state: Refund) -> None:
        of_its_invoice = lock_refunds(tx, REFUNDS, state.order_id) if state.restock else ()
        tx.publish(refund_event(state, of_its_invoice), state.status)


INVOICE_PUBLISHER = _InvoicePublisher(INVOICES, event=invoice_event, name=lambda i: i.status)
REFUND_PUBLISHER = _RefundPublisher(REFUNDS, event=refund_event, name=lambda r: r.status)
DISPUTES_PUBLISHER = RowPublisher(
    DISPUTES, event=DisputesEvent.model_validate, name=lambda _: "changed"
)
TRANSFER_PUBLISHER = RowPublisher(
    TRANSFERS, event=TransferEvent.model_validate, name=lambda t: t.status
)
TRANSACTION_PUBLISHER = RowPublisher(
    BALANCE_TRANSACTIONS, event=BalanceTransactionEvent.model_validate, name=lambda _: "read"
)
BALANCE_PUBLISHER = RowPublisher(BALANCES, event=BalanceEvent.model_validate, name=lambda _: "read")
ACCOUNT_PUBLISHER = RowPublisher(
    ACCOUNTS, event=ConnectedAccountEvent.model_validate, name=lambda _: "changed"
)
