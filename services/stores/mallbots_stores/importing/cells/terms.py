"""A row's terms of sale. A cell that cannot be read is left out with a note."""

import re
from collections.abc import Callable
from decimal import Decimal

from mallbots_stores.importing.entries import Cells, StatedTerms
from mallbots_stores.products.domain import BARCODE, MAX_AGE

COLUMNS = {
    "unit": ("unit",),
    "tax_rate": ("tax rate", "tax rate (%)", "vat rate"),
    "barcode": ("barcode", "ean", "gtin"),
    "min_age": ("min age", "minimum age"),
    "perishable": ("perishable",),
    "substitutable": ("substitutable",),
    "on_sale": ("on sale",),
}
_UNITS = {"each": "each", "kg": "kg", "kilo": "kg", "kilogram": "kg", "per kg": "kg"}
_ANSWERS = dict.fromkeys(("yes", "y", "true", "1"), True)
_ANSWERS |= dict.fromkeys(("no", "n", "false", "0"), False)


def terms_in(cells: Cells) -> StatedTerms:
    return tuple((field, cells[field]) for field in COLUMNS if field in cells)


def read_terms(stated: StatedTerms) -> tuple[StatedTerms, list[str]]:
    """The values of the cells that say something, and a note for each that cannot be read."""
    values, notes = [], []
    for field, text in stated:
        read, cure = _READERS[field]
        try:
            if text or field in ("barcode", "min_age"):
                values.append((field, read(text)))
        except (KeyError, ValueError):
            notes.append(f"its {COLUMNS[field][0]} is left out: {cure}")
    return tuple(values), notes


def _rate(text: str) -> int:
    parts = re.fullmatch(r"([0-9]{1,3}(?:[.,][0-9]{1,2}0*)?)\s*(%?)", text)
    percent = Decimal(parts[1].replace(",", ".")) if parts else Decimal(-1)
    # A spreadsheet saves 20% as 0.2, which could also be a rate of 0.2%.
    if not parts or percent > 100 or (0 < percent < 1 and not parts[2]):
        raise ValueError(text)
    return int(percent * 100)


def _barcode(text: str) -> str | None:
    digits = text.removeprefix("'").replace(" ", "")
    if digits and (not re.fullmatch(BARCODE, digits) or "E+" in digits.upper()):
        raise ValueError(text)
    return digits or None


def _age(text: str) -> int | None:
    if not 0 <= (age := int(text.removesuffix("+") or 0)) <= MAX_AGE:
        raise ValueError(text)
    return age or None


def _answer(text: str) -> bool:
    return _ANSWERS[text.casefold()]


_READERS: dict[str, tuple[Callable[[str], object], str]] = {
    "unit": (lambda text: _UNITS[text.casefold()], "write each or kg"),
    "tax_rate": (_rate, "write a percentage, such as 20% or 5.5%"),
    "barcode": (_barcode, "format its column as text, since a spreadsheet rounds long numbers"),
    "min_age": (_age, "write a number of years"),
    "perishable": (_answer, "write yes or no"),
    "substitutable": (_answer, "write yes or no"),
    "on_sale": (_answer, "write yes or no"),
}
