"""After a restore. Only a checkout is published, so an open basket stays as it was."""

from mallbots_baskets.domain import (
    Basket,
    BasketChange,
    CheckedOut,
    Line,
    LineRemoved,
    LineSet,
    Seller,
    Started,
)
from mallbots_baskets.messages import BasketEvent
from mallbots_baskets.publishing import basket_event
from mallbots_baskets.tables import BASKETS, basket_events
from mallbots_chassis.messaging.times import sent_at
from mallbots_chassis.restore.recovery import Recovery
from mallbots_chassis.storage.transaction import Transaction

recovery = Recovery()


def publish_checkout(tx: Transaction, basket: Basket) -> None:
    if basket.checkout:
        tx.publish(basket_event(basket, basket.checkout), BASKETS.name_of(basket.checkout))


@recovery.take_back(BASKETS, publish_checkout)
def take_back_checkout(event: BasketEvent, known: Basket | None, tx: Transaction) -> None:
    """Otherwise the customer would see the basket open, and could pay for it again."""
    lines = {i.product_id: Line(i.product_id, i.name, i.quantity) for i in event.items}
    basket = known or BASKETS.start(
        tx, Started(event.id, event.customer_id, (*lines.values(),), tx.now)
    )
    had = {line.product_id: line.quantity for line in basket.lines}
    changes: list[BasketChange] = [LineRemoved(id_, tx.now) for id_ in had.keys() - lines.keys()]
    changes += [
        LineSet(line, tx.now) for id_, line in lines.items() if had.get(id_) != line.quantity
    ]
    # These change nothing, and bring it to the published version.
    lacking = event.version - 1 - basket.version - len(changes)
    changes += [LineSet(next(iter(lines.values())), tx.now)] * lacking
    checkout = CheckedOut(
        payment_id=event.payment_id,
        items=tuple(item.item() for item in event.items),
        stores=tuple(Seller(**store.model_dump()) for store in event.stores),
        currency=event.currency,
        release_on_rejection=event.release_on_rejection,
        slot_id=event.slot_id,
        product_versions=event.product_versions,
    )
    basket = BASKETS.append(tx, basket, [*changes, checkout])
    # Its true time decides whether its customer's erasure takes its notes.
    its_checkout = basket_events.c.stream_id == basket.id, basket_events.c.version == basket.version
    tx.execute(basket_events.update().where(*its_checkout).values(recorded_at=sent_at(tx)))
