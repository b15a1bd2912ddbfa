"""From bytes to rows of named cells, numbered as a spreadsheet numbers them."""

import codecs
import csv
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from mallbots_stores.importing.faults import BadFile, Fault, unreadable

MAX_ROWS = 100_000
# Each cell is an object, so one row of millions would take hundreds of megabytes.
MAX_DELIMITERS_IN_A_ROW = 500_000

_HEADER_WITHIN = 100
_LINE = re.compile(rb"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
# Python lists these as encodings, but no file is in one, and punycode takes quadratic time.
_NOT_CHARSETS = ("idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape")
_NAME_IT = (
    "name the file's encoding, such as windows-1252 or utf-16, "
    "with --encoding or as the charset in Content-Type"
)

# An export's HTML can hold whole images. The body's own limit bounds a cell.
csv.field_size_limit(2**31 - 1)


def decode(body: bytes, charset: str) -> str:
    try:
        if codecs.lookup(charset).name in _NOT_CHARSETS:
            raise LookupError(charset)
        text = body.decode(charset)
    except UnicodeDecodeError as error:
        line = body.count(b"\n", 0, error.start) + 1
        raise unreadable(f"line {line} is not {charset}: {_NAME_IT}") from None
    except (LookupError, ValueError):
        raise unreadable(f"{charset[:40]!r} is not a known encoding: {_NAME_IT}") from None
    if found := _UNSTORABLE.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise unreadable(f"line {line} holds NUL or a lone surrogate: remove it, or {_NAME_IT}")
    return text.lstrip("\ufeff")


@dataclass(frozen=True)
class Sheet:
    # In UTF-8. A str takes four bytes for every character if one of them is an emoji.
    text: bytes
    delimiter: str
    header: list[str]
    header_row: int
    header_ends_line: int

    def rows(self, faults: list[Fault]) -> Iterator[tuple[int, list[str]]]:
        """Each row that is not blank, with its number. A broken row goes to `faults` instead."""
        lines = _Counted(islice(_lines(self.text), self.header_ends_line, None), self.delimiter)
        # Strict, or a quote left open would swallow the rows after it.
        reader = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=True)
        number, filled, width = self.header_row, 0, len(self.header)
        while filled <= MAX_ROWS:
            number += 1
            lines.delimiters = 0
            try:
                cells = next(reader)
            except StopIteration:
                return
            except _TooWide:
                message = f"it holds {self.delimiter!r} more than {MAX_DELIMITERS_IN_A_ROW:,} times"
                raise BadFile(*faults, Fault(number, "row", message)) from None
            except csv.Error:
                filled += 1
                message = 'a quote is not closed, or text follows it: write "" for one in a cell'
                faults.append(Fault(number, "row", message))
                continue
            if not any(map(str.strip, cells)):
                continue
            filled += 1
            if any(map(str.strip, cells[width:])):
                message = f"it has more cells than the header: quote any with {self.delimiter!r}"
                faults.append(Fault(number, "row", message))
            else:
                yield number, [cell.strip() for cell in cells[:width]] + [""] * (width - len(cells))
        raise unreadable(f"the file has more than {MAX_ROWS:,} rows: split it")


def find_sheet(text: str, lacks: Callable[[list[str]], list[str]]) -> Sheet:
    """The header is the first row that, split at some delimiter, `lacks` no column."""
    candidates, utf8 = [], text.encode()
    for delimiter in ",;\t|":
        lines = _Counted(_lines(utf8), delimiter)
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        with suppress(_TooWide):
            for number, cells in enumerate(islice(reader, _HEADER_WITHIN), 1):
                lines.delimiters = 0
                missing = lacks(cells)
                candidates.append((len(missing), number, missing))
                if not missing:
                    while not cells[-1].strip():
                        cells.pop()
                    header = [cell.strip() for cell in cells]
                    return Sheet(utf8, delimiter, header, number, reader.line_num)
    if candidates and (nearest := min(candidates))[0] < 3:
        _, number, missing = nearest
        raise BadFile(Fault(number, "header", f"the header has no {' or '.join(missing)} column"))
    raise unreadable(
        "there is no header: the file needs the columns sku, name and price, "
        "or sku and one of price and stock, or to be a WooCommerce or Shopify product export"
    )


class _TooWide(Exception):
    pass


@dataclass
class _Counted:
    """Lines on their way to a CSV reader. Its caller sets `delimiters` to zero between rows."""

    lines: Iterator[str]
    delimiter: str
    delimiters: int = 0

    def __iter__(self) -> Iterator[str]:
        for line in self.lines:
            self.delimiters += line.count(self.delimiter)
            if self.delimiters > MAX_DELIMITERS_IN_A_ROW:
                raise _TooWide
            yield line


def _lines(text: bytes) -> Iterator[str]:
    return (line[0].decode() for line in _LINE.finditer(text))
