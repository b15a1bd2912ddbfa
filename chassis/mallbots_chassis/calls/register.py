"""All the calls that a service owes, as an operator sees them: a list, gauges and a retry."""

from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from prometheus_client.core import Metric

from mallbots_chassis.calls.owed import OwedCalls
from mallbots_chassis.observability.scraped_gauges import gauge_by
from mallbots_chassis.storage.transaction import Transaction
from mallbots_chassis.wiring import Provided


class OwedRegister(Provided):
    """A call's id is its table's name and its row's id, with colons so that it fits in a path."""

    def __init__(self) -> None:
        self._tables: dict[str, OwedCalls[Any, Any, Any]] = {}

    def add(self, calls: OwedCalls[Any, Any, Any]) -> None:
        self._tables[calls.rows.table.name] = calls

    def listing(self) -> sa.Subquery | None:
        """None for a service that never calls the outside."""
        each = [_owed_by(calls) for calls in self._tables.values()]
        return sa.union_all(*each).subquery() if each else None

    def retry(self, tx: Transaction, id_: str) -> sa.Row[Any] | None:
        """Bring the call's next try forward, and return the call. None if it is not owed."""
        calls = self._tables.get(id_.partition(":")[0])
        if calls is None:
            return None
        table, owed = calls.rows.table, _owed_by(calls)
        this_one = owed.where(owed.selected_columns.id == id_)
        found = this_one.with_only_columns(table.c.id).with_for_update(of=table).correlate(None)
        # A timer that is due sooner than this may be the lease of a try that is under way.
        leased_until = tx.now if calls.tries_may_overlap else tx.now + calls.lease
        waiting = table.update().where(table.c.id.in_(found), table.c.due_at > leased_until)
        tx.execute(waiting.values(due_at=tx.now))
        return tx.execute(this_one).first()

    def gauges(self, tx: Transaction) -> Iterator[Metric]:
        if (owed := self.listing()) is None:
            return
        counts = {kind: 0 for calls in self._tables.values() for kind in calls.kinds}
        ages = dict.fromkeys(counts, 0.0)
        figures = sa.func.count().label("n"), sa.func.min(owed.c.since).label("since")
        for row in tx.execute(sa.select(owed.c.kind, *figures).group_by(owed.c.kind)):
            counts[row.kind], ages[row.kind] = row.n, max(0, (tx.now - row.since).total_seconds())
        yield gauge_by(
            "kind", "mallbots_owed_calls", "Calls to the outside yet to succeed.", counts
        )
        yield gauge_by(
            "kind", "mallbots_oldest_owed_call_age_seconds", "0 while none is owed.", ages
        )


def _owed_by(calls: OwedCalls[Any, Any, Any]) -> sa.Select[*tuple[Any, ...]]:
    table = calls.rows.table
    tried = table.c.tries > 0
    kind = sa.literal(calls.kinds[0]) if calls.kind is None else calls.kind
    about = (sa.cast(part, sa.Text) for column in calls.about for part in (column.name, column))
    return sa.select(
        (f"{table.name}:" + sa.func.replace(table.c.id, "/", ":", type_=sa.Text)).label("id"),
        kind.label("kind"),
        sa.cast(calls.order_id, sa.Text).label("order_id"),
        sa.func.jsonb_build_object(*about).label("about"),
        table.c.tries,
        sa.case((tried, table.c.last_error)).label("last_error"),
        sa.func.coalesce(sa.case((tried, table.c.owed_since)), table.c.due_at).label("since"),
        table.c.due_at.label("next_try_at"),
    ).where(table.c.due_at.is_not(None), kind.is_not(None))
