"""Promise 3: stock agrees with its movements, and those with the lists. It uses no depot code."""

from collections.abc import Iterator
from typing import Any

from mallbots_cli.operator.audit.books import Books, Findings, Records

_HELD = {"in_trolleys": "in the trolley", "in_bags": "in the bag"}
_DONE = {"off_the_shelf": "picked", "not_found": "not found", "put_back": "put back"}


def stock_follows_from_its_movements(books: Books) -> Findings:
    for stock in books.stock.values():
        # A depot that was restored has no lists for the orders that it has forgotten.
        unlisted = max(0, _units(books.sold, stock.id) - _units(books.listed, stock.id))
        for fault in (*_faults_of_the_shelf(stock, unlisted), *_faults_of_the_rest(stock)):
            yield f"product {stock.id}", fault


def movements_follow_from_the_lists(books: Books) -> Findings:
    for order_id in books.lists.keys() | books.moved.keys():
        shopping, moved = books.lists.get(order_id), books.moved.get(order_id)
        figures = _HELD | _DONE if moved and moved.is_whole else _HELD
        for figure, words in figures.items():
            listed, by_moves = getattr(shopping, figure, 0), getattr(moved, figure, 0)
            if listed != by_moves:
                yield f"order {order_id}", f"has {listed} {words}; its movements say {by_moves}"


def _faults_of_the_shelf(stock: Any, unlisted: int) -> Iterator[str]:
    if stock.is_counted != (stock.counted is not None):
        yield "is counted, but has no count" if stock.is_counted else "has a count that is ignored"
    if stock.counted is None:
        return
    shelf = _shelf_by_movements(stock)
    if stock.shelf != shelf:
        yield f"has {stock.shelf} on the shelf; its movements leave {shelf}"
    # Neither is a sale: goods that pickers found beyond the count, or a count below the orders.
    beyond_the_count = max(0, -stock.shelf)
    lacking = max(0, stock.needed_by_lists + unlisted - shelf - beyond_the_count)
    if lacking > stock.short:
        yield f"is oversold by {lacking - stock.short}"
    elif lacking < stock.short:
        yield f"is said to be {stock.short} short, but lacks {lacking}"
    if (on_hand := max(0, stock.shelf) + stock.in_trolleys) != stock.shown:
        yield f"has {on_hand} on hand; its history adds up to {stock.shown}"


def _faults_of_the_rest(stock: Any) -> Iterator[str]:
    for words, stored, source, due in (
        ("needed from the shelf", stock.needed, "lists", stock.needed_by_lists),
        ("in trolleys", stock.in_trolleys, "lists", stock.trolleys_by_lists),
        ("in trolleys", stock.in_trolleys, "movements", stock.trolleys_by_moves),
        ("in bags", stock.in_bags, "lists", stock.bags_by_lists),
        ("in bags", stock.in_bags, "movements", stock.bags_by_moves),
    ):
        if stored != due:
            yield f"has {stored} {words}; its {source} say {due}"


def _shelf_by_movements(stock: Any) -> int:
    """Only marks can take a shelf below zero, and any other arrival then starts it from zero."""
    shelf: int = stock.counted
    if stock.basis == "unsold":
        shelf = max(0, shelf - stock.bags_then)
    if stock.basis != "shelf":
        shelf -= stock.trolleys_then
    for kind, gain in stock.since_count:
        if kind in ("picked", "unpicked"):
            shelf += gain
        elif gain > 0 or shelf > 0:
            shelf = max(0, max(0, shelf) + gain)
    return shelf


def _units(records: Records, product_id: str) -> int:
    return int(records[product_id].units) if product_id in records else 0
