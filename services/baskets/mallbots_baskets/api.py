"""HTTP in."""

from dataclasses import replace
from typing import Annotated

from fastapi import Path
from pydantic import Field, StrictBool

from mallbots_baskets.current_basket import lock_current, read_current
from mallbots_baskets.domain import Basket, BasketChanged, CheckedOut, Closed, Line, Started, Status
from mallbots_baskets.publishing import CHECKOUT_PUBLISHER
from mallbots_baskets.settings import BasketsSettings
from mallbots_baskets.tables import BASKETS
from mallbots_baskets.views import BasketView, view_of
from mallbots_chassis.http.auth import Caller, Principal
from mallbots_chassis.http.limits.quotas import MINUTE, Quota
from mallbots_chassis.http.models import UNCHANGED, Body, Id, View
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import KEY_REQUIRED, Answer, Router
from mallbots_chassis.ids import new_id
from mallbots_chassis.messaging.claim_check import ClaimCheck
from mallbots_chassis.refusal import NotFound, TooManyRequests
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall import order_limits
from mallbots_mall.catalogue_copy import Stores
from mallbots_mall.fields import Money, Note, ReleaseOnRejection, SlotId
from mallbots_mall.pricing import (
    MAX_QUANTITY,
    QUOTE_REFUSALS,
    PriceList,
    StoreNotParticipating,
    UnknownProduct,
)

router = Router("baskets")

ProductId = Annotated[str, Path(max_length=64)]


class NewBasket(Body):
    customer_id: Id | None = Field(None, description="For an admin who acts for a customer.")


class Preferences(Body):
    substitutes: StrictBool = Field(UNCHANGED, description="Whether a picker may bring another.")
    note: Note | None = Field(UNCHANGED, description="For the picker.")


class Wanted(Preferences):
    quantity: int = Field(strict=True, ge=1, le=MAX_QUANTITY)


class Checkout(Body):
    payment_id: Id | None = Field(None, description="A card hold. A basket of 0 needs none.")
    slot_id: SlotId | None = None
    expected_total: Money | None = None
    expected_version: int | None = Field(
        None, strict=True, ge=1, description="The `version` of the basket that was shown."
    )
    release_on_rejection: ReleaseOnRejection = True


class Filled(View):
    basket_id: str


class Accepted(View):
    order_id: str


@router.post("/baskets", status_code=201, responses=refuses(TooManyRequests))
def start_basket(
    caller: Caller,
    tx: Transaction,
    answer: Answer,
    stores: Stores,
    settings: BasketsSettings,
    body: NewBasket | None = None,
) -> BasketView:
    customer_id = caller.acting_for(body.customer_id if body else None)
    basket = _start(tx, caller, customer_id, (), answer, settings)
    return view_of(basket, stores.price_list([], tx, caller))


@router.post("/baskets/current", responses={201: {"model": BasketView}} | refuses(TooManyRequests))
def find_or_start_basket(
    caller: Caller, tx: Transaction, answer: Answer, stores: Stores, settings: BasketsSettings
) -> BasketView:
    """The caller's one open basket, the same on every device. A new one is a 201."""
    basket = _current_or_new(tx, caller, caller.id, answer, settings)
    return view_of(basket, stores.price_list(basket.product_ids, tx, caller))


@router.get("/baskets/current")
def get_current_basket(caller: Caller, tx: Transaction, stores: Stores) -> BasketView:
    """The same basket, or a 404 where a POST would start one."""
    if (basket := read_current(tx, caller.id)) is None:
        raise NotFound("basket", "current")
    return view_of(basket, stores.price_list(basket.product_ids, tx, caller))


@router.get("/baskets/{basket_id}")
def get_basket(basket_id: str, caller: Caller, tx: Transaction, stores: Stores) -> BasketView:
    """With today's prices. A line that can no longer be bought is not `available`."""
    basket = _own(BASKETS.read(tx, basket_id), caller)
    return view_of(basket, stores.price_list(_ids_to_price(basket), tx, caller))


