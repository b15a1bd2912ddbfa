"""After a restore. Only a checkout is published, so an open basket stays as it was."""

from dataclasses import replace
from datetime import datetime
from typing import Annotated

from pydantic import BeforeValidator

from mallbots_baskets.domain import (
    Basket,
    BasketChange,
    CheckedOut,
    Line,
    LineRemoved,
    LineSet,
    Started,
)
from mallbots_baskets.messages import BasketEvent, CheckedOutItem
from mallbots_baskets.publishing import CHECKOUT_PUBLISHER
from mallbots_baskets.tables import BASKETS, basket_events
from mallbots_chassis.mapping import map_to
from mallbots_chassis.restore.recovery import Recovery
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.catalogue import Store
from mallbots_mall.lines import DEFAULT_TERMS, PricedLine, with_id_and_amounts

recovery = Recovery()


class PublishedCheckout(BasketEvent):
    """Also reads a checkout as release 0.1.0 published it."""

    release_on_rejection: bool = False
    items: tuple[Annotated[CheckedOutItem, BeforeValidator(with_id_and_amounts)], ...]


@recovery.take_back(CHECKOUT_PUBLISHER)
def take_back_checkout(event: PublishedCheckout, known: Basket | None, tx: Transaction) -> None:
    """Otherwise the customer would see the basket open, and could pay for it again."""
    items = [map_to(PricedLine, item, terms=item.terms or DEFAULT_TERMS) for item in event.items]
    lines = tuple(map(_line_of, items))
    basket = known or BASKETS.start(tx, Started(event.id, event.customer_id, lines, tx.now))
    changes = _changes_to(lines, basket, tx.now)
    # These change nothing, and bring the basket to the published version.
    changes += [LineSet(lines[0], tx.now)] * (event.version - 1 - basket.version - len(changes))
    stores = [map_to(Store, store) for store in event.stores]
    checkout = map_to(CheckedOut, event, items=items, stores=stores)
    BASKETS.append(tx, basket, [*changes, checkout])
    # The time of each event decides whether its customer's erasure takes its notes.
    taken_back = basket_events.update().where(
        basket_events.c.stream_id == basket.id,
        basket_events.c.version > (known.version if known else 0),
    )
    tx.execute(taken_back.values(recorded_at=tx.sent_at))


def _line_of(item: PricedLine) -> Line:
    """Its price comes with the checkout."""
    terms = item.terms
    return map_to(Line, item, substitutes=terms.substitutes, note=terms.note, price_when_added=None)


def _changes_to(lines: tuple[Line, ...], basket: Basket, now: datetime) -> list[BasketChange]:
    """The changes that leave `basket` with just these lines."""
    had = {replace(line, price_when_added=None) for line in basket.lines}
    gone = set(basket.product_ids) - {line.product_id for line in lines}
    removals = [LineRemoved(id_, now) for id_ in sorted(gone)]
    return [*removals, *(LineSet(line, now) for line in lines if line not in had)]
