"""The shares of refunds that release 0.2.0 made, for its migration and for a restore.

That release left the sharing to the ledger, by store and tax rate. Its rule is repeated here, so
that the shares are the figures that the ledger has booked. Like a migration, it is never edited.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

import sqlalchemy as sa

from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.apportioning import share

# Amounts by store, tax rate, the order's line and product.
Figures = Counter[tuple[str, int, str, str]]

_REFUNDS = sa.text("""
    SELECT refunds.*, invoices.lines AS invoiced, invoices.waived
    FROM refunds JOIN invoices ON invoices.id = order_id
    WHERE invoices.lines <> '[]' AND (shares IS NULL OR has_old_shares)
    AND order_id IN (SELECT order_id FROM refunds WHERE shares IS NULL)
    ORDER BY order_id, created_at, refunds.id
""")
_SET_SHARES = sa.text("""
    UPDATE refunds SET shares = CAST(:shares AS jsonb), has_old_shares = true
    WHERE id = :id AND shares IS NULL
""")


def share_old_refunds(database: sa.Connection | Transaction) -> None:
    """Give its shares to each refund that has none, though its invoice has lines."""
    for _, refunds in groupby(database.execute(_REFUNDS).all(), lambda row: row.order_id):
        for refund in _shared(list(refunds)):
            database.execute(_SET_SHARES, refund)


def _shared(refunds: list[Any]) -> Iterator[dict[str, str]]:
    kept, keys = Figures(), {}
    for line in refunds[0].invoiced:
        names = line.get("stands_in_for") or line["line_id"], line["product_id"]
        keys[names] = line["store_id"], line.get("tax_rate", 0), *names
        kept[keys[names]] = line["amount"]
    paid = kept - share(refunds[0].waived, kept)
    taken: dict[str, tuple[Figures, Figures]] = {}
    for refund in _in_turn(refunds):
        if refund.id in taken:  # The bank has sent it back.
            paid, kept = paid + taken[refund.id][0], kept + taken[refund.id][1]
            continue
        goods = Figures({keys[x["line_id"], x["product_id"]]: x["amount"] for x in refund.lines})
        from_kept = _borne_by_stores(refund, goods, kept)
        from_paid = (goods or from_kept) & paid
        from_paid += share(refund.amount - from_paid.total(), paid - from_paid)
        paid, kept = paid - from_paid, kept - from_kept
        taken[refund.id] = from_paid, from_kept
    for refund in refunds:
        from_paid, from_kept = taken.get(refund.id, (Figures(), Figures()))
        shares = [
            {
                "line_id": key[2],
                "product_id": key[3],
                "paid": from_paid[key],
                "kept": from_kept[key],
            }
            for key in from_paid | from_kept
        ]
        yield {"id": refund.id, "shares": json.dumps(shares)}


def _in_turn(refunds: list[Any]) -> list[Any]:
    """Each as it succeeded, again if it failed after that, and then those that are pending."""
    made = [r for r in refunds if r.succeeded_as or r.status == "succeeded"]
    turns = [(r.succeeded_as or 0, r) for r in made] + [
        (r.failed_as, r) for r in made if r.failed_as
    ]
    pending = [r for r in refunds if r.status == "pending"]
    return [refund for _, refund in sorted(turns, key=lambda turn: turn[0])] + pending


def _borne_by_stores(refund: Any, goods: Figures, kept: Figures) -> Figures:
    """A return fell on its own rates, then on its stores' others, and then on the other stores."""
    if refund.borne_by:
        kept = _only(kept, lambda key: key[0] == refund.borne_by)
    borne = goods & kept
    for rate in {key[:2] for key in goods}:
        left = _of_rate(goods, rate).total() - _of_rate(borne, rate).total()
        borne += share(left, _of_rate(kept - borne, rate))
    sellers = {key[0] for key in goods}
    borne += share(
        refund.amount - borne.total(), _only(kept - borne, lambda key: key[0] in sellers)
    )
    # The ledger has yet to book a pending return, which therefore can spare the other stores.
    if not (goods and refund.status == "pending"):
        borne += share(refund.amount - borne.total(), kept - borne)
    return borne


def _of_rate(figures: Figures, store_and_rate: tuple[str, int]) -> Figures:
    return _only(figures, lambda key: key[:2] == store_and_rate)


def _only(figures: Figures, wanted: Callable[[tuple[str, int, str, str]], bool]) -> Figures:
    return Figures({key: amount for key, amount in figures.items() if wanted(key)})
