"""Taking back the shopping lists after a restore, from their commands and their events."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from typing import Annotated

from pydantic import BeforeValidator

from mallbots_chassis.mapping import map_to
from mallbots_chassis.messages import Event
from mallbots_chassis.messaging import redaction
from mallbots_chassis.restore.recovery import FirstHandling
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.messages import (
    CreateShoppingList,
    ListedSubstitute,
    ShoppingListEvent,
    WantedItem,
)
from mallbots_depot.picking.domain import ShoppingList, Status, StoreToVisit
from mallbots_depot.picking.lines import Line, Offer
from mallbots_depot.picking.saving import move_goods
from mallbots_depot.stock.figures import ShortMark
from mallbots_depot.tables import LISTS
from mallbots_mall.lines import with_id_and_amounts


class PublishedItem(WantedItem):
    picked: int | None
    substitute: ListedSubstitute | None = None
    taken_off: int = 0
    returned: int = 0

    def lines(self, now: datetime) -> Iterator[Line]:
        """The ordered line, and its substitute if it has one."""
        own = replace(self.line(), taken_off=self.taken_off, returned=self.returned)
        yield own
        if other := self.substitute:
            offer = map_to(Offer, other, store_id=own.store_id, unit=own.terms.unit)
            line = own.stood_in_for_by(offer, now)
            yield replace(line, taken_off=other.taken_off, returned=other.returned)


class PublishedList(Event):
    """A list as any release has published it."""

    type = ShoppingListEvent.type

    status: Status
    bot_id: str | None
    items: list[Annotated[PublishedItem, BeforeValidator(with_id_and_amounts)]]
    version: int
    shelf: str | None = None
    chilled: bool = False


def recall_reservation(command: CreateShoppingList, first: FirstHandling, tx: Transaction) -> None:
    """An order that was promised its goods gets them, whatever the restored count says."""
    if LISTS.lock_if_any(tx, command.order_id):
        return
    command = redaction.without_redacted(tx, command, key=command.order_id, field="note")
    if first.refusal:
        shopping = ShoppingList(command.order_id, Status.CANCELLED, first.at, refusal=first.refusal)
    else:
        lines, stores = command.lines(), command.stores
        shopping = ShoppingList(command.order_id, Status.PENDING, first.at, lines, stores)
    _save(tx, replace(shopping, slot_id=command.slot_id), first.at)


def take_back_list(event: PublishedList, known: ShoppingList | None, tx: Transaction) -> None:
    ended_at = tx.sent_at
    lines = [line for item in event.items for line in item.lines(ended_at)]
    if known is None:
        # Its command has left Kafka, and only that had the stores' names.
        ids = sorted({line.store_id for line in lines})
        stores = tuple(StoreToVisit(id_, name=id_, location="") for id_ in ids)
        known = ShoppingList(event.id, event.status, ended_at, stores=stores)
    picked = {item.line_id: item.picked for item in event.items if item.picked is not None}
    stored = {line.line_id: line for line in known.ordered_lines}

    def as_it_ended(line: Line) -> Line:
        """An event has neither the marks nor the customer's note."""
        own = stored.get(line.line_id, line)
        return replace(own, taken_off=line.taken_off, returned=line.returned)

    missing = {x.line_id: x.quantity - picked[x.line_id] for x in lines if x.line_id in picked}
    shopping = replace(
        known,
        status=event.status,
        bot_id=event.bot_id,
        published_bot_id=event.bot_id,
        was_picked=bool(picked),
        lines=tuple(map(as_it_ended, lines)),
        missing={line_id: units for line_id, units in missing.items() if units},
        shelf=event.shelf,
        chilled=event.chilled,
        due_at=None,
        version=event.version,
    )
    _save(tx, shopping, ended_at)


def take_back_mark(tx: Transaction, mark: ShortMark, at: datetime, *, still_looking: bool) -> None:
    shopping = LISTS.lock_if_any(tx, mark.order_id)
    if shopping and not shopping.has_ended:
        line = shopping.line(mark.line_id).mark(mark.picked, at, still_looking=still_looking)
        substitute = line.stood_in_for_by(mark.substitute, at) if mark.substitute else None
        _save(tx, shopping.with_line(line, substitute), at)


def _save(tx: Transaction, shopping: ShoppingList, at: datetime) -> None:
    room = move_goods(tx, shopping, at=min(at, tx.now))
    for stock in room.shelves.values():
        room.put(replace(stock, short=stock.lacking()))
    room.save(keep_versions=True)
    LISTS.save(tx, shopping)