@router.delete("/baskets/{basket_id}", status_code=204, responses=refuses(Closed))
def delete_basket(basket_id: str, caller: Caller, tx: Transaction) -> None:
    basket = _own(BASKETS.lock(tx, basket_id), caller)
    BASKETS.append(tx, basket, basket.delete())


@router.put(
    "/baskets/{basket_id}/items/{product_id}",
    responses=refuses(Closed, UnknownProduct, StoreNotParticipating, TooManyRequests),
)
def set_item(
    basket_id: str,
    product_id: ProductId,
    body: Wanted,
    caller: Caller,
    tx: Transaction,
    stores: Stores,
    settings: BasketsSettings,
) -> BasketView:
    """Set the quantity, in grams for kg. Nothing is reserved until the checkout."""
    basket, prices = _lock_with_prices(tx, basket_id, caller, stores, product_id)
    basket.must_be_open()
    product = prices.product_on_sale(product_id)
    new = Line(product_id, product.name, body.quantity, price_when_added=product.price)
    line = replace(basket.line_of(product_id) or new, name=product.name, **body.given())
    return view_of(_set_line(tx, caller, basket, line, settings), prices)


@router.patch("/baskets/{basket_id}/items/{product_id}", responses=refuses(Closed, TooManyRequests))
def change_preferences(
    basket_id: str,
    product_id: ProductId,
    body: Preferences,
    caller: Caller,
    tx: Transaction,
    stores: Stores,
    settings: BasketsSettings,
) -> BasketView:
    """Change a line's note or substitutes, and leave its quantity. A 404 if it has been removed."""
    basket, prices = _lock_with_prices(tx, basket_id, caller, stores)
    basket.must_be_open()
    if (line := basket.line_of(product_id)) is None:
        raise NotFound("line", product_id)
    return view_of(_set_line(tx, caller, basket, replace(line, **body.given()), settings), prices)


@router.delete("/baskets/{basket_id}/items/{product_id}", responses=refuses(Closed))
def remove_item(
    basket_id: str,
    product_id: ProductId,
    caller: Caller,
    tx: Transaction,
    stores: Stores,
    settings: BasketsSettings,
) -> BasketView:
    basket, prices = _lock_with_prices(tx, basket_id, caller, stores)
    changes = basket.remove_line(product_id, tx.now + settings.basket_ttl)
    return view_of(BASKETS.append(tx, basket, changes), prices)


@router.post(
    "/baskets/{basket_id}/checkout",
    status_code=202,
    responses=refuses(Closed, BasketChanged, *QUOTE_REFUSALS, TooManyRequests),
)
def check_out(
    basket_id: str,
    body: Checkout,
    caller: Caller,
    tx: Transaction,
    answer: Answer,
    stores: Stores,
    claim_check: ClaimCheck,
    settings: BasketsSettings,
) -> Accepted:
    """The order exists a moment later. Checking out again names the same order."""
    basket, prices = _lock_with_prices(tx, basket_id, caller, stores)
    if basket.checkout is None:
        basket.must_be_ready_to_check_out(body.expected_version)
        quote = prices.quote(basket.lines, body.expected_total)
        order_limits.must_have_a_hold(quote, body.payment_id)
        order_limits.must_fit_in_its_events(quote, claim_check)
        Quota("checkouts", settings.checkouts_per_minute, MINUTE).count(tx, caller)
        order_limits.count_a_free_booking(quote, body.slot_id, tx, caller, settings)
        checkout = CheckedOut(
            payment_id=body.payment_id,
            items=quote.items,
            stores=quote.stores,
            currency=quote.currency,
            release_on_rejection=body.release_on_rejection,
            slot_id=body.slot_id,
            product_versions={id_: each.version for id_, each in prices.catalogue.products.items()},
        )
        CHECKOUT_PUBLISHER.save(tx, basket, checkout)
    answer.headers["Location"] = f"/api/v1/orders/{basket.id}"
    return Accepted(order_id=basket.id)


