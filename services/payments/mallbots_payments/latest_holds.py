"""What the newest holds show about the mall's account at the processor."""

from datetime import timedelta
from itertools import takewhile

from mallbots_chassis.storage.transaction import Transaction
from mallbots_payments.domain.payment import Payment, Status
from mallbots_payments.tables import PAYMENTS, payments

_MOST, _NEWS_FOR = 100, timedelta(days=1)


def latest_refusals(tx: Transaction) -> list[Payment]:
    """Newest first: the holds that it has refused to try, since the last that reached a bank.

    One customer can cause these with a made-up card. If they are several customers', the fault is
    the mall's, such as a publishable key of another account.
    """
    return list(takewhile(lambda hold: hold.is_refused, _latest(tx)))


def shortest_life(tx: Transaction) -> timedelta | None:
    lives = (x.capture_before - x.created_at for x in _latest(tx) if x.capture_before)
    return min(lives, default=None)


def _latest(tx: Transaction) -> list[Payment]:
    newest = PAYMENTS.select.order_by(payments.c.id.desc()).limit(_MOST)
    holds = map(PAYMENTS.parse, tx.execute(newest))
    return [
        hold
        for hold in holds
        if (hold.intent_id or hold.status is Status.DECLINED)
        and hold.status is not Status.PROCESSING
        and hold.created_at > tx.now - _NEWS_FOR
    ]
