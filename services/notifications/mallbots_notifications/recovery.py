"""After a restore, the lost time's notices count as sent, since a repeat would mislead.

Its webhooks are sent again, since a receiver knows a repeat by its id.
"""

from dataclasses import replace

from mallbots_chassis.restore.recovery import CannotTakeBack, Loss, Recovery, tell_a_person
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.transaction import Transaction
from mallbots_notifications.for_customers.keeping_receipts import keep_receipt
from mallbots_notifications.for_customers.threads import Status
from mallbots_notifications.for_stores.domain import Endpoint
from mallbots_notifications.for_stores.publishing import ENDPOINT_PUBLISHER
from mallbots_notifications.for_stores.queueing import skip_mails
from mallbots_notifications.for_stores.sealing import Secrets, unseal
from mallbots_notifications.messages import (
    OrderApproved,
    OrderCancelled,
    OrderReady,
    OrderRejected,
    ReceiptIssued,
    RefundSucceeded,
    WebhookEvent,
)
from mallbots_notifications.settings import NotificationsSettings
from mallbots_notifications.tables import ENDPOINTS, THREADS, live_endpoints, lock_threads

recovery = Recovery()

_SKIPPED = "It was probably sent before the database was restored."


@recovery.take_back(ENDPOINT_PUBLISHER)
def take_back_endpoint(event: WebhookEvent, known: Endpoint | None, tx: Transaction) -> None:
    """Before the lost time's events are handled again, which queues its deliveries."""
    secrets: Secrets | None = Secrets(url="", secret="", old_secret=None)
    if event.sealed:
        secrets = unseal(tx, event.id, event.sealed)
    if secrets is None:
        lacking = "the backup lacks the key to its secret"
        if known and not known.removed:
            # Its old secret may have been changed because it had leaked.
            raise CannotTakeBack(f"{lacking}, so give it a new secret", task="webhooks")
        raise CannotTakeBack(f"{lacking}, so register it again")
    endpoint = Endpoint(**event.model_dump(exclude={"sealed"}), **secrets.model_dump())
    is_removed = event.sealed is None or (known is not None and known.removed)
    paused = replace(endpoint, paused_until=known.paused_until if known else None)
    ENDPOINTS.save(tx, endpoint.remove() if is_removed else paused.wake(tx.now))


@recovery.mend
def ask_about_the_endpoints(loss: Loss, database: Database) -> None:
    """One that was removed, or whose secret had leaked, must not be sent anything unnoticed."""

    def ask(tx: Transaction) -> None:
        tell_a_person(tx, "webhooks", "Register again any that was registered in the lost time.")
        detail = "It is as the backup had it. If it was removed or given a new secret, do so again."
        for endpoint in live_endpoints(tx):
            tell_a_person(tx, f"webhook {endpoint.id}", detail, task="webhooks")

    if not loss.is_in_kafka:
        database.run(ask)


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
    if isinstance(event, OrderApproved):
        skip_mails(tx, event, _SKIPPED)
    _tell_of_the_skipped(tx)


@recovery.recall
def recall_receipt(event: ReceiptIssued, tx: Transaction) -> None:
    thread = keep_receipt(tx, event)
    if thread and (notice := thread.notice_with_receipt(event.id)):
        THREADS.save(tx, thread.end(notice.id, Status.SKIPPED, _SKIPPED, tx.now))
        _tell_of_the_skipped(tx)


def _tell_of_the_skipped(tx: Transaction) -> None:
    detail = "Those of the lost time count as sent. If mail was failing, tell customers and stores."
    tell_a_person(tx, "notifications", detail)
