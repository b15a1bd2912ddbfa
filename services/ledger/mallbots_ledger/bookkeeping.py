"""Writing to the books. Each entry moves its stores' totals in the same transaction."""

from dataclasses import replace
from datetime import date, timedelta

from mallbots_chassis.ids import new_id
from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ledger.domain.accounts import EntryKind, Postings, Store
from mallbots_ledger.domain.balance_transaction import BalanceTransaction
from mallbots_ledger.domain.calendar import THE_CALENDAR, Calendar, day_for, start_of
from mallbots_ledger.domain.payout import Payout, Status
from mallbots_ledger.domain.receipt import documents_of, id_of_the_corrected, issue
from mallbots_ledger.domain.sale import Order, Sale, Step, steps
from mallbots_ledger.publishing import PAYOUT_PUBLISHER, RECEIPT_PUBLISHER
from mallbots_ledger.settings import LedgerSettings
from mallbots_ledger.tables import CALENDARS, PAYOUTS, POSTINGS, RECEIPTS, SALES, STORES, sales

_WAIT_FOR_AN_EARLIER_REFUND = timedelta(hours=1)


def save_sale(
    tx: Transaction, sale: Sale, settings: LedgerSettings, *, in_turn: bool = True
) -> None:
    """Book all that can be booked of it by now, and save it."""
    if (order := sale.order) and sale.payment:
        stores = STORES.lock_all(tx, sale.store_ids)
        seen = {id_: order.store_versions.get(id_, 0) for id_ in sale.store_ids}
        if not all(id_ in stores and stores[id_].version >= max(1, seen[id_]) for id_ in seen):
            raise Unavailable("A store's latest event has yet to come from stores.")
        rates = {id_: store.rate_for(order.placed_at, seen[id_]) for id_, store in stores.items()}
        opening = lock_calendar(tx).opening_date if sale.predates_books else None
        opens_at = start_of(opening, settings.time_zone) if opening else None
        for step in steps(sale, rates, opens_at, in_turn=in_turn):
            _book(tx, step, order, settings)
            sale = step.after
    due_at = sale.due_at or tx.now + _WAIT_FOR_AN_EARLIER_REFUND
    SALES.save(tx, replace(sale, due_at=due_at if sale.booked and sale.next_refund else None))


def save_payout(tx: Transaction, payout: Payout, settings: LedgerSettings) -> Payout:
    if payout != PAYOUTS.before(tx, payout.id):
        post_payout(tx, payout, settings)
    return PAYOUT_PUBLISHER.save(tx, payout)


def post_payout(tx: Transaction, payout: Payout, settings: LedgerSettings) -> None:
    today = tx.now.astimezone(settings.time_zone).date()
    kind, postings = payout.entry
    _post(tx, kind, postings, today, payout.currency, payout_id=payout.id)


def post_forgotten_payout(tx: Transaction, payout: Payout, settings: LedgerSettings) -> None:
    """All of its entries so far, or its store would be paid the same money twice."""
    post_payout(tx, replace(payout, status=Status.PENDING), settings)
    if payout.status is not Status.PENDING:
        post_payout(tx, payout, settings)


def post_balance_transaction(
    tx: Transaction, moved: BalanceTransaction, settings: LedgerSettings
) -> None:
    """It names no order, so that an order's postings add up to what its customer has paid."""
    kind, postings = moved.entry
    day = day_for(moved.created_at, tx.now, settings.time_zone)
    payout_id = moved.payout_id if kind is EntryKind.PAYOUT_REVERSED else None
    _post(tx, kind, postings, day, settings.currency, payout_id=payout_id, transaction_id=moved.id)


def lock_calendar(tx: Transaction) -> Calendar:
    return CALENDARS.lock_if_any(tx, THE_CALENDAR) or CALENDARS.save(tx, Calendar())


def open_the_books(tx: Transaction) -> None:
    """Wake the sales that predate the books, whose money is withheld until the opening date."""
    tx.execute(sales.update().where(sales.c.predates_books).values(due_at=tx.now))


def lock_store(tx: Transaction, store_id: str) -> Store:
    """After a restore, a store's receipts and payouts may come back before the store does."""
    return STORES.lock_if_any(tx, store_id) or Store(store_id)


def _book(tx: Transaction, step: Step, order: Order, settings: LedgerSettings) -> None:
    at, zone = step.at or tx.now, settings.time_zone
    # What happened before there were books is entered on its own day.
    is_history = step.after.predates_books and not (step.refund and step.refund.succeeded_as)
    day = day_for(at, at if is_history else tx.now, zone)
    for kind, postings in step.entries.items():
        _post(tx, kind, postings, day, order.currency, order_id=step.after.id)
    ids = documents_of(step)
    # A recovery has taken back those that were issued before a restore, with their numbers.
    issued = RECEIPTS.lock_all(tx, ids.values())
    for store_id, id_ in ids.items():
        if id_ not in issued:
            store = STORES.lock(tx, store_id)
            earlier = id_of_the_corrected(step, store_id)
            corrected = RECEIPTS.lock_if_any(tx, earlier) if earlier else None
            receipt = RECEIPT_PUBLISHER.save(tx, issue(id_, step, order, store, at, corrected))
            STORES.save(tx, replace(store, last_number=receipt.number))


def _post(
    tx: Transaction,
    kind: EntryKind,
    postings: Postings,
    day: date,
    currency: str,
    *,
    order_id: str | None = None,
    payout_id: str | None = None,
    transaction_id: str | None = None,
) -> None:
    entry = {"entry_id": new_id(), "kind": kind, "day": day, "made_at": tx.now}
    about = {"order_id": order_id, "payout_id": payout_id, "transaction_id": transaction_id}
    for account, amount in postings.items():
        whose = {"account": str(account), "name": account.name, "store_id": account.store_id}
        POSTINGS.add(tx, amount=amount, currency=currency, **whose, **entry, **about)
    for store_id in sorted({account.store_id for account in postings if account.store_id}):
        STORES.save(tx, lock_store(tx, store_id).post(postings))
