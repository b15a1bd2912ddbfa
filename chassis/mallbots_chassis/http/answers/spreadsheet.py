"""CSV for people to open in a spreadsheet, where no user's text may become a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from fastapi.responses import StreamingResponse

# At the start of a cell, or of what would be one if the spreadsheet split on something else.
_FORMULA = re.compile(r"(^|(?<=[;\t\r\n]))(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])|^(?=[\t\r])")
_GUARD = re.compile(r"(^|(?<=[;\t\r\n]))'(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")

Rows = Iterable[Sequence[object]]


class CsvResponse(StreamingResponse):
    media_type = "text/csv"


def download(name: str, header: Sequence[str], pages: Iterable[Rows]) -> CsvResponse:
    def chunks() -> Iterator[str]:
        # Without the byte order mark, Excel does not read it as UTF-8.
        yield "\ufeff" + _lines([header])
        yield from map(_lines, pages)

    return CsvResponse(chunks(), headers={"Content-Disposition": f'attachment; filename="{name}"'})


def _lines(rows: Rows) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return text.getvalue()


def as_text(cell: str) -> str:
    return _FORMULA.sub("'", cell)


def as_written(cell: str) -> str:
    """Without the apostrophes that `as_text` adds."""
    return _GUARD.sub("", cell)


def _as_text(cell: object) -> object:
    return as_text(cell) if isinstance(cell, str) else cell