@router.post(
    "/baskets/{basket_id}/reopen",
    status_code=201,
    responses={200: {"model": BasketView}} | refuses(TooManyRequests),
)
def reopen_basket(
    basket_id: str,
    caller: Caller,
    tx: Transaction,
    answer: Answer,
    stores: Stores,
    settings: BasketsSettings,
) -> BasketView:
    """A new basket with this one's lines, as after a rejection. An open one is a 200.

    So is a repeat, which gets the same new basket for as long as that is current and unchanged.
    """
    basket = _own(BASKETS.read(tx, basket_id), caller)
    prices = stores.price_list(basket.product_ids, tx, caller)
    if basket.status is Status.OPEN:
        answer.status = 200
        return view_of(basket, prices)
    current = lock_current(tx, basket.customer_id)
    if current and current.version == 1 and current.lines == basket.lines:
        answer.status = 200
        return view_of(current, prices)
    reopened = _start(tx, caller, basket.customer_id, basket.lines, answer, settings)
    return view_of(reopened, prices)


@router.post(
    "/baskets/{basket_id}/put-back",
    dependencies=[KEY_REQUIRED],
    responses={201: {"model": Filled}} | refuses(TooManyRequests),
)
def put_back(
    basket_id: str, caller: Caller, tx: Transaction, answer: Answer, settings: BasketsSettings
) -> Filled:
    """Add this basket's lines to its customer's current one, as after a rejection."""
    old = _own(BASKETS.read(tx, basket_id), caller)
    basket = _current_or_new(tx, caller, old.customer_id, answer, settings)
    if basket.id != old.id:
        Quota("changes to baskets", settings.basket_changes_per_minute, MINUTE).count(tx, caller)
        BASKETS.append(tx, basket, basket.add_lines(old.lines, tx.now + settings.basket_ttl))
    return Filled(basket_id=basket.id)


def _set_line(
    tx: Transaction, caller: Principal, basket: Basket, line: Line, settings: BasketsSettings
) -> Basket:
    changes = basket.set_line(line, tx.now + settings.basket_ttl)
    Quota("changes to baskets", settings.basket_changes_per_minute, MINUTE).count(tx, caller)
    return BASKETS.append(tx, basket, changes)


def _current_or_new(
    tx: Transaction, caller: Principal, customer_id: str, answer: Answer, settings: BasketsSettings
) -> Basket:
    if basket := lock_current(tx, customer_id):
        return basket
    answer.status = 201
    return _start(tx, caller, customer_id, (), answer, settings)


def _start(
    tx: Transaction,
    caller: Principal,
    customer_id: str,
    lines: tuple[Line, ...],
    answer: Answer,
    settings: BasketsSettings,
) -> Basket:
    Quota("new baskets", settings.baskets_per_minute, MINUTE).count(tx, caller)
    basket = BASKETS.start(tx, Started(new_id(), customer_id, lines, tx.now + settings.basket_ttl))
    answer.headers["Location"] = f"/api/v1/baskets/{basket.id}"
    return basket


def _lock_with_prices(
    tx: Transaction, basket_id: str, caller: Principal, stores: Stores, *adding: str
) -> tuple[Basket, PriceList]:
    """Asking stores lets go of the lock, so this starts again if the basket changed meanwhile."""
    while True:
        basket = _own(BASKETS.lock(tx, basket_id), caller)
        prices = stores.price_list({*_ids_to_price(basket), *adding}, tx, caller)
        if BASKETS.lock(tx, basket_id).version == basket.version:
            return basket, prices


def _ids_to_price(basket: Basket) -> list[str]:
    return [] if basket.checkout else basket.product_ids


def _own(basket: Basket, caller: Principal) -> Basket:
    caller.must_own(basket.customer_id, "basket", basket.id)
    return basket
