"""Writing and reading the table of movements."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from mallbots_chassis.ids import new_id
from mallbots_chassis.mapping import map_to
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.stock.counting import Count, Kind, Move, Movement, Place
from mallbots_depot.stock.provisional_counts import DATED_BACK
from mallbots_depot.tables import MOVEMENTS, movements

# The `kind` of a row that is a count. Every other is a move's.
_COUNTED = "counted"
_BLANK = dict.fromkeys(("basis", "source", "destination", "made_by", "order_id", "line_id"))

_SINCE = sa.text("""
    SELECT movement.*
    FROM unnest(CAST(:ids AS text[]), CAST(:starts AS timestamptz[])) AS wanted(id, start)
    JOIN stock_movements movement ON movement.stock_id = wanted.id AND movement.at >= wanted.start
    ORDER BY movement.position
""")
_OF_LINE = sa.text("""
    SELECT * FROM stock_movements WHERE stock_id = :stock AND order_id = :order AND line_id = :line
    ORDER BY at, position
""")
_LAST_BY_HAND = sa.text(f"""
    SELECT max(at) FROM stock_movements
    WHERE stock_id = :stock AND kind IN ('{_COUNTED}', '{Kind.ADJUSTED}')
""")
_NOT_BACKDATED = sa.text(f"""
    SELECT EXISTS (SELECT FROM stock_movements WHERE stock_id = :id AND kind = '{_COUNTED}'
                   AND (at >= made_at OR made_by = 'stores'))
""")
_PASS_ON = sa.text("UPDATE stock_movements SET stock_id = :heir WHERE stock_id = :earlier")
# Each gets the moment that leaves least for sale: late if it takes goods away, and otherwise early.
# What follows a taking stays behind it. Only arrivals overtake it, unless a count follows it too.
# They are put a microsecond apart, so that they keep their order.
_DATE_BACK = sa.text(f"""
    WITH ahead AS (
        SELECT id, stock_id, at, position, kind,
               bool_or(source = '{Place.SHELF}' OR destination = '{Place.GONE}')
                   OVER (PARTITION BY stock_id ORDER BY at, position) AS follows_a_taking,
               destination = '{Place.SHELF}' AND kind <> '{Kind.UNPICKED}' AS is_an_arrival
        FROM stock_movements WHERE stock_id = ANY(:ids) AND at > :after
    ), sorted AS (
        SELECT *, follows_a_taking AND (
                      is_an_arrival IS NOT TRUE
                      OR bool_or(kind = '{_COUNTED}' AND follows_a_taking)
                         OVER (PARTITION BY stock_id)
                  ) IS TRUE AS is_late
        FROM ahead
    ), dated AS (
        SELECT id, is_late AND kind = '{_COUNTED}' AS is_provisional,
               greatest((SELECT max(at) FROM stock_movements
                         WHERE stock_id = sorted.stock_id AND at <= :after),
                        CASE WHEN is_late THEN :latest ELSE :earliest END)
               + row_number() OVER (PARTITION BY stock_id ORDER BY is_late IS TRUE, at, position)
                 * interval '1 microsecond' AS at
        FROM sorted
    )
    UPDATE stock_movements
    SET at = dated.at, made_at = least(made_at, :now),
        reason = CASE WHEN is_provisional THEN '{DATED_BACK}' ELSE reason END
    FROM dated WHERE stock_movements.id = dated.id
""")
_LATEST = sa.text(f"""
    SELECT stock_id, max(at) AS moved_at, max(at) FILTER (WHERE kind = '{_COUNTED}') AS counted_at
    FROM stock_movements WHERE stock_id = ANY(:ids) GROUP BY stock_id
""")


def add(tx: Transaction, stock_id: str, movement: Movement, delta: int) -> None:
    row = _BLANK | {"kind": _COUNTED} | vars(movement)
    MOVEMENTS.add(tx, id=new_id(), stock_id=stock_id, made_at=tx.now, delta=delta, **row)


def movements_since(tx: Transaction, starts: Mapping[str, datetime]) -> dict[str, list[Movement]]:
    """For each stock, those dated at or after its start, in the order of their recording."""
    found: dict[str, list[Movement]] = {stock_id: [] for stock_id in starts}
    if starts:
        for row in _run(tx, _SINCE, ids=list(starts), starts=list(starts.values())):
            found[row.stock_id].append(_parse(row))
    return found


def moves_of_line(tx: Transaction, stock_id: str, *, order_id: str, line_id: str) -> list[Move]:
    """The moves made for that line of an order, in the order in which they take effect."""
    rows = _run(tx, _OF_LINE, stock=stock_id, order=order_id, line=line_id)
    return [map_to(Move, row) for row in rows]


def has_a_count_that_is_not_backdated(tx: Transaction, stock_id: str) -> bool:
    """Whether it has a count that was dated as it arrived, or that came with a new product."""
    return bool(_run(tx, _NOT_BACKDATED, id=stock_id).scalar_one())


def last_counted_or_adjusted_at(tx: Transaction, stock_id: str) -> datetime | None:
    moment: datetime | None = _run(tx, _LAST_BY_HAND, stock=stock_id).scalar()
    return moment


def pass_on(tx: Transaction, *, earlier_id: str, heir_id: str) -> None:
    _run(tx, _PASS_ON, earlier=earlier_id, heir=heir_id)


def date_back(
    tx: Transaction, stock_ids: list[str], *, after: datetime, earliest: datetime, latest: datetime
) -> Sequence[sa.Row[Any]]:
    """Put the movements that are dated `after` that moment behind the last one that is not.

    Within that bound, those that take goods away go to `latest`, and the others to `earliest`.
    Returns each `stock_id` with its new `counted_at` and `moved_at`.
    """
    _run(tx, _DATE_BACK, ids=stock_ids, after=after, earliest=earliest, latest=latest, now=tx.now)
    return _run(tx, _LATEST, ids=stock_ids).all()


def shown_to_people(stock_id: str) -> sa.Select[Any]:
    """What was done by hand, and whatever else changed `on_hand`."""
    is_shown = movements.c.made_by.is_not(None) | (movements.c.delta != 0)
    return sa.select(movements).where(movements.c.stock_id == stock_id, is_shown)


def _run(tx: Transaction, statement: sa.TextClause, **parameters: object) -> sa.CursorResult[Any]:
    """Unlike `tx.execute`, it keeps the locked rows in memory: it touches only the movements."""
    tx.flush()
    return tx.execute_unflushed(statement, parameters)


def _parse(row: sa.Row[Any]) -> Movement:
    return map_to(Count, row) if row.kind == _COUNTED else map_to(Move, row)
