"""After a restore. Holds come back from the processor, and the rest from Kafka. No money moves."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import sqlalchemy as sa

from mallbots_chassis.mapping import map_to
from mallbots_chassis.messaging.replying import reply
from mallbots_chassis.restore.recovery import FirstHandling, Loss, Recovery, tell_a_person
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.marks import MARGIN
from mallbots_payments.calls.transfers import outcome_of
from mallbots_payments.domain import binding
from mallbots_payments.domain.balance import Balance, BalanceTransaction
from mallbots_payments.domain.billing import Billing
from mallbots_payments.domain.binding import Binding
from mallbots_payments.domain.connected_account import ConnectedAccount
from mallbots_payments.domain.disputes import Disputes
from mallbots_payments.domain.invoice import HandOver, Invoice
from mallbots_payments.domain.invoice import Status as InvoiceStatus
from mallbots_payments.domain.payment import UNUSED, Intent, Payment, Status
from mallbots_payments.domain.refund import AT_THE_PROCESSOR, Refund
from mallbots_payments.domain.refunding import new_refund
from mallbots_payments.domain.restoring import (
    NOT_RECORDED,
    RefundTerms,
    bind_as_before,
    catch_up,
    lines_left,
    link_if_made_by_hand,
    refund_as_before,
)
from mallbots_payments.domain.statement import RefundStatus
from mallbots_payments.domain.transfer import Status as TransferStatus
from mallbots_payments.domain.transfer import Transfer, TransferFailed
from mallbots_payments.lost_holds import adopt_lost_holds
from mallbots_payments.messages import (
    BalanceEvent,
    BalanceTransactionEvent,
    ConfirmPayment,
    ConnectedAccountEvent,
    DisputesEvent,
    HandBackPayment,
    InvoiceEvent,
    OrderReady,
    RefundEvent,
    ReleasePayment,
    TransferEvent,
)
from mallbots_payments.old_shares import share_old_refunds
from mallbots_payments.processor.client import Processor
from mallbots_payments.processor.priority_lanes import Lane
from mallbots_payments.publishing import (
    ACCOUNT_PUBLISHER,
    BALANCE_PUBLISHER,
    DISPUTES_PUBLISHER,
    INVOICE_PUBLISHER,
    REFUND_PUBLISHER,
    TRANSACTION_PUBLISHER,
    TRANSFER_PUBLISHER,
)
from mallbots_payments.reconciling import holds_with_news, lock_billing, reconcile
from mallbots_payments.settings import PaymentsSettings
from mallbots_payments.tables import (
    ACCOUNTS,
    BALANCE_TRANSACTIONS,
    BALANCES,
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
    save_binding,
    transfers,
)

recovery = Recovery()

_UNUSED = payments.c.status.in_(UNUSED)
_UNFINISHED = _UNUSED | (payments.c.status == Status.CONFIRMED) | payments.c.owed.is_not(None)
# The backup had its goods at the counter. Since then the order was cancelled or amended, and the
# refund that this called for may never have reached the processor.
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


recovery.mend(adopt_lost_holds)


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
def recall_release(command: ReleasePayment | HandBackPayment, tx: Transaction) -> None:
    """In order with the confirmations, since the next order may have taken the same hold."""
    known = BINDINGS.lock_if_any(tx, command.order_id)
    bound = lock_hold(tx, known.payment_id if known else None)
    if isinstance(command, ReleasePayment):
        save_binding(tx, binding.release(known, command.order_id, bound, tx.now))
    else:
        save_binding(tx, binding.hand_back(known, command.order_id, bound))


@recovery.recall
def recall_invoice(order: OrderReady, tx: Transaction, settings: PaymentsSettings) -> None:
    """An invoice's own events lack its lines."""
    known = BINDINGS.lock_if_any(tx, order.id)
    if known and INVOICES.lock_if_any(tx, order.id) is None:
        INVOICES.save(tx, order.invoice(known.payment_id, tx.now, settings.pickup_window))


@recovery.take_back(INVOICE_PUBLISHER)
def take_back_invoice(event: InvoiceEvent, known: Invoice | None, tx: Transaction) -> None:
    collect_by = event.collect_by or (known.collect_by if known else tx.now)
    is_waiting = event.status in (InvoiceStatus.OPEN, InvoiceStatus.CHARGED)
    clerk = event.handed_over_by
    # Release 0.2.0 took the payment and the hand-over as one moment.
    paid_at = event.paid_at if event.status == InvoiceStatus.PAID else None
    invoice = map_to(
        Invoice,
        event,
        payment_id=_bind_its_hold(tx, event),
        collect_by=collect_by,
        due_at=collect_by if is_waiting else None,
        hand_over=HandOver(clerk, event.age_checked) if clerk else None,
        handed_over_at=event.handed_over_at or paid_at,
        lines=lines_left(known, event.taken_off) if known else (),
        refunded=known.refunded if known else 0,
        collected_by=known.collected_by if known else None,
    )
    INVOICES.save(tx, invoice)


