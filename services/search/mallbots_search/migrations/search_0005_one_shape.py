"""One stored shape for a line, one folding for a name, and only members who are up to date."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from mallbots_chassis.storage.backfill import backfill
from mallbots_mall.lines import with_id_and_amounts
from mallbots_mall.search_words import fold

revision = "search_0005"
down_revision = "search_0004"

# Release 0.1.0 left these characters in a folded name: apostrophes, æ, œ and þ.
_HALF_FOLDED = r"folded_name ~ '[''`\u02b9\u02bb\u02bc\u2018\u2019\u2032æœþ]'"


def upgrade() -> None:
    connection = op.get_bind()
    backfill(connection, "orders", "SELECT id, items FROM orders", _reshape_lines)
    for table in "customers", "product_names":
        query = f"SELECT id, folded_name FROM {table} WHERE {_HALF_FOLDED}"
        backfill(connection, table, query, lambda row: {"folded_name": fold(row.folded_name)})
        op.drop_index(f"{table}_half_folded")
    # Release 0.1.0 raised `version` and left the members, who may have gone by then.
    op.execute("UPDATE stores SET members = '{}' WHERE members_version <> version")
    op.drop_column("stores", "members_version")


def _reshape_lines(order: sa.Row[Any]) -> dict[str, Any]:
    """Revision 1 had no id and no amounts, 2 renamed `name`, and 3 added the rest."""
    lines = [with_id_and_amounts(line) for line in order.items]
    for line in lines:
        if line.pop("revision", 1) > 1:
            line["name"] = line.pop("product_name")
        line["terms"] = {"unit": line.pop("unit", "each"), "note": line.pop("note", None)}
        line.setdefault("substitute", None)
    return {"items": lines}
