"""The mall's stores and products, put in through the public API, which every release has."""

import csv
import io
from collections.abc import Iterator
from http import HTTPStatus

from benchmarks import load
from benchmarks.load import Call

STORES = 20
PRICE = 500
_ON_HAND = 1_000_000
_COUNTS_A_CALL = 1000
_DEPARTMENTS = ["Bakery", "Books", "Clothes", "Drinks", "Garden", "Grocery", "Home", "Toys"]
_DESCRIPTION = "Made in small batches from good materials, and packed with care. " * 3


def open_store(number: int, products: int, token: str, ids: dict[int, str]) -> Iterator[Call]:
    """Opens a store with its share of the mall's products, and notes their ids by number."""
    details = {"name": f"Store {number}", "location": "Level 1"}
    yield (store := load.post("/stores", token, details, HTTPStatus.CREATED))
    if numbers := range(number, products, STORES):
        path = f"/stores/{store.created_id}/products/import"
        yield (imported := load.post_csv(path, token, _sheet(numbers)))
        ids |= {int(row["sku"]): row["product_id"] for row in imported.answer["rows"]}
        for start in range(0, len(numbers), _COUNTS_A_CALL):
            yield _count(store.created_id, numbers[start : start + _COUNTS_A_CALL], token)


def _sheet(numbers: range) -> str:
    """The products are taxed, since a receipt with no tax is not emailed."""
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(["sku", "name", "price", "tax rate", "category", "description"])
    for n in numbers:
        category = f"{_DEPARTMENTS[n % len(_DEPARTMENTS)]} > Aisle {n % 7}"
        writer.writerow([n, f"Product {n}", f"{PRICE / 100:.2f}", "20%", category, _DESCRIPTION])
    return sheet.getvalue()


def _count(store_id: str, numbers: range, token: str) -> Call:
    counts = [{"sku": str(n), "quantity": _ON_HAND} for n in numbers]
    body = {"store_id": store_id, "basis": "unsold", "counts": counts}
    return load.post("/stock/counts", token, body, HTTPStatus.OK)
