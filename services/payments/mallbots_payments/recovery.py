"""After a restore. Holds come back from the processor, and the rest from Kafka. No money moves."""

from dataclasses import replace
from datetime import timedelta
from functools import partial

import sqlalchemy as sa

from mallbots_chassis.restore.recovery import FirstHandling, Loss, Recovery, tell_a_person
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.transaction import Transaction
from mallbots_payments.domain import binding
from mallbots_payments.domain.account import Account
from mallbots_payments.domain.binding import Binding
from mallbots_payments.domain.catching_up import FoundHold, bind_as_before, catch_up, recognise
from mallbots_payments.domain.disputes import Disputes
from mallbots_payments.domain.invoice import HandOver, Invoice, open_invoice
from mallbots_payments.domain.invoice import Status as InvoiceStatus
from mallbots_payments.domain.payment import Charge, Intent, Payment, Seen, Status
from mallbots_payments.domain.refund import Refund
from mallbots_payments.domain.refunding import with_shares
from mallbots_payments.domain.statement import RefundStatus
from mallbots_payments.domain.transfer import Status as TransferStatus
from mallbots_payments.domain.transfer import Transfer
from mallbots_payments.messages import (
    ConfirmPayment,
    DisputesEvent,
    HandBackPayment,
    InvoiceEvent,
    OrderReady,
    RefundEvent,
    ReleasePayment,
    TransferEvent,
)
from mallbots_payments.processor.client import Processor
from mallbots_payments.processor.lanes import Lane
from mallbots_payments.publishing import (
    invoice_event,
    publish_disputes,
    publish_refund,
    publish_transfer,
)
from mallbots_payments.queries import holds_named_by
from mallbots_payments.reconciling import lock_account, reconcile
from mallbots_payments.settings import PaymentsSettings
from mallbots_payments.tables import (
    BINDINGS,
    DISPUTES,
    INVOICES,
    IS_CHARGED,
    PAYMENTS,
    REFUNDS,
    TRANSFERS,
    invoices,
    lock_hold,
    lock_refunds,
    payments,
)

recovery = Recovery()

# For the processor's clock, and for the calls that were under way.
_MARGIN = timedelta(minutes=10)
_UNUSED = payments.c.status.in_([Status.PROCESSING, Status.REQUIRES_ACTION, Status.AUTHORIZED])
_UNFINISHED = _UNUSED | (payments.c.status == Status.CONFIRMED) | payments.c.owed.is_not(None)
# The backup had its goods at the counter. Since then the order was cancelled or amended, and the
# refund that this owed may never have reached the processor.
_CAPTURED_BEYOND_ITS_INVOICE = (payments.c.status == Status.CAPTURED) & sa.exists().where(
    invoices.c.id == payments.c.order_id,
    (invoices.c.status == InvoiceStatus.CANCELLED)
    | (invoices.c.amount - invoices.c.waived < payments.c.to_capture),
)
_PAID_WITH_NO_CHARGE = sa.select(invoices.c.id).where(
    invoices.c.status.in_([InvoiceStatus.CHARGED, InvoiceStatus.PAID]),
    invoices.c.amount > invoices.c.waived,
    ~sa.exists().where(
        payments.c.id == invoices.c.payment_id, payments.c.status == Status.CAPTURED
    ),
)


@recovery.mend
def adopt_lost_holds(
    loss: Loss, database: Database, processor: Processor, settings: PaymentsSettings
) -> None:
    def adopt(tx: Transaction, found: FoundHold) -> None:
        known = PAYMENTS.lock_if_any(tx, found.payment_id)
        if known is None or (known.intent_id is None and known.is_unused):
            PAYMENTS.save(tx, found.adopt(known, tx.now + settings.unused_hold_ttl, tx.now))

    made = processor.holds_since(loss.since and loss.since - _MARGIN)
    # A hold whose first answer was lost has a second intent, and only one was ever confirmed.
    for found in sorted(made, key=lambda found: found.intent.seen is Seen.UNCONFIRMED):
        database.run(partial(adopt, found=found))


@recovery.recall
def recall_confirmation(command: ConfirmPayment, first: FirstHandling, tx: Transaction) -> None:
    if BINDINGS.lock_if_any(tx, command.order_id):
        return
    payment_id = command.payment_id if command.total and not first.refusal else None
    BINDINGS.save(tx, Binding(command.order_id, payment_id, first.refusal))
    if hold := lock_hold(tx, payment_id):
        PAYMENTS.save(tx, bind_as_before(hold, command.order_id, command.customer_id))
    elif payment_id:
        tell_a_person(tx, f"order {command.order_id}", "The processor lacks its card hold.")


