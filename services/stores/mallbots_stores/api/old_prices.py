"""The routes that list, correct or keep the prices that release 0.1.0 stored in whole units."""

from collections import Counter
from typing import Any

import sqlalchemy as sa
import structlog
from pydantic import Field

from mallbots_chassis.http.answers.paging import Page, Paging, matching
from mallbots_chassis.http.auth import Admin, Principal
from mallbots_chassis.http.models import Body, Id, View
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import Router
from mallbots_chassis.refusal import NotFound
from mallbots_chassis.storage.transaction import Transaction
from mallbots_stores import old_prices
from mallbots_stores.api.access import (
    MANAGERS,
    Keeper,
    must_be,
)
from mallbots_stores.tables import PRODUCT_LISTINGS, STORE_LISTINGS, products

log = structlog.get_logger()

router = Router("products")


class OldPrice(View):
    id: str
    store_id: str
    sku: str
    name: str
    currency: str
    price: int = Field(description="As it is stored, shown and charged.")
    corrected_price: int | None = Field(description="Null if that is more than a price may be.")


class Chosen(Body):
    ids: list[Id] = Field(max_length=200)


class Decided(View):
    outcomes: dict[str, old_prices.Outcome] = Field(description="By product id.")


@router.get("/ops/stores/old-prices", responses=refuses(NotFound))
def list_old_prices(
    _: Admin, tx: Transaction, paging: Paging, store_id: Id | None = None
) -> Page[OldPrice]:
    """Prices that release 0.1.0 stored in a currency, such as HUF, that it gave no decimals."""
    if store_id is not None:
        STORE_LISTINGS.read(tx, store_id)
    query = old_prices.LISTINGS.where(*matching(products, store_id=store_id))
    return paging.of(tx, query, _view, by=[products.c.id])


@router.get("/stores/{store_id}/old-prices")
def list_store_old_prices(
    store_id: str, caller: Keeper, tx: Transaction, paging: Paging
) -> Page[OldPrice]:
    """The prices of one store that wait for an admin to correct or keep them."""
    must_be(MANAGERS, STORE_LISTINGS.read(tx, store_id), caller)
    query = old_prices.LISTINGS.where(products.c.store_id == store_id)
    return paging.of(tx, query, _view, by=[products.c.id])


@router.post("/ops/stores/old-prices/correct")
def correct_old_prices(body: Chosen, caller: Admin, tx: Transaction) -> Decided:
    """Take these prices as whole units, and store them in minor units. A repeat changes nothing."""
    return _decide(tx, body.ids, caller, correct=True)


@router.post("/ops/stores/old-prices/keep")
def keep_old_prices(body: Chosen, caller: Admin, tx: Transaction) -> Decided:
    """Say that these prices are in minor units already."""
    return _decide(tx, body.ids, caller, correct=False)


def _decide(tx: Transaction, ids: list[str], caller: Principal, *, correct: bool) -> Decided:
    outcomes = old_prices.decide(tx, ids, correct=correct)
    tally = {str(outcome): n for outcome, n in Counter(outcomes.values()).items()}
    tx.after_commit(lambda: log.info("old prices decided", by=caller.id, **tally))
    return Decided(outcomes=outcomes)


def _view(row: sa.Row[Any]) -> OldPrice:
    product = PRODUCT_LISTINGS.parse(row)
    return OldPrice(
        id=product.id,
        store_id=product.store_id,
        sku=product.sku,
        name=product.name,
        currency=product.currency,
        price=product.price,
        corrected_price=old_prices.corrected(product),
    )
