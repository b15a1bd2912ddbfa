"""A customer's current basket: the newest of theirs that is open."""

import sqlalchemy as sa

from mallbots_baskets.domain import Basket, Status
from mallbots_baskets.tables import BASKETS, CUSTOMER, IS_FIRST, basket_events, basket_streams
from mallbots_chassis.storage.transaction import Transaction

# A basket has a timer for just as long as it is open.
_NEWEST_OPEN = (
    sa.select(basket_events.c.stream_id)
    .join(basket_streams, basket_streams.c.id == basket_events.c.stream_id)
    .where(IS_FIRST, sa.bindparam("customer") == CUSTOMER, basket_streams.c.due_at.is_not(None))
    # An id's time comes from the clock of the replica that made it, so it only breaks a tie.
    .order_by(basket_events.c.recorded_at.desc(), basket_events.c.stream_id.desc())
    .limit(1)
)


def read_current(tx: Transaction, customer_id: str) -> Basket | None:
    id_ = tx.execute(_NEWEST_OPEN, {"customer": customer_id}).scalar()
    return BASKETS.read(tx, id_) if id_ else None


def lock_current(tx: Transaction, customer_id: str) -> Basket | None:
    """The current basket, locked. If there is none, only this transaction can start one."""
    # With no basket there is no row to lock, and two requests at once would each start one.
    tx.take_turns(customer_id)
    while id_ := tx.execute(_NEWEST_OPEN, {"customer": customer_id}).scalar():
        # It may have been checked out while we waited for its lock.
        if (basket := BASKETS.lock(tx, id_)).status is Status.OPEN:
            return basket
    return None
