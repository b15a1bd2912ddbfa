"""From bytes to rows of named cells, numbered as a spreadsheet numbers them."""

import codecs
import csv
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from mallbots_stores.catalogue.faults import BadFile, Fault, unreadable

MAX_ROWS = 100_000

_HEADER_WITHIN = 100
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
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
    text: str
    delimiter: str
    header: list[str]
    header_row: int
    header_ends_line: int

    def rows(self, faults: list[Fault]) -> Iterator[tuple[int, list[str]]]:
        """Those that are not blank, each as wide as the header. Broken ones go to `faults`."""
        lines = islice(_lines(self.text), self.header_ends_line, None)
        # Strict, or a quote left open would swallow the rows after it.
        reader = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=True)
        number, filled, width = self.header_row, 0, len(self.header)
        while filled <= MAX_ROWS:
            number += 1
            try:
                cells = next(reader)
            except StopIteration:
                return
            except csv.Error:
                filled += 1
                message = 'a quote is not closed, or text follows it: write "" for one in a cell'
                faults.append(Fault(number, "row", message))
                continue
            if not "".join(cells).strip():
                continue
            filled += 1
            if "".join(cells[width:]).strip():
                message = f"it has more cells than the header: quote any with {self.delimiter!r}"
                faults.append(Fault(number, "row", message))
            else:
                yield number, [cell.strip() for cell in cells[:width]] + [""] * (width - len(cells))
        raise unreadable(f"the file has more than {MAX_ROWS:,} rows: split it")


def find_sheet(text: str, lacks: Callable[[list[str]], list[str]]) -> Sheet:
    """The header is the first row that, split at some delimiter, `lacks` no column."""
    candidates = []
    for delimiter in ",;\t|":
        reader = csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True)
        for number, cells in enumerate(islice(reader, _HEADER_WITHIN), 1):
            missing = lacks(cells)
            candidates.append((len(missing), number, missing))
            if not missing:
                while not cells[-1].strip():
                    cells.pop()
                return Sheet(text, delimiter, [c.strip() for c in cells], number, reader.line_num)
    if candidates and (nearest := min(candidates))[0] < 3:
        _, number, missing = nearest
        raise BadFile(Fault(number, "header", f"the header has no {' or '.join(missing)} column"))
    raise unreadable(
        "there is no header: the file needs the columns sku, name and price, "
        "or to be a WooCommerce or Shopify product export"
    )


def _lines(text: str) -> Iterator[str]:
    # Not StringIO, which would copy the text at four bytes a character.
    return (line[0] for line in _LINE.finditer(text))
