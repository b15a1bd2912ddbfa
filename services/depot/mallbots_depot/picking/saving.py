"""Saving a shopping list together with what it does to the stock."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.picking.domain import ShoppingList
from mallbots_depot.picking.progress import LineChange, changes_between
from mallbots_depot.picking.publishing import LIST_PUBLISHER
from mallbots_depot.stock import history
from mallbots_depot.stock.counting import Kind, Move, undoing_its_picks
from mallbots_depot.stock.figures import LowStock, ShortMark, Stock
from mallbots_depot.stock.publishing import StockPublisher
from mallbots_depot.stock.stockroom import Stockroom
from mallbots_depot.tables import LISTS


def save_list(tx: Transaction, shopping: ShoppingList, low: LowStock) -> ShoppingList:
    room = move_goods(tx, shopping)
    LIST_PUBLISHER.save(tx, shopping)
    StockPublisher(low).save_moves(tx, room)
    return shopping


def move_goods(tx: Transaction, shopping: ShoppingList, at: datetime | None = None) -> Stockroom:
    """The stock as it will be once this list replaces the stored one. Neither is saved yet.

    `at` is the moment of a change that a restore has lost. A later count already allows for it.
    """
    changes = changes_between(LISTS.before(tx, shopping.id), shopping)
    room = Stockroom(tx, [change.line.product_id for change in changes])
    moves: list[Move] = []
    for change in changes:
        line = change.line
        # Release 0.2.0 kept no units, so the stock of an older product learns its own here.
        unit = line.terms.unit if line.is_weighed else None
        room.describe(line.product_id, store_id=line.store_id, unit=unit)
        stock = room[line.product_id].need(change.after.needed - change.before.needed)
        room.put(_with_short_mark(stock, change))
        moves += _dated_moves(tx, stock, change, at or room.now)
    room.record(moves)
    return room


def _dated_moves(tx: Transaction, stock: Stock, change: LineChange, at: datetime) -> Iterator[Move]:
    def earlier_moves() -> list[Move]:
        order_id, line_id = change.shopping.id, change.line.line_id
        return history.moves_of_line(tx, stock.id, order_id=order_id, line_id=line_id)

    shelf_seen_at = at
    if change.gives_up_looking:
        # The picker last saw the shelf at the line's last mark. That mark's move has the truer
        # moment, since a move is redated if a fast clock dated it.
        moves = earlier_moves() if change.line.marked else []
        shelf_seen_at = moves[-1].at if moves else change.line.marked_at or at
    for move in change.moves(at, shelf_seen_at):
        if move.kind is Kind.UNPICKED and change.takes_back_a_pick:
            yield from undoing_its_picks(move, earlier_moves())
        else:
            yield move


def _with_short_mark(stock: Stock, change: LineChange) -> Stock:
    if not (change.before.is_marked_short or change.after.is_marked_short):
        return stock
    order_id, line_id = change.shopping.id, change.line.line_id
    marks = [m for m in stock.short_marks if (m.order_id, m.line_id) != (order_id, line_id)]
    if change.after.is_marked_short:
        picked, substitute = change.after.picked, change.after.substitute
        marks.append(
            ShortMark(order_id=order_id, line_id=line_id, picked=picked, substitute=substitute)
        )
    return replace(stock, short_marks=tuple(marks))
