"""After a restore, the lost time's notices count as sent, since a repeat would mislead."""

from mallbots_chassis.restore.recovery import Recovery, tell_a_person
from mallbots_chassis.storage.transaction import Transaction
from mallbots_notifications.for_customers.threads import Status
from mallbots_notifications.messages import (
    OrderApproved,
    OrderCancelled,
    OrderReady,
    OrderRejected,
    RefundSucceeded,
)
from mallbots_notifications.settings import NotificationsSettings
from mallbots_notifications.tables import THREADS, lock_threads

recovery = Recovery()

_SKIPPED = "It was probably sent before the database was restored."


@recovery.recall
def recall_news(
    event: OrderApproved | OrderReady | OrderRejected | OrderCancelled | RefundSucceeded,
    tx: Transaction,
    settings: NotificationsSettings,
) -> None:
    order_id = event.order_id if isinstance(event, RefundSucceeded) else event.id
    for before in lock_threads(tx, order_id, event.customer_id, settings.channels):
        if isinstance(event, RefundSucceeded):
            thread = before.add_refund(event.id, event.amount, event.created_at, tx.now)
        else:
            thread = before.add_order_news(event.order(), event.created_at, tx.now)
        for new in thread.notices[len(before.notices) :]:
            thread = thread.end(new.id, Status.SKIPPED, _SKIPPED, tx.now)
        THREADS.save(tx, thread)
    detail = "Those of the lost time count as sent. If mail was failing then, tell the customers."
    tell_a_person(tx, "notifications", detail)
