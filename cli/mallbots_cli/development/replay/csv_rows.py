"""Reads one CSV file into typed rows, however a spreadsheet saved it."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import AliasChoices, BaseModel, ValidationError

from mallbots_cli.failure import Failure

Row = TypeVar("Row", bound=BaseModel)

DELIMITERS = ",;\t|"


@dataclass(frozen=True)
class Table(Generic[Row]):
    columns: list[str]
    rows: dict[int, Row]
    """The rows by their numbers, as a spreadsheet shows them."""


def read_table(path: Path, model: type[Row], faults: list[str]) -> Table[Row]:
    """A bad row is left out and described in `faults`, so that one run can name them all."""
    text = _read_text(path)
    delimiter, header_row, columns = _find_header(path, text, model)
    rows = {}
    for number, cells in _records(path, text, delimiter, strict=True):
        if number <= header_row:
            continue
        where = f"{path.name}, row {number}"
        if any(cells[len(columns) :]):
            faults.append(f"{where}: more cells than the header; quote text that has {delimiter!r}")
            continue
        filled = {column: cell for column, cell in zip(columns, cells, strict=False) if cell}
        try:
            rows[number] = model.model_validate(filled)
        except ValidationError as error:
            faults += [f"{where}: {cause}" for cause in _causes(error)]
    return Table(columns, rows)


def _read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise Failure(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Failure(f"{path.name}, line {line}: not UTF-8; save the file as CSV UTF-8") from None


def _find_header(path: Path, text: str, model: type[BaseModel]) -> tuple[str, int, list[str]]:
    """The header is the first row with every needed column. It also settles the delimiter."""
    needed = [_names(model, name) for name, f in model.model_fields.items() if f.is_required()]
    fewest_missing = needed
    for delimiter in DELIMITERS:
        for number, cells in _records(path, text, delimiter, strict=False):
            columns = [re.sub(r"[\s-]+", "_", cell.lower()) for cell in cells]
            missing = [names for names in needed if set(names).isdisjoint(columns)]
            if not missing:
                _refuse_repeats(f"{path.name}, row {number}", columns, model)
                return delimiter, number, columns
            fewest_missing = min(fewest_missing, missing, key=len)
    lacking = ", ".join(" or ".join(names) for names in fewest_missing)
    raise Failure(f"{path.name}: the header lacks {lacking}")


def _refuse_repeats(where: str, columns: list[str], model: type[BaseModel]) -> None:
    for field in model.model_fields:
        found = [column for column in columns if column in _names(model, field)]
        if len(found) > 1:
            raise Failure(f"{where}: keep only one of the columns {' and '.join(found)}")


def _names(model: type[BaseModel], field: str) -> list[str]:
    alias = model.model_fields[field].validation_alias
    return [str(name) for name in alias.choices] if isinstance(alias, AliasChoices) else [field]


def _records(
    path: Path, text: str, delimiter: str, *, strict: bool
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    number = 0
    try:
        for number, record in enumerate(reader, start=1):
            cells = [cell.strip() for cell in record]
            if any(cells):
                yield number, cells
    except csv.Error as error:
        raise Failure(f"{path.name}, row {number + 1}: check the quotes ({error})") from None


def _causes(error: ValidationError) -> Iterator[str]:
    for fault in error.errors():
        column = fault["loc"][0]
        if fault["type"] == "missing":
            yield f"{column} is empty"
        else:
            yield f"{column} {fault['input']!r:.60}: {fault['msg'].removeprefix('Value error, ')}"
