"""Messages in, and the pickup deadline."""

from dataclasses import replace
from datetime import timedelta
from typing import Annotated

from mallbots_chassis.messages import ReplyAddress
from mallbots_chassis.messaging import parking, redaction
from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.messaging.locking import Lock
from mallbots_chassis.messaging.replying import Later
from mallbots_chassis.storage.transaction import Transaction
from mallbots_payments.calls.transfers import outcome_of
from mallbots_payments.domain import binding
from mallbots_payments.domain.binding import Binding
from mallbots_payments.domain.erasure_record import ErasureRecord
from mallbots_payments.domain.invoice import Invoice
from mallbots_payments.domain.payment import Charge, Payment, PaymentRefused
from mallbots_payments.domain.transfer import Transfer, TransferRefused
from mallbots_payments.messages import (
    ConfirmPayment,
    CustomerChanged,
    HandBackPayment,
    OrderNotesErased,
    OrderReady,
    ReleasePayment,
    TransferPayout,
    Transferred,
)
from mallbots_payments.publishing import INVOICE_PUBLISHER, TRANSFER_PUBLISHER
from mallbots_payments.reconciling import save_with_holds
from mallbots_payments.settings import PaymentsSettings
from mallbots_payments.tables import (
    BINDINGS,
    ERASURE_RECORDS,
    ERASURES,
    INVOICES,
    PAYMENTS,
    TRANSFERS,
    Erasure,
    invoices,
    lock_hold,
    save_binding,
)

handlers = Handlers()

_GRACE_AFTER_A_CHARGE = timedelta(days=1)
# If a hold lapses sooner than this, the window stays whole, and the customer gives a new card.
_SHORTEST_WINDOW = timedelta(days=1)


def _id_of_bound_hold(
    about: OrderReady | ReleasePayment | HandBackPayment, tx: Transaction
) -> str | None:
    known = BINDINGS.lock_if_any(tx, about.id if isinstance(about, OrderReady) else about.order_id)
    return known.payment_id if known else None


KnownBinding = Annotated[Binding | None, Lock(BINDINGS, by=lambda command: command.order_id)]
BoundHold = Annotated[Payment | None, Lock(PAYMENTS, by=_id_of_bound_hold)]


@handlers.on
def confirm_payment(
    command: ConfirmPayment,
    known: KnownBinding,
    hold: Annotated[Payment | None, Lock(PAYMENTS, by=lambda command: command.payment_id)],
    tx: Transaction,
) -> PaymentRefused | None:
    charge = Charge(command.order_id, command.customer_id, command.total, command.currency)
    answer = save_binding(tx, binding.confirm(known, charge, command.payment_id, hold, tx.now))
    return PaymentRefused(answer.refusal) if answer.refusal else None


@handlers.on
def release_payment(
    command: ReleasePayment, known: KnownBinding, bound: BoundHold, tx: Transaction
) -> None:
    save_binding(tx, binding.release(known, command.order_id, bound, tx.now))


@handlers.on
def hand_back_payment(
    command: HandBackPayment, known: KnownBinding, bound: BoundHold, tx: Transaction
) -> None:
    save_binding(tx, binding.hand_back(known, command.order_id, bound))


@handlers.on
def invoice_picked_goods(
    order: OrderReady,
    known: Annotated[Binding, Lock(BINDINGS, by=lambda order: order.id)],
    invoice: Annotated[Invoice | None, Lock(INVOICES, by=lambda order: order.id)],
    hold: BoundHold,
    tx: Transaction,
    settings: PaymentsSettings,
) -> None:
    if invoice is None:
        invoice = order.invoice(known.payment_id, tx.now, settings.pickup_window)
        if hold:
            opens_at = invoice.collect_by - settings.pickup_window
            invoice = invoice.within_its_hold(hold, opens_at + _SHORTEST_WINDOW).follow(hold)
        INVOICE_PUBLISHER.save(tx, invoice)
    elif invoice.was_made_by_a_recovery:
        INVOICE_PUBLISHER.publish(tx, invoice)


@handlers.on
def transfer_payout(
    command: TransferPayout,
    known: Annotated[Transfer | None, Lock(TRANSFERS, by=lambda command: command.payout_id)],
    tx: Transaction,
) -> Transferred | TransferRefused | Later:
    transfer = known or Transfer(
        command.payout_id, **command.model_dump(exclude={"payout_id"}), due_at=tx.now
    )
    reply_to = ReplyAddress.of(tx.cause) if tx.cause else None
    if transfer.waits_for:
        TRANSFER_PUBLISHER.publish(tx, transfer)  # This tells the saga to go on waiting.
    return outcome_of(TRANSFER_PUBLISHER.save(tx, replace(transfer, reply_to=reply_to)))


@handlers.on
def erase_notes(order: OrderNotesErased, tx: Transaction) -> None:
    """No note is read here, but a parked message or a dead letter may hold one."""
    redaction.redact_messages(tx, key=order.id, field="note")


@handlers.on
def forget_collectors_of_the_erased(customer: CustomerChanged, tx: Transaction) -> None:
    ERASURES.keep(tx, Erasure(customer.id, customer.name is None, customer.version))
    if customer.name is None:
        named = invoices.c.customer_id == customer.id, invoices.c.collected_by.is_not(None)
        tx.execute(invoices.update().where(*named).values(collected_by=None))
        parking.forget_earlier(tx)
        recorded = ERASURE_RECORDS.lock_if_any(tx, customer.id)
        if recorded is None or recorded.version < customer.version:
            ERASURE_RECORDS.save(tx, ErasureRecord(customer.id, customer.version, due_at=tx.now))


@handlers.timer(INVOICES)
def cancel_uncollected(invoice: Invoice, tx: Transaction, settings: PaymentsSettings) -> None:
    grace = min(settings.pickup_window, _GRACE_AFTER_A_CHARGE)
    save_with_holds(tx, invoice.expire(lock_hold(tx, invoice.payment_id), grace, tx.now))
