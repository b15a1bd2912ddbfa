"""The only way in which stock changes: lock it, record what happened, and save it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.stock import history
from mallbots_depot.stock.counting import Kind, Move, Movement, Place
from mallbots_depot.stock.figures import Shelves, Stock
from mallbots_depot.tables import STOCK

# Replicas read the database's clock with a small error. A moment further ahead is a wrong one.
_CLOCK_ERROR = timedelta(seconds=1)
# What a fast clock has dated is moved at least this far back, so that a fresh count follows it.
_JUST_NOW = timedelta(seconds=5)
_LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)


def stock_of(
    tx: Transaction, product_ids: Iterable[str], *, lock: bool = False
) -> dict[str, Stock]:
    """By product. One that was removed and added again has its successor's stock."""
    wanted = list(product_ids)
    rows = STOCK.lock_all(tx, wanted) if lock else STOCK.read_all(tx, wanted)
    found = {id_: rows.get(id_) or Stock(id_, awaits=id_) for id_ in wanted}
    if successors := {id_: row.continued_by for id_, row in rows.items() if row.continued_by}:
        theirs = stock_of(tx, successors.values(), lock=lock)
        found |= {id_: theirs[successor] for id_, successor in successors.items()}
    return found


def must_have_heard_of(stocks: Iterable[Stock]) -> None:
    """Wait for a new product's event, which may bring a count or an earlier product's orders."""
    if any(stock.awaits for stock in stocks):
        raise Unavailable("A product is too new: its event has yet to come from stores.")


class Stockroom:
    """The stock of some products, locked for one piece of work. Nothing is kept until `save`."""

    def __init__(
        self, tx: Transaction, product_ids: Iterable[str], now: datetime | None = None
    ) -> None:
        self._tx = tx
        found = stock_of(tx, product_ids, lock=True)
        self._stock_ids = {product_id: stock.id for product_id, stock in found.items()}
        self._before = {stock.id: stock for stock in found.values()}
        self._stocks = dict(self._before)
        self._changed_by_hand: set[str] = set()
        self._distrust_the_future()
        # Never before a stored movement, which may have been made while this waited for its locks.
        self.now = max([now or tx.now, *(s.moved_at for s in self._stocks.values() if s.moved_at)])

    def __getitem__(self, product_id: str) -> Stock:
        return self._stocks[self._stock_ids[product_id]]

    @property
    def shelves(self) -> Shelves:
        return {product_id: self[product_id] for product_id in self._stock_ids}

    def describe(self, product_id: str, *, store_id: str, unit: str | None = None) -> None:
        stock = self[product_id]
        if (stock.store_id, stock.unit) != (store_id, unit or stock.unit):
            self.put(replace(stock, store_id=store_id, unit=unit or stock.unit))

    def put(self, stock: Stock) -> None:
        self._stocks[stock.id] = stock

    def record(self, movements: Sequence[Movement]) -> None:
        """Store the movements, and update the figures. Only a late one has earlier ones read."""
        in_order = sorted(map(self._not_in_the_future, movements), key=lambda each: each.at)
        starts: dict[str, datetime] = {}
        for movement in in_order:
            stock = self[movement.product_id]
            if start := stock.replays_from(movement):
                starts[stock.id] = min(start, starts.get(stock.id, start))
        replayed = history.movements_since(self._tx, starts)
        for movement in in_order:
            stock = self[movement.product_id]
            self._add(movement, stock, stock.after(movement, replayed.get(stock.id, ())))
            if stock.id in replayed:
                replayed[stock.id].append(movement)

    def pass_on(self, earlier_id: str, product_id: str) -> None:
        """Give a removed product's shelf, orders and history to the product that continues it."""
        earlier, heir = self[earlier_id], self[product_id]
        if earlier.id != earlier_id or earlier.id == heir.id:
            return
        history.pass_on(self._tx, earlier_id=earlier.id, heir_id=heir.id)
        self.put(Stock(earlier.id, earlier.store_id, continued_by=heir.id, version=earlier.version))
        self._stock_ids[earlier_id] = heir.id
        joined = heir.joined_with(earlier)
        note = _note(product_id, joined.moved_at, reason="added again", made_by="stores")
        after = self._replayed(joined, note)
        self.put(after)
        if after.is_counted:
            delta = after.on_hand - heir.on_hand - earlier.on_hand
            history.add(self._tx, heir.id, note, delta)

    def save(self, *, keep_versions: bool = False) -> list[tuple[Stock, Stock]]:
        """Returns each stock that has a new version, as it was and as it is."""
        changed = []
        for id_, stock in self._stocks.items():
            before = self._before[id_]
            is_news = id_ in self._changed_by_hand or _as_shown(stock) != _as_shown(before)
            if is_news and not keep_versions and not stock.continued_by:
                self.put(replace(stock, version=stock.version + 1))
                changed.append((before, self._stocks[id_]))
            if self._stocks[id_] is not before:
                STOCK.save(self._tx, self._stocks[id_])
        return changed

    def _add(self, movement: Movement, before: Stock, after: Stock) -> None:
        history.add(self._tx, after.id, movement, delta=after.on_hand - before.on_hand)
        self.put(after)
        if movement.made_by:
            self._changed_by_hand.add(after.id)

    def _replayed(self, stock: Stock, note: Move) -> Stock:
        """The stock with its figures worked out afresh from its latest count."""
        starts = {stock.id: stock.counted_at} if stock.counted_at else {}
        return stock.after(note, history.movements_since(self._tx, starts).get(stock.id, ()))

    def _not_in_the_future(self, movement: Movement) -> Movement:
        """Redate it to leave least for sale: a count as early as can be, and a move as late."""
        if movement.at <= self.now:
            return movement
        at = self[movement.product_id].moved_at or _LONG_AGO
        if isinstance(movement, Move):
            at = max(at, self.now - _JUST_NOW)
        return replace(movement, at=at)

    def _distrust_the_future(self) -> None:
        """Redate stored movements that a fast clock has put ahead, or they outrank true ones."""
        moments = {id_: stock.moved_at for id_, stock in self._stocks.items() if stock.moved_at}
        if not moments or max(moments.values()) <= self._tx.now:
            return
        limit = self._tx.read_clock() + _CLOCK_ERROR
        if ahead := [id_ for id_, moved_at in moments.items() if moved_at > limit]:
            latest = self._tx.now - _JUST_NOW
            rows = history.date_back(
                self._tx, ahead, after=limit, earliest=_LONG_AGO, latest=latest
            )
            for row in rows:
                stock = self._stocks[row.stock_id]
                self._put_resequenced(
                    replace(stock, counted_at=row.counted_at, moved_at=row.moved_at)
                )

    def _put_resequenced(self, stock: Stock) -> None:
        """Work the figures out again, since redating may have put a delivery before a pick."""
        note = _note(stock.id, stock.moved_at, reason="dated by a fast clock")
        after = self._replayed(stock, note)
        self.put(after)
        if delta := after.on_hand - stock.on_hand:
            history.add(self._tx, stock.id, note, delta)


def _note(product_id: str, at: datetime | None, *, reason: str, made_by: str | None = None) -> Move:
    return Move(
        product_id=product_id,
        at=at or _LONG_AGO,
        quantity=0,
        kind=Kind.NOTED,
        source=Place.GONE,
        destination=Place.GONE,
        reason=reason,
        made_by=made_by,
    )


def _as_shown(stock: Stock) -> tuple[object, ...]:
    return stock.on_hand, stock.reserved, stock.short, stock.short_marks
