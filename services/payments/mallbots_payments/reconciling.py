"""Every word from the processor goes through here, against the rows as they are at that moment."""

from collections.abc import Callable
from dataclasses import replace

from mallbots_chassis.ids import new_id
from mallbots_chassis.storage.transaction import Transaction
from mallbots_payments.domain import discrepancy, disputes
from mallbots_payments.domain.account import Account
from mallbots_payments.domain.invoice import Invoice
from mallbots_payments.domain.payment import Payment
from mallbots_payments.publishing import publish_disputes, save_invoice, save_refund
from mallbots_payments.tables import (
    CORRECTIONS,
    DISCREPANCIES,
    DISPUTES,
    INVOICES,
    PAYMENTS,
    REFUNDS,
    lock_hold,
    lock_refunds,
)


def lock_account(tx: Transaction, payment_id: str) -> Account:
    """The hold and its invoice. Their locks cover its refunds and discrepancies too."""
    # Invoices are locked before holds, so peek at whose it is. It may be bound meanwhile.
    if order_id := PAYMENTS.read(tx, payment_id).order_id:
        INVOICES.lock_if_any(tx, order_id)
    hold = PAYMENTS.lock(tx, payment_id)
    invoice = INVOICES.lock_if_any(tx, hold.order_id) if hold.order_id else None
    return Account(hold, invoice if invoice and invoice.payment_id == hold.id else None)


def change_hold(tx: Transaction, payment_id: str, rule: Callable[[Payment], Payment]) -> Payment:
    before = lock_account(tx, payment_id)
    account = replace(before, hold=rule(before.hold))
    if before.hold.is_plain and account.hold.is_plain:
        # Nearly every hold, which is thus spared three queries.
        if account.invoice:
            save_invoice(tx, account.invoice.follow(account.hold))
        return PAYMENTS.save(tx, account.hold)
    return reconcile(tx, account).hold


def hand_over(tx: Transaction, charged: Invoice) -> Invoice:
    """What was done to the charge while the goods waited is settled now, such as an excess."""
    paid = save_invoice(tx, charged.let_the_goods_go(tx.now))
    hold = lock_hold(tx, paid.payment_id)
    if hold and not (hold.is_plain and hold.money.captured == paid.charged):
        return reconcile(tx, Account(hold, paid)).invoice or paid
    return paid


def reconcile(tx: Transaction, account: Account) -> Account:
    """Save a locked account with all that follows from it: refunds, corrections, discrepancies."""
    if invoice := account.invoice:
        account = replace(
            account,
            refunds=lock_refunds(tx, REFUNDS, invoice.id),
            corrections=lock_refunds(tx, CORRECTIONS, invoice.id),
        )
    account = account.reconcile(new_id, tx.now)
    if account.invoice:
        save_invoice(tx, account.invoice)
    PAYMENTS.save(tx, account.hold)
    account = replace(account, refunds=tuple(save_refund(tx, each) for each in account.refunds))
    for correction in account.corrections:
        CORRECTIONS.save(tx, correction)
    if account.paid_invoice and account.hold.money.disputes:
        _follow_disputes(tx, account, account.paid_invoice.id)
    known = DISCREPANCIES.lock_all(tx, discrepancy.ids_for(account.hold.id).values())
    for each in discrepancy.review(account, known, tx.now):
        DISCREPANCIES.save(tx, each)
    return account


def _follow_disputes(tx: Transaction, account: Account, order_id: str) -> None:
    id_ = disputes.id_for(order_id)
    known = DISPUTES.lock_if_any(tx, id_) or disputes.Disputes(id_, order_id)
    if (latest := known.follow(account)) != known:
        publish_disputes(tx, DISPUTES.save(tx, latest))
