"""Who may see a store's books, and the counts of what is waiting."""

from collections.abc import Iterator

import sqlalchemy as sa
from prometheus_client.core import Metric

from mallbots_chassis.http.auth import Principal
from mallbots_chassis.observability.scraped_gauges import gauge_by
from mallbots_chassis.refusal import Forbidden, NotFound
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ledger.domain.accounts import Store
from mallbots_ledger.tables import IS_UNBOOKED, STORES, payouts, sales, stores


def kept_by(caller: Principal, *roles: str) -> sa.ColumnElement[bool]:
    """The stores that the caller owns, or has one of `roles` in."""
    owns = stores.c.owner_id == caller.id if caller.has("merchant") else sa.false()
    return sa.or_(owns, *(stores.c.members.contains({caller.id: role}) for role in roles))


def own_store(tx: Transaction, store_id: str, caller: Principal, *roles: str) -> Store:
    """For an admin, its owner, or a member with one of `roles`."""
    store = STORES.read(tx, store_id)
    is_owner = caller.has("merchant") and caller.id == store.owner_id
    if is_owner or caller.has("admin") or store.members.get(caller.id) in roles:
        return store
    if caller.id in store.members:
        raise Forbidden(f"This is for the store's {' or '.join(('owner', *roles))}.")
    raise NotFound("store", store_id)


def waiting(tx: Transaction) -> Iterator[Metric]:
    count, is_pending = sa.select(sa.func.count()), payouts.c.status == "pending"
    is_transfer, later = payouts.c.account.is_not(None), payouts.alias()
    is_replaced = sa.exists().where(
        later.c.store_id == payouts.c.store_id, later.c.id > payouts.c.id
    )
    queries = {
        "sale": count.select_from(sales).where(IS_UNBOOKED),
        "transfer": count.where(is_pending, is_transfer),
        "payout_by_hand": count.where(is_pending, ~is_transfer),
        "failed_payout": count.where(payouts.c.status == "failed", is_transfer, ~is_replaced),
    }
    counts = {kind: tx.execute(query).scalar_one() for kind, query in queries.items()}
    meaning = "Sales that lack an event, payouts under way, and stores whose last payout failed."
    yield gauge_by("kind", "mallbots_ledger_waiting", meaning, counts)