@recovery.take_back(REFUND_PUBLISHER)
def take_back_refund(event: RefundEvent, known: Refund | None, tx: Transaction) -> None:
    invoice = INVOICES.lock(tx, event.order_id)
    hold = lock_hold(tx, invoice.payment_id)
    known = known or new_refund(event.id, invoice, hold, 0, NOT_RECORDED, event.created_at)
    # What an earlier release's event lacks stays as it is here.
    published = {name: value for name, value in event if value is not None and name != "restocked"}
    refund = map_to(Refund, known, **published)
    is_owed = refund.status is RefundStatus.PENDING and refund.made_by != AT_THE_PROCESSOR
    # After a first try, a call begins by looking for the refund at the processor.
    REFUNDS.save(tx, replace(refund, tries=int(is_owed), due_at=tx.now if is_owed else None))


@recovery.mend
def share_the_refunds_of_old_events(database: Database) -> None:
    database.run(share_old_refunds)


@recovery.take_back(DISPUTES_PUBLISHER)
def take_back_disputes(event: DisputesEvent, known: Disputes | None, tx: Transaction) -> None:
    DISPUTES.save(tx, map_to(Disputes, event))


@recovery.take_back(TRANSFER_PUBLISHER)
def take_back_transfer(event: TransferEvent, known: Transfer | None, tx: Transaction) -> None:
    """A refused one must stay refused: its amount is back in the store's balance."""
    status = TransferStatus(event.status)
    due_at = tx.now if status is TransferStatus.PENDING else None
    TRANSFERS.save(tx, replace(Transfer(**dict(event)), status=status, due_at=due_at))


@recovery.take_back(ACCOUNT_PUBLISHER)
def take_back_account(
    event: ConnectedAccountEvent, known: ConnectedAccount | None, tx: Transaction
) -> None:
    ACCOUNTS.save(tx, ConnectedAccount(**dict(event), due_at=None if event.can_be_paid else tx.now))


@recovery.take_back(TRANSACTION_PUBLISHER)
def take_back_transaction(
    event: BalanceTransactionEvent, known: BalanceTransaction | None, tx: Transaction
) -> None:
    BALANCE_TRANSACTIONS.save(tx, map_to(BalanceTransaction, event))


@recovery.take_back(BALANCE_PUBLISHER)
def take_back_balance(event: BalanceEvent, known: Balance | None, tx: Transaction) -> None:
    BALANCES.save(tx, map_to(Balance, event))


@recovery.mend
def give_up_overtaken_transfers(loss: Loss, database: Database, processor: Processor) -> None:
    """One that was pending may have been refused, and its money sent with a later payout."""

    def give_up(tx: Transaction, id_: str) -> None:
        failed = TransferFailed("A restore has lost its outcome, and a later payout was made.")
        transfer = TRANSFER_PUBLISHER.save(tx, TRANSFERS.lock(tx, id_).observe(failed))
        if transfer.reply_to:
            reply(tx, transfer.reply_to, outcome_of(transfer))

    pending = TRANSFERS.select.where(transfers.c.status == TransferStatus.PENDING)
    if loss.is_in_kafka or not (waiting := database.run(lambda tx: tx.execute(pending).all())):
        return
    made = processor.connect.transfers_since(loss.since and loss.since - MARGIN)
    known = database.run(lambda tx: TRANSFERS.read_all(tx, [each.payout_id for each in made]))
    paid_since = {each.store_id for each in made if each.payout_id not in known}
    for row in waiting:
        if processor.connect.transfer_for(row.id):
            continue
        if row.store_id in paid_since:
            database.run(partial(give_up, id_=row.id))
        elif row.waits_for:
            detail = "It waits. If it was cancelled and paid from the bank, cancel it again."
            database.run(partial(tell_a_person, subject=f"payout {row.id}", detail=detail))


