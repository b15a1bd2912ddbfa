"""Printing text that came from a message, which a terminal must show and never obey."""

import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from pydantic_core import to_jsonable_python


def printable(text: str) -> str:
    """Control characters, line breaks and direction marks are spelt out as Python would."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def abridged(text: str | None, width: int = 80) -> str | None:
    return text if text is None or len(text) <= width else f"{text[: width - 3]}..."


def print_table(rows: Iterable[Sequence[object]]) -> None:
    """A line for each row however narrow the window, so that an id can be copied or piped whole."""
    lines = [[_cell(value) for value in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(map(str.ljust, line, widths)).rstrip())


def print_listing(
    found: Sequence[object], as_json: bool, table: Iterable[Sequence[object]], if_none: str
) -> None:
    if as_json:
        print_json(found)
    elif found:
        print_table(table)
    else:
        print(if_none)


def print_fields(fields: Mapping[str, object]) -> None:
    print_table((name, value) for name, value in fields.items() if value not in (None, ""))


def print_json(value: object) -> None:
    # Not pydantic's own JSON, which leaves the control characters above ASCII as they are.
    print(json.dumps(to_jsonable_python(value), indent=2))


def _cell(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds").replace("+00:00", "Z")
    return "-" if value in (None, "") else printable(str(value))