@recovery.recall
def recall_letting_go(command: ReleasePayment | HandBackPayment, tx: Transaction) -> None:
    """In its turn, since the next order may have taken the same hold."""
    known = BINDINGS.lock_if_any(tx, command.order_id)
    bound = lock_hold(tx, known.payment_id if known else None)
    if isinstance(command, ReleasePayment):
        answer, hold = binding.release(known, command.order_id, bound, tx.now)
    else:
        answer, hold = binding.hand_back(known, command.order_id, bound)
    BINDINGS.save(tx, answer)
    if hold:
        PAYMENTS.save(tx, hold)


@recovery.recall
def recall_invoice(order: OrderReady, tx: Transaction, settings: PaymentsSettings) -> None:
    """An invoice's own events lack its lines."""
    known = BINDINGS.lock_if_any(tx, order.id)
    if known and INVOICES.lock_if_any(tx, order.id) is None:
        charge = Charge(order.id, order.customer_id, order.picked_total, order.currency)
        collect_by = order.collect_by(tx.now, settings.pickup_window)
        INVOICES.save(tx, open_invoice(charge, known.payment_id, collect_by, order.lines()))


def publish_invoice(tx: Transaction, invoice: Invoice) -> None:
    tx.publish(invoice_event(invoice), invoice.status)


@recovery.take_back(INVOICES, publish_invoice)
def take_back_invoice(
    event: InvoiceEvent, known: Invoice | None, tx: Transaction, settings: PaymentsSettings
) -> None:
    if known is None:
        bound = BINDINGS.save(tx, BINDINGS.lock_if_any(tx, event.id) or Binding(event.id))
        charge = Charge(event.id, event.customer_id, event.amount, event.currency)
        known = open_invoice(charge, bound.payment_id, tx.now + settings.pickup_window)
    status = InvoiceStatus(event.status)
    had = {(x.line_id, x.product_id): x.quantity for x in known.taken_off}
    gone = {(x.line_id, x.product_id): x.quantity for x in event.taken_off}
    lines = (line.less(gone.get(line.key, 0) - had.get(line.key, 0)) for line in known.lines)
    staff_id = event.handed_over_by
    is_waiting = status in (InvoiceStatus.OPEN, InvoiceStatus.CHARGED)
    invoice = replace(
        known,
        amount=event.amount,
        lines=tuple(line for line in lines if line.quantity),
        taken_off=event.taken_off,
        needs_card=event.needs_card,
        paid_at=event.paid_at,
        handed_over_at=event.handed_over_at,
        hand_over=HandOver(staff_id, event.age_checked) if staff_id else None,
        status=status,
        reason=event.reason,
        waived=event.waived,
        due_at=known.collect_by if is_waiting else None,
        version=event.version,
    )
    INVOICES.save(tx, invoice)


@recovery.take_back(REFUNDS, publish_refund)
def take_back_refund(event: RefundEvent, known: Refund | None, tx: Transaction) -> None:
    invoice = INVOICES.lock(tx, event.order_id)
    hold = lock_hold(tx, invoice.payment_id)
    refund = known or Refund(
        id=event.id,
        order_id=event.order_id,
        customer_id=event.customer_id,
        intent_id=(hold and hold.intent_id) or "",
        amount=event.amount,
        currency=event.currency,
        reason="Not recorded",
        created_at=event.created_at,
        lines=event.lines,
        restock=event.restock,
        borne_by=event.borne_by,
        shares=event.shares,
    )
    if refund.shares is None:
        refund = with_shares(refund, invoice, lock_refunds(tx, REFUNDS, invoice.id))
    refund = replace(refund, status=RefundStatus(event.status), version=event.version)
    refund = replace(refund, succeeded_as=event.succeeded_as, failed_as=event.failed_as)
    # After a first try, a call begins by looking for the refund at the processor.
    tries, due_at = (1, tx.now) if refund.status is RefundStatus.PENDING else (0, None)
    REFUNDS.save(tx, replace(refund, tries=tries, due_at=due_at))


@recovery.take_back(DISPUTES, publish_disputes)
def take_back_disputes(event: DisputesEvent, known: Disputes | None, tx: Transaction) -> None:
    DISPUTES.save(tx, Disputes(event.id, event.order_id, event.open, event.lost, event.version))


