"""What notifications forgets, and when."""

from collections.abc import Sequence

import sqlalchemy as sa

from mallbots_chassis.storage.pruning import CUTOFF, Expiry
from mallbots_chassis.storage.transaction import Transaction
from mallbots_notifications.for_stores.domain import KEPT_FOR
from mallbots_notifications.settings import NotificationsSettings
from mallbots_notifications.tables import (
    IS_SETTLED,
    LAST_NOTED,
    THREADS,
    deliveries,
    receipts,
    store_mails,
    threads,
)


def expiries(settings: NotificationsSettings) -> list[Expiry]:
    has_ended = store_mails.c.due_at.is_(None)
    is_old = sa.and_(
        IS_SETTLED,
        sa.func.to_char(CUTOFF, "YYYY-MM-DD") > LAST_NOTED,
        # A failed one waits for an operator.
        ~threads.c.notices.contains([{"status": "failed"}]),
    )
    return [
        Expiry(deliveries, deliveries.c.pending_since < CUTOFF, KEPT_FOR),
        Expiry(store_mails, has_ended & (store_mails.c.created_at < CUTOFF), KEPT_FOR),
        Expiry(threads, is_old, settings.notice_retention, instead=_drop_notices),
    ]


def _drop_notices(tx: Transaction, ids: Sequence[str]) -> None:
    receipt_ids = []
    for thread in THREADS.lock_all(tx, ids).values():
        receipt_ids += [id_ for notice in thread.notices for id_ in notice.receipt_ids]
        THREADS.save(tx, thread.prune())
    tx.execute(receipts.delete().where(receipts.c.id.in_(receipt_ids)))
