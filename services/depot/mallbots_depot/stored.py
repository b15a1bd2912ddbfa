"""How a shopping list's lines are stored: as they are, less the fields that have their defaults."""

from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from mallbots_chassis.storage.rows import Rows
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.domain import ShoppingList
from mallbots_depot.lines import Line

Json = dict[str, Any]

_LINES = TypeAdapter(tuple[Line, ...])


def upcast_line(line: Json) -> Json:
    """Release 0.1.0 knew a line by its product, and 0.2.0 called its name `product_name`."""
    if "line_id" in line and "name" in line:
        return line
    return {"line_id": line["product_id"], "name": line.get("product_name")} | line


class ListRows(Rows[ShoppingList]):
    def parse(self, row: sa.Row[Any]) -> ShoppingList:
        columns = dict(zip(self._fields, row, strict=False))
        columns["lines"] = [upcast_line(line) for line in columns["lines"]]
        return self._adapter.validate_python(columns)

    def save(self, tx: Transaction, state: ShoppingList) -> ShoppingList:
        """Each mark writes all the lines, so a long list is quick only if they are small."""
        super().save(tx, state)
        for write in (self._insert, self._update):
            if row := tx.unwritten[write].get(state.id):
                row["lines"] = _LINES.dump_python(state.lines, mode="json", exclude_defaults=True)
        return state
