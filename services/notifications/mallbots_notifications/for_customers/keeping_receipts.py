"""Storing a receipt, together with the notice that will carry it."""

from mallbots_chassis.mapping import map_to
from mallbots_chassis.storage.transaction import Transaction
from mallbots_notifications.for_customers.receipts import Receipt
from mallbots_notifications.for_customers.threads import Channel, Thread
from mallbots_notifications.messages import ReceiptIssued
from mallbots_notifications.tables import RECEIPTS, THREADS, lock_threads


def keep_receipt(tx: Transaction, event: ReceiptIssued) -> Thread | None:
    """Returns the thread that has gained it, or None if it is a repeat or gets no email."""
    if event.is_old:
        return None
    receipt = map_to(Receipt, event)
    [before] = lock_threads(tx, event.order_id, event.customer_id, [Channel.EMAIL])
    thread = before.add_receipt(receipt, event.occasion(), tx.now)
    if thread == before:
        return None
    RECEIPTS.save(tx, receipt)
    return THREADS.save(tx, thread)
