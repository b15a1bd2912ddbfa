"""mallbots import"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from mallbots_cli.answers import CountedSku, Imported, ImportedRow
from mallbots_cli.client import ApiError, Client
from mallbots_cli.connection import Token, Url, connect
from mallbots_cli.failure import Failure
from mallbots_cli.terminal import printable

_COUNTS_A_CALL = 2000
_ROWS_NAMED = 10


class Basis(StrEnum):
    UNSOLD = "unsold"
    SHELF = "shelf"


def import_(
    file: Annotated[
        Path,
        typer.Argument(
            help="CSV or XLSX: sku,name,price; sku,price; sku,stock; or a shop's export."
        ),
    ],
    store: Annotated[str, typer.Option(metavar="ID", help="The store that sells them.")],
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say what would change, and change nothing.")
    ] = False,
    recount: Annotated[
        bool, typer.Option("--recount", help="Also set the counts that are already kept.")
    ] = False,
    basis: Annotated[
        Basis, typer.Option(help="Whether the counts include picked goods, as a till's do.")
    ] = Basis.UNSOLD,
    encoding: Annotated[str, typer.Option(help="Such as windows-1252 or utf-16.")] = "utf-8",
    url: Url = None,
    token: Token = None,
) -> None:
    """Add and update a store's products from a file, matched by SKU: all rows or none."""
    try:
        content = file.read_bytes()
    except OSError as error:
        raise Failure(f"cannot read {file}: {error.strerror}") from None
    if not encoding.isascii():
        raise typer.BadParameter("--encoding needs a name such as windows-1252")
    with connect(url, token) as api:
        try:
            imported = api.import_products(store, content, encoding, dry_run=dry_run)
        except ApiError as error:
            if not error.errors:
                raise
            faults = [f"row {e.row}: {e.message}" if e.row else e.message for e in error.errors]
            raise Failure(_listed("nothing was imported", faults)) from None
        _report(imported, dry_run)
        # A file with no names is there to change what it holds.
        recount |= imported.layout in ("counts", "prices")
        _count(api, store, imported, basis, recount=recount, dry_run=dry_run)


def _report(imported: Imported, dry_run: bool) -> None:
    noted = defaultdict(list)
    for row in imported.rows:
        if row.note:
            noted[f"skipped: {row.note}" if row.outcome == "skipped" else row.note].append(row.row)
    for note, rows in noted.items():
        more = f" and {len(rows) - _ROWS_NAMED:,} more" if len(rows) > _ROWS_NAMED else ""
        named = ", ".join(map(str, rows[:_ROWS_NAMED]))
        print(printable(f"{'Rows' if rows[1:] else 'Row'} {named}{more}: {note}"))
    # An export has dozens that nobody expects to be read.
    if imported.layout in ("plain", "prices", "counts") and imported.ignored_columns:
        print(printable(f"Columns not read: {', '.join(imported.ignored_columns)}"))
    if dry_run:
        print("Dry run: nothing is changed")
    print(
        f"Products: {imported.created:,} created, {imported.updated:,} updated, "
        f"{imported.unchanged:,} unchanged, {imported.skipped:,} skipped",
        flush=True,
    )


def _count(
    api: Client, store: str, imported: Imported, basis: Basis, *, recount: bool, dry_run: bool
) -> None:
    rows = [row for row in imported.rows if row.outcome != "skipped"]
    given = {row.sku: row.stock for row in rows if row.stock is not None}
    # What the shop counts must not stay unlimited here, though the file has no number for it.
    tracked = {row.sku: 0 for row in rows if row.tracked and row.stock is None}
    # A removed product may have goods in trolleys and bags, for which only `basis` can allow.
    again = {sku: given[sku] for sku in imported.added_again if sku in given}
    others = {sku: count for sku, count in given.items() if sku not in again}
    answers: dict[str, CountedSku] = {}
    short = []
    try:
        for counts, keep in (others, not recount), (again, False), (tracked, True):
            left = iter(counts.items())
            while some := dict(islice(left, _COUNTS_A_CALL)):
                counted = api.count(store, some, basis=basis, only_uncounted=keep, dry_run=dry_run)
                answers |= {each.sku: each for each in counted.counts}
                short += counted.short_orders
    except Failure as failure:
        if dry_run:
            raise
        raise Failure(
            f"the products are imported, but not every count is set; run this again: {failure}"
        ) from None
    tally = Counter(_outcome(row, answers.get(row.sku)) for row in rows if row.sku in given)
    said = f"Counts: {tally['set']:,} set, {tally['unchanged']:,} unchanged"
    if tally["kept"]:
        said += f", {tally['kept']:,} kept that differ from the file (--recount sets them)"
    if given:
        print(said)
    if short:
        print(_listed("There is no longer enough for these orders:", list(dict.fromkeys(short))))


def _outcome(row: ImportedRow, counted: CountedSku | None) -> str:
    if row.outcome == "created" or counted is None or counted.before != counted.on_hand:
        return "set"
    return "kept" if counted.outcome == "kept" and counted.on_hand != row.stock else "unchanged"


def _listed(heading: str, lines: Sequence[str]) -> str:
    return "\n  ".join([heading, *map(printable, lines)])