@recovery.mend
def compare_with_the_processor(loss: Loss, database: Database, processor: Processor) -> None:
    unfinished = PAYMENTS.select.where(
        _UNFINISHED | _CAPTURED_BEYOND_ITS_INVOICE, payments.c.intent_id.is_not(None)
    )
    rows = database.run(lambda tx: tx.execute(unfinished).all())
    holds = {row.id: PAYMENTS.parse(row) for row in rows}
    after, has_more = None, loss.since is not None
    while loss.since and has_more:
        events, has_more = processor.events(loss.since - MARGIN, after)
        holds |= database.run(partial(holds_with_news, events=events))
        after = events[-1].id if events else None
    # Those of orders come first, which shows what invoices were paid with another.
    for hold in sorted(holds.values(), key=lambda hold: hold.order_id is None):
        intent = processor.read(hold.intent_id or "", Lane.BACKGROUND)
        has_refunds = any(each.refund_id for each in intent.statement.refunds)
        terms = processor.terms_of_refunds(hold.intent_id or "") if has_refunds else {}
        database.run(partial(_catch_up, payment_id=hold.id, intent=intent, terms=terms))
    database.run(_name_the_uncharged)
    if not loss.is_in_kafka:
        database.run(_name_those_perhaps_handed_over)


@recovery.on_resume
def start_the_deadlines_again(tx: Transaction, settings: PaymentsSettings) -> None:
    """Nobody could collect an order or place one while the service was read-only."""
    collect_by = sa.func.greatest(invoices.c.collect_by, tx.now + settings.pickup_window)
    expires_at = tx.now + settings.unused_hold_ttl
    waiting = invoices.update().where(invoices.c.due_at.is_not(None))
    tx.execute(waiting.values(collect_by=collect_by, due_at=collect_by))
    due_at = sa.case((payments.c.owed.is_(None), expires_at), else_=payments.c.due_at)
    unused = payments.update().where(payments.c.due_at.is_not(None), _UNUSED)
    tx.execute(unused.values(expires_at=expires_at, due_at=due_at))


def _bind_its_hold(tx: Transaction, invoice: InvoiceEvent) -> str | None:
    """Returns the hold's id. If another card has replaced the first, the first is given back."""
    bound = BINDINGS.lock_if_any(tx, invoice.id) or Binding(invoice.id)
    if invoice.payment_id not in (None, bound.payment_id):
        if (old := lock_hold(tx, bound.payment_id)) and old.order_id == invoice.id:
            PAYMENTS.save(tx, old.give_back(tx.now))
        if new := lock_hold(tx, invoice.payment_id):
            PAYMENTS.save(tx, bind_as_before(new, invoice.id, invoice.customer_id))
        bound = replace(bound, payment_id=invoice.payment_id)
    return BINDINGS.save(tx, bound).payment_id


def _catch_up(
    tx: Transaction, payment_id: str, intent: Intent, terms: Mapping[str, RefundTerms]
) -> None:
    billing = lock_billing(tx, payment_id)
    if billing.hold.is_unused and intent.statement.captured:
        billing = _find_its_invoice(tx, billing.hold, intent.statement.captured)
    billing, news = catch_up(billing, intent, tx.now)
    for refund in lock_refunds(tx, REFUNDS, billing.invoice.id) if billing.invoice else ():
        REFUNDS.save(
            tx, link_if_made_by_hand(replace(refund, intent_id=intent.id or ""), intent.statement)
        )
    _take_back_refunds(tx, billing, terms)
    hold = reconcile(tx, billing).hold
    if news:
        tell_a_person(tx, f"order {hold.order_id}" if hold.order_id else f"payment {hold.id}", news)


def _take_back_refunds(tx: Transaction, billing: Billing, terms: Mapping[str, RefundTerms]) -> None:
    """Those that Kafka lacks. Otherwise they would count as made by hand, and be shared."""
    if not terms or (invoice := billing.paid_invoice) is None:
        return
    known = list(lock_refunds(tx, REFUNDS, invoice.id))
    for seen in sorted(billing.hold.money.refunds, key=lambda seen: seen.refund_id or ""):
        is_known = any(each.matches(seen) or each.id == seen.refund_id for each in known)
        if is_known or seen.id not in terms or seen.status is RefundStatus.FAILED:
            continue
        if refund := refund_as_before(seen, terms[seen.id], billing, known):
            known.append(REFUND_PUBLISHER.save(tx, refund))


def _find_its_invoice(tx: Transaction, hold: Payment, captured: int) -> Billing:
    """The counter can pay with a new hold, which the events of release 0.2.0 do not name."""
    fitting = _PAID_WITH_NO_CHARGE.where(
        invoices.c.customer_id == hold.customer_id,
        invoices.c.amount - invoices.c.waived == captured,
    )
    if (order_id := tx.execute(fitting.order_by(invoices.c.id)).scalar()) is None:
        return Billing(hold)
    BINDINGS.save(tx, Binding(order_id, hold.id))
    invoice = replace(INVOICES.lock(tx, order_id), payment_id=hold.id)
    return Billing(bind_as_before(hold, order_id, hold.customer_id), invoice)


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
