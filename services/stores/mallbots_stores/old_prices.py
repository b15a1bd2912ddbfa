"""Prices that release 0.1.0 may have stored in whole units, until someone decides about them.

This release notes each price that it stores in such a currency, and any price without a note is
old. Marking the old ones at migration would miss what a 0.1.0 pod stores during the upgrade.
"""

from collections.abc import Iterable, Iterator
from typing import Literal

import sqlalchemy as sa
import structlog
from prometheus_client.core import Metric

from mallbots_chassis.observability.scraped_gauges import gauge
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.repository import ANY_OF_IDS
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.fields import MAX_MONEY
from mallbots_mall.money import ONCE_IN_WHOLE_UNITS, minor_digits
from mallbots_stores.domain import Product
from mallbots_stores.publishing import (
    append_to_product,
)
from mallbots_stores.tables import (
    MAY_BE_OLD,
    PRODUCT_LISTINGS,
    PRODUCTS,
    TRUSTED_PRICES,
    products,
    trusted_prices,
)

log = structlog.get_logger()

Outcome = Literal["corrected", "kept", "too_high", "not_old"]

WARN_EVERY_SECONDS = 3600

_IS_OLD = (
    MAY_BE_OLD,
    ~sa.exists().where(
        trusted_prices.c.id == products.c.id,
        trusted_prices.c.price == products.c.price,
        trusted_prices.c.currency == products.c.currency,
    ),
)
LISTINGS = PRODUCT_LISTINGS.select.where(*_IS_OLD)
_AMONG = sa.select(products.c.id).where(products.c.id == ANY_OF_IDS, *_IS_OLD)
_COUNT = sa.select(sa.func.count()).select_from(products).where(*_IS_OLD)


def trust(tx: Transaction, product: Product) -> Product:
    """Note that this price is in ISO 4217's minor units, so that it is never corrected."""
    if product.currency in ONCE_IN_WHOLE_UNITS:
        TRUSTED_PRICES.keep(tx, product)
    return product


def among(tx: Transaction, ids: Iterable[str]) -> set[str]:
    return set(tx.execute(_AMONG, {"ids": list(ids)}).scalars())


def corrected(product: Product) -> int | None:
    """None if that would be more than any price may be."""
    price: int = product.price * 10 ** minor_digits(product.currency)
    return price if price <= MAX_MONEY else None


def decide(tx: Transaction, ids: list[str], *, correct: bool) -> dict[str, Outcome]:
    locked = PRODUCTS.lock_all(tx, ids)
    outcomes: dict[str, Outcome] = dict.fromkeys(ids, "not_old")
    # Asked under the lock, so a repeat or a merchant's new price has either committed or waits.
    for id_ in among(tx, locked):
        product = locked[id_]
        if (price := corrected(product) if correct else product.price) is None:
            outcomes[id_] = "too_high"
        else:
            trust(tx, append_to_product(tx, product, product.change(price=price)))
            outcomes[id_] = "corrected" if correct else "kept"
    return outcomes


def gauges(tx: Transaction) -> Iterator[Metric]:
    yield gauge("mallbots_old_prices", "Waiting for `mallbots correct-prices`.", _count(tx))


def warn(database: Database) -> bool:
    if count := database.run(_count):
        log.warning(
            "prices from release 0.1.0 may be far too low",
            products=count,
            run="mallbots correct-prices --dry-run",
        )
    return False


def _count(tx: Transaction) -> int:
    count: int = tx.execute(_COUNT).scalar_one()
    return count
