"""What the stores that are open for orders still lack."""

from collections.abc import Iterator

import sqlalchemy as sa

from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.doctor.findings import Finding, advice
from mallbots_stores.products.queries import Condition, is_listed
from mallbots_stores.tables import products, stores

_MOST_NAMED = 5


def check_stores(tx: Transaction) -> Iterator[Finding]:
    if names := _open_stores(tx, stores.c.owner.is_(None)):
        yield advice(
            "no_owner",
            f"These stores have no owner: {names}.",
            remedy="Name one in each store's settings, and give them the role merchant at the "
            "issuer. See docs/opening-a-store.md.",
        )
    cannot_be_paid = stores.c.payout_account.is_(None) & stores.c.bank_account.is_(None)
    if names := _open_stores(tx, cannot_be_paid):
        yield advice(
            "no_payout_account",
            f"These stores have neither a Stripe account nor bank details: {names}.",
            remedy="Ask each owner to set up a Stripe account, or to enter bank details, in the "
            "store's settings. See docs/opening-a-store.md#get-paid.",
        )
    if names := _open_stores(tx, stores.c.legal_name.is_(None) | stores.c.address.is_(None)):
        yield advice(
            "no_legal_details",
            f"These stores' receipts lack a legal name or an address: {names}.",
            remedy="Enter them in each store's settings.",
        )
    goods = sa.exists().where(
        products.c.store_id == stores.c.id, is_listed(products, off_sale_in=None)
    )
    taxed_goods = goods.where(products.c.terms["tax_rate"].astext != "0")
    if names := _open_stores(tx, goods & ~taxed_goods):
        yield advice(
            "no_tax_rates",
            f"These stores have no tax rate on anything, so their receipts show no tax: {names}.",
            remedy="If they owe tax, set each product's rate, or import a file with the rates.",
        )


def _open_stores(tx: Transaction, condition: Condition) -> str:
    """The names of those that meet `condition`, or "" if none does."""
    query = sa.select(stores.c.name).where(stores.c.participating, condition)
    names = tx.execute(query.order_by(stores.c.name)).scalars().all()
    more = f" and {len(names) - _MOST_NAMED:,} more" if names[_MOST_NAMED:] else ""
    return ", ".join(names[:_MOST_NAMED]) + more
