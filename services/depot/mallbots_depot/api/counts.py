"""The route by which a till or a stocktake counts many products at once."""

from collections import Counter
from datetime import datetime, timedelta
from typing import Literal

from pydantic import Field

from mallbots_chassis.http.auth import Caller
from mallbots_chassis.http.models import Body, Name, Time, View
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import Router
from mallbots_chassis.refusal import Invalid, NotFound
from mallbots_chassis.storage.gate import Work
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot import counting
from mallbots_depot.domain import MAX_ON_HAND, Stock
from mallbots_depot.publishing import save_counts
from mallbots_depot.queries import Stores
from mallbots_depot.settings import DepotSettings
from mallbots_depot.tables import STOCK, lists_not_collected_by, take_turns_at_first_counts

router = Router("stock", writes_as=Work.CORRECTION)

MAX_COUNTS = 10_000
_CLOCKS_MAY_DIFFER_BY = timedelta(minutes=5)
_REASONS = {"shelf": "counted on the shelf", "unsold": "counted as unsold"}

Outcome = Literal["updated", "stale", "kept"]


class SkuCount(Body):
    sku: Name
    quantity: int = Field(strict=True, ge=0, le=MAX_ON_HAND)


class Counts(Body):
    store_id: str = Field(pattern="^[A-Za-z0-9_-]{1,64}$")
    basis: counting.Basis = Field(
        description="A till's figure is `unsold`: it has picked goods in it."
    )
    as_of: Time | None = Field(None, description="When it was counted, if not just now.")
    counts: list[SkuCount] = Field(max_length=MAX_COUNTS)
    only_uncounted: bool = Field(False, strict=True, description="Keep the counts that there are.")
    dry_run: bool = Field(False, strict=True, description="Answer the same, and change nothing.")


class CountedSku(View):
    sku: str
    outcome: Outcome = Field(description="`stale` is older than the product's last count.")
    before: int | None = Field(description="On hand; null if it was not counted.")
    on_hand: int


class Counted(View):
    updated: int
    unknown: list[str] = Field(description="The SKUs that the store does not sell.")
    short_orders: list[str] = Field(description="The orders that there is no longer enough for.")
    counts: list[CountedSku]


@router.post("/stock/counts", responses=refuses(NotFound))
def count_many(
    body: Counts, caller: Caller, tx: Transaction, stores: Stores, settings: DepotSettings
) -> Counted:
    """A count is accepted even below what is reserved. Nothing more is then sold."""
    ids = stores.ids_of(body.store_id, [each.sku for each in body.counts], tx, caller)
    wanted, as_of = _by_product(ids, body.counts), _when(body, tx.now)
    # The stock is locked first, so that no list of these products is completed meanwhile.
    known = STOCK.read_all(tx, wanted)
    if not body.dry_run:
        if len(known) < len(wanted):
            take_turns_at_first_counts(tx, body.store_id)
        known = STOCK.lock_all(tx, wanted)
    lists = lists_not_collected_by(tx, as_of, body.store_id)
    corrections = counting.corrections(lists, body.basis, as_of)

    counted, answers = {}, []
    for id_, count in wanted.items():
        before = known.get(id_)
        after = before or Stock(id_)
        if (outcome := _outcome(before, as_of, body)) == "updated":
            on_hand = max(0, count.quantity + corrections[id_])
            after = counted[id_] = after.accept_count(on_hand, as_of)
        was = before.on_hand if before else None
        answers.append(
            CountedSku(sku=count.sku, outcome=outcome, before=was, on_hand=after.on_hand)
        )
    if not body.dry_run:
        stores_of = dict.fromkeys(counted, body.store_id)
        reason = _REASONS[body.basis]
        save_counts(tx, counted.values(), reason, caller.id, settings.low_stock, stores_of)
    return Counted(
        updated=len(counted),
        unknown=[each.sku for id_, each in zip(ids, body.counts, strict=True) if id_ is None],
        short_orders=counting.short_orders(lists, counted),
        counts=answers,
    )


def _by_product(ids: list[str | None], counts: list[SkuCount]) -> dict[str, SkuCount]:
    uses = Counter(filter(None, ids))
    if twice := [place for place, id_ in enumerate(ids) if id_ and uses[id_] > 1]:
        raise Invalid(*((f"counts.{n}.sku", f"{counts[n].sku!r} is given twice") for n in twice))
    return {id_: count for id_, count in zip(ids, counts, strict=True) if id_}


def _when(body: Counts, now: datetime) -> datetime:
    if body.as_of and body.as_of > now + _CLOCKS_MAY_DIFFER_BY:
        raise Invalid(("as_of", "it is in the future: check the clock and its offset from UTC"))
    return min(body.as_of or now, now)


def _outcome(before: Stock | None, as_of: datetime, body: Counts) -> Outcome:
    if before and body.only_uncounted:
        return "kept"
    is_older = body.as_of and before and before.counted_at and as_of < before.counted_at
    return "stale" if is_older else "updated"
