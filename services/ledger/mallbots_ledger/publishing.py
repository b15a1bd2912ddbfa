"""Writing to the books. Each entry moves its stores' totals in the same transaction."""

from dataclasses import replace
from datetime import date, timedelta

from mallbots_chassis.ids import new_id
from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ledger.domain.accounts import Postings, Store
from mallbots_ledger.domain.calendar import THE_CALENDAR, Calendar, day_for, start_of
from mallbots_ledger.domain.payout import Payout
from mallbots_ledger.domain.receipt import Receipt, id_of_the_corrected, issue, issuers
from mallbots_ledger.domain.sale import Kind, Order, Sale, Step, steps
from mallbots_ledger.messages import CalendarEvent, PayoutEvent, ReceiptEvent
from mallbots_ledger.settings import LedgerSettings
from mallbots_ledger.tables import CALENDARS, PAYOUTS, POSTINGS, RECEIPTS, SALES, STORES

# How long a refund waits for the event of an earlier one.
_PATIENCE = timedelta(hours=1)


def save_sale(
    tx: Transaction, sale: Sale, settings: LedgerSettings, *, in_turn: bool = True
) -> None:
    """With all that can be booked of it by now."""
    if (order := sale.order) and sale.payment:
        stores = STORES.lock_all(tx, sale.store_ids)
        seen = {id_: order.store_versions.get(id_, 0) for id_ in sale.store_ids}
        if not all(id_ in stores and stores[id_].version >= max(1, seen[id_]) for id_ in seen):
            raise Unavailable("A store's latest event has yet to come from stores.")
        rates = {id_: store.rate_for(order.placed_at, seen[id_]) for id_, store in stores.items()}
        opening = lock_calendar(tx).opening_date if sale.is_old else None
        opens_at = start_of(opening, settings.time_zone) if opening else None
        for step in steps(sale, rates, opens_at, in_turn=in_turn):
            _book(tx, step, order, settings)
            sale = step.after
    waits = sale.booked and sale.next_refund
    SALES.save(tx, replace(sale, due_at=sale.due_at or tx.now + _PATIENCE if waits else None))


def save_payout(tx: Transaction, payout: Payout, settings: LedgerSettings) -> Payout:
    if payout != PAYOUTS.before(tx, payout.id):
        post_payout(tx, payout, settings)
        publish_payout(tx, payout)
    return PAYOUTS.save(tx, payout)


def post_payout(tx: Transaction, payout: Payout, settings: LedgerSettings) -> None:
    today = tx.now.astimezone(settings.time_zone).date()
    _post(tx, *payout.entry, today, payout.currency, payout_id=payout.id)


def lock_calendar(tx: Transaction) -> Calendar:
    return CALENDARS.lock_if_any(tx, THE_CALENDAR) or CALENDARS.save(tx, Calendar())


def lock_store(tx: Transaction, store_id: str) -> Store:
    """After a restore, a store's receipts and payouts may come back before the store does."""
    return STORES.lock_if_any(tx, store_id) or Store(store_id)


def publish_receipt(tx: Transaction, receipt: Receipt) -> None:
    tx.publish(ReceiptEvent.model_validate(receipt), "issued")


def publish_payout(tx: Transaction, payout: Payout) -> None:
    tx.publish(PayoutEvent.model_validate(payout), payout.status)


def publish_calendar(tx: Transaction, calendar: Calendar) -> None:
    tx.publish(CalendarEvent.model_validate(calendar), "set")


def _book(tx: Transaction, step: Step, order: Order, settings: LedgerSettings) -> None:
    at, zone = step.at or tx.now, settings.time_zone
    # What happened before there were books is entered on its own day.
    is_history = step.after.is_old and not (step.refund and step.refund.succeeded_as)
    day = day_for(at, at if is_history else tx.now, zone)
    for kind, postings in step.entries.items():
        _post(tx, kind, postings, day, order.currency, order_id=step.after.id)
    ids = issuers(step)
    # A recovery has taken back those that were issued before a restore, with their numbers.
    issued = RECEIPTS.lock_all(tx, ids.values())
    for store_id, id_ in ids.items():
        if id_ not in issued:
            store = STORES.lock(tx, store_id)
            earlier = id_of_the_corrected(step, store_id)
            corrected = RECEIPTS.lock_if_any(tx, earlier) if earlier else None
            receipt = RECEIPTS.save(tx, issue(id_, step, order, store, at, corrected))
            STORES.save(tx, replace(store, last_number=receipt.number))
            publish_receipt(tx, receipt)


def _post(
    tx: Transaction,
    kind: Kind,
    postings: Postings,
    day: date,
    currency: str,
    *,
    order_id: str | None = None,
    payout_id: str | None = None,
) -> None:
    entry = {"entry_id": new_id(), "kind": kind, "day": day, "made_at": tx.now}
    about = {"currency": currency, "order_id": order_id, "payout_id": payout_id}
    for account, amount in postings.items():
        whose = {"account": str(account), "name": account.name, "store_id": account.store_id}
        POSTINGS.add(tx, amount=amount, **whose, **entry, **about)
    for store_id in sorted({account.store_id for account in postings if account.store_id}):
        STORES.save(tx, lock_store(tx, store_id).post(postings))