@recovery.take_back(TRANSFERS, publish_transfer)
def take_back_transfer(event: TransferEvent, known: Transfer | None, tx: Transaction) -> None:
    """A refused one must stay refused: its amount is back in the store's balance."""
    status = TransferStatus(event.status)
    due_at = tx.now if status is TransferStatus.PENDING else None
    TRANSFERS.save(tx, replace(Transfer(**dict(event)), status=status, due_at=due_at))


@recovery.mend
def compare_with_the_processor(loss: Loss, database: Database, processor: Processor) -> None:
    unfinished = PAYMENTS.select.where(
        _UNFINISHED | _CAPTURED_BEYOND_ITS_INVOICE, payments.c.intent_id.is_not(None)
    )
    rows = database.run(lambda tx: tx.execute(unfinished).all())
    holds = {row.id: PAYMENTS.parse(row) for row in rows}
    after, has_more = None, loss.since is not None
    while loss.since and has_more:
        hints, has_more = processor.events(loss.since - _MARGIN, after)
        named = database.run(partial(holds_named_by, hints=hints))
        holds |= {hold.id: hold for hint, hold in named if hint.is_news_to(hold)}
        after = hints[-1].id if hints else None
    # Those of orders come first, which shows what invoices were paid with another.
    for hold in sorted(holds.values(), key=lambda hold: hold.order_id is None):
        intent = processor.read(hold.intent_id or "", Lane.BACKGROUND)
        database.run(partial(_catch_up, payment_id=hold.id, intent=intent))
    database.run(_name_the_uncharged)
    if not loss.is_in_kafka:
        database.run(_name_those_perhaps_handed_over)


@recovery.on_resume
def start_the_deadlines_again(tx: Transaction, settings: PaymentsSettings) -> None:
    """Nobody could collect an order or place one during the hold."""
    collect_by = sa.func.greatest(invoices.c.collect_by, tx.now + settings.pickup_window)
    expires_at = tx.now + settings.unused_hold_ttl
    waiting = invoices.update().where(invoices.c.due_at.is_not(None))
    tx.execute(waiting.values(collect_by=collect_by, due_at=collect_by))
    due_at = sa.case((payments.c.owed.is_(None), expires_at), else_=payments.c.due_at)
    unused = payments.update().where(payments.c.due_at.is_not(None), _UNUSED)
    tx.execute(unused.values(expires_at=expires_at, due_at=due_at))


def _catch_up(tx: Transaction, payment_id: str, intent: Intent) -> None:
    account = lock_account(tx, payment_id)
    if account.hold.is_unused and intent.statement.captured:
        account = _find_its_invoice(tx, account.hold, intent.statement.captured)
    account, news = catch_up(account, intent, tx.now)
    for refund in lock_refunds(tx, REFUNDS, account.invoice.id) if account.invoice else ():
        REFUNDS.save(tx, recognise(replace(refund, intent_id=intent.id or ""), intent.statement))
    hold = reconcile(tx, account).hold
    if news:
        tell_a_person(tx, f"order {hold.order_id}" if hold.order_id else f"payment {hold.id}", news)


def _find_its_invoice(tx: Transaction, hold: Payment, captured: int) -> Account:
    """The counter can pay an invoice with a new hold, and no message says which."""
    fitting = _PAID_WITH_NO_CHARGE.where(
        invoices.c.customer_id == hold.customer_id,
        invoices.c.amount - invoices.c.waived == captured,
    )
    if (order_id := tx.execute(fitting.order_by(invoices.c.id)).scalar()) is None:
        return Account(hold)
    BINDINGS.save(tx, Binding(order_id, hold.id))
    invoice = replace(INVOICES.lock(tx, order_id), payment_id=hold.id)
    return Account(bind_as_before(hold, order_id, hold.customer_id), invoice)


def _name_the_uncharged(tx: Transaction) -> None:
    for order_id in tx.execute(_PAID_WITH_NO_CHARGE).scalars().all():
        tell_a_person(tx, f"order {order_id}", "It is paid, but its charge was not found.")


def _name_those_perhaps_handed_over(tx: Transaction) -> None:
    """Left alone, they would be refunded as uncollected."""
    task = "If its goods have gone, hand it over at the counter again, or it will be refunded."
    is_paying = invoices.c.status == InvoiceStatus.PAYING
    waiting = sa.select(invoices.c.id).where(sa.or_(IS_CHARGED, is_paying))
    for order_id in tx.execute(waiting).scalars().all():
        tell_a_person(tx, f"order {order_id}", f"It is not recorded as handed over. {task}")
