import ast
import re
from decimal import Decimal
from pathlib import Path

import pytest

from mallbots_mall.money import format_money, in_major_units


@pytest.mark.parametrize(
    ("currency", "major", "text"),
    [
        ("HUF", "50.00", "HUF50.00"),
        ("IQD", "5.000", "IQD5.000"),
        ("JPY", "5000", "¥5,000"),
        ("USD", "50.00", "$50.00"),
        ("DEM", "50.00", "DEM50.00"),
    ],
)
def test_an_amount_is_shown_in_iso_4217s_minor_units(currency, major, text):
    assert in_major_units(5000, currency).as_tuple() == Decimal(major).as_tuple()
    assert format_money(5000, currency) == text


def test_a_negative_amount_has_its_sign_before_the_symbol():
    assert format_money(-123_456_705, "USD") == "-$1,234,567.05"


ROOT = Path(__file__).parents[2]
PACKAGES = ("mall/mallbots_*", "chassis/mallbots_*", "cli/mallbots_*", "services/*/mallbots_*")
# For SQL, templates and scripts. `count(*)` and `SELECT *` have no operand on one side.
_PRODUCT = re.compile(r"""price[\w"'\])]*( or 0\))?\s*\*\s*[\w(]|[\w)\]]\s*\*\s*[\w.(\["']*price""")


def multiplications(source, suffix):
    if suffix != ".py":
        return [found[0] for found in _PRODUCT.finditer(source)]
    found = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.BinOp | ast.AugAssign) and isinstance(node.op, ast.Mult):
            text = ast.unparse(node)
            # A power of ten only changes the unit.
            found += [text] if "price" in text.lower() and "* 10 **" not in text else []
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            found += multiplications(node.value, ".sql")
    return found


@pytest.mark.parametrize(
    ("source", "suffix"),
    [
        ("sum((item.unit_price or 0) * item.quantity for item in items)", ".py"),
        ("units *= prices[sku]", ".py"),
        ("query = 'SELECT sum(unit_price * found)'", ".py"),
        ("{{ (units * item.unit_price) | money }}", ".html"),
    ],
)
def test_the_search_for_a_multiplied_price_finds_one(source, suffix):
    assert multiplications(source, suffix)


def test_only_line_amount_multiplies_a_price():
    found = [
        (path.relative_to(ROOT).as_posix(), text)
        for package in PACKAGES
        for path in ROOT.glob(f"{package}/**/*")
        # The audit checks the amounts with arithmetic of its own.
        if path.suffix in (".py", ".sql", ".html", ".js") and "audit" not in path.parts
        for text in multiplications(path.read_text(encoding="utf-8"), path.suffix)
    ]

    assert found == [("mall/mallbots_mall/money.py", "unit_price * quantity")]
