"""Which counts an imported file gives to depot. The command line and the console both send them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import Protocol

_COUNTS_A_CALL = 2000


class ImportedRow(Protocol):
    sku: str
    stock: int | None
    tracked: bool


@dataclass(frozen=True)
class CountBatch:
    """One call of `POST /stock/counts`."""

    by_sku: dict[str, int]
    only_uncounted: bool
    as_of: datetime | None


def count_batches(
    rows: Sequence[ImportedRow],
    *,
    added_again: Sequence[str],
    recount: bool,
    as_of: datetime | None,
) -> Iterator[CountBatch]:
    """The calls that set the counts of `rows`, which were made at `as_of`, or else just now."""
    given = {row.sku: row.stock for row in rows if row.stock is not None}
    # What the shop counts must not stay unlimited here, though the file has no number for it.
    tracked = {row.sku: 0 for row in rows if row.tracked and row.stock is None}
    # A removed product may have goods in trolleys and bags, for which only the count's basis can
    # allow. That count is not backdated, or the one that the product was added with would win.
    again = {sku: given[sku] for sku in added_again if sku in given}
    others = {sku: count for sku, count in given.items() if sku not in again}
    yield from _in_batches(others, only_uncounted=not recount, as_of=as_of)
    yield from _in_batches(again, only_uncounted=False, as_of=None)
    yield from _in_batches(tracked, only_uncounted=True, as_of=None)


def _in_batches(
    by_sku: dict[str, int], *, only_uncounted: bool, as_of: datetime | None
) -> Iterator[CountBatch]:
    left = iter(by_sku.items())
    while some := dict(islice(left, _COUNTS_A_CALL)):
        yield CountBatch(by_sku=some, only_uncounted=only_uncounted, as_of=as_of)
