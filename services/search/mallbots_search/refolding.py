"""Folding again the names that release 0.1.0 folded, before an upgrade or during one."""

import sqlalchemy as sa

from mallbots_chassis.storage import bulk
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.search_words import fold
from mallbots_search.tables import HALF_FOLDED, customers, product_names

_BATCH = 500
_UPDATES = {table: bulk.updates(table, ["folded_name"]) for table in (customers, product_names)}


def refold_some(tx: Transaction) -> bool:
    """Whether there were any."""
    for table, update in _UPDATES.items():
        query = sa.select(table.c.id, table.c.folded_name).where(HALF_FOLDED).limit(_BATCH)
        for row in tx.execute(query.with_for_update(skip_locked=True)).all():
            tx.write(update, row.id, {"id": row.id, "folded_name": fold(row.folded_name)})
    return tx.changes > 0
