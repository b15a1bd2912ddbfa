"""Saving stock and publishing its figures. A restored depot takes them back from these events."""

from mallbots_chassis.mapping import map_to
from mallbots_chassis.storage.publishing import Publisher
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.messages import StockEvent
from mallbots_depot.stock.figures import LowStock, Stock
from mallbots_depot.stock.stockroom import Stockroom
from mallbots_depot.tables import STOCK


class StockPublisher(Publisher[Stock]):
    repository = STOCK

    def __init__(self, low: LowStock) -> None:
        self._level_of = low.level_of

    def save_counts(self, tx: Transaction, room: Stockroom) -> None:
        for _, stock in room.save():
            self.publish(tx, stock)

    def save_moves(self, tx: Transaction, room: Stockroom) -> None:
        """A mere reservation is published only if it changes the level."""
        for before, after in room.save():
            has_moved = (after.on_hand, after.short_marks) != (before.on_hand, before.short_marks)
            if has_moved or self._level_of(after) != self._level_of(before):
                self.publish(tx, after, "moved")

    def publish(self, tx: Transaction, state: Stock, name: str = "counted") -> None:
        """Stock that has never been counted has no events."""
        if state.counted_since is not None:
            tx.publish(map_to(StockEvent, state, level=self._level_of(state)), name)
