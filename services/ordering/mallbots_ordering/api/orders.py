"""The routes of orders."""

from typing import Annotated

import sqlalchemy as sa
from fastapi import Query
from pydantic import Field, StrictBool
from pydantic_core import to_json

from mallbots_chassis.http.answers.event_history import StoredEvent, history_of
from mallbots_chassis.http.answers.paging import Page, Paging
from mallbots_chassis.http.auth import Caller, Principal
from mallbots_chassis.http.limits.json_body import TooLarge
from mallbots_chassis.http.limits.quotas import DAY, MINUTE, Quota
from mallbots_chassis.http.models import Body, Id
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import KEY_REQUIRED, Answer, Router
from mallbots_chassis.ids import new_id
from mallbots_chassis.messaging.claim_check import ClaimCheck
from mallbots_chassis.refusal import Invalid, TooManyRequests
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.fields import Money, Note, SlotId
from mallbots_mall.least_order import OrderTooSmall, must_be_large_enough
from mallbots_mall.pickup import as_code, code_of
from mallbots_mall.roles import AT_THE_COUNTER, CounterStaff
from mallbots_ordering import pricing
from mallbots_ordering.api.views import OrderView as OrderView
from mallbots_ordering.api.views import QuoteView, item_view, view_of
from mallbots_ordering.domain import Created, NotCancellable, Order
from mallbots_ordering.messages import OrderItem
from mallbots_ordering.publishing import append_to_order, start_order
from mallbots_ordering.queries import Stores
from mallbots_ordering.settings import OrderingSettings
from mallbots_ordering.tables import CODE, IS_FIRST, ORDERS, order_events

router = Router("orders")


class Line(Body):
    product_id: Id
    quantity: int = Field(strict=True, ge=1, le=pricing.MAX_QUANTITY, description="Grams, for kg.")
    substitutes: StrictBool = Field(False, description="Whether a picker may bring another.")
    note: Note | None = Field(None, description="For the picker.")


class Wanted(Body):
    items: list[Line] = Field(min_length=1, max_length=pricing.MAX_LINES)
    expected_total: Money | None = None
    slot_id: SlotId | None = None
    customer_id: Id | None = Field(None, description="For an admin who orders for a customer.")
    release_on_rejection: bool = Field(
        True,
        strict=True,
        description="With false, a rejected order's card hold is kept for another order.",
    )


class NewOrder(Wanted):
    payment_id: Id | None = Field(None, description="A card hold. An order of 0 needs none.")


_UNPRICEABLE = (
    pricing.PriceChanged,
    pricing.UnknownProduct,
    pricing.StoreNotParticipating,
    OrderTooSmall,
)


@router.post("/orders/quote", responses=refuses(*_UNPRICEABLE))
def quote_order(
    body: Wanted, caller: Caller, tx: Transaction, stores: Stores, settings: OrderingSettings
) -> QuoteView:
    """What an order would cost now, and the hold that it needs. Nothing is reserved."""
    caller.acting_for(body.customer_id)
    quote = _quote(body, caller, tx, stores, settings)
    return QuoteView(
        items=[item_view(item) for item in quote.items],
        total=quote.total,
        hold_amount=quote.hold_amount,
        currency=settings.currency,
    )


@router.post(
    "/orders",
    status_code=202,
    dependencies=[KEY_REQUIRED],
    responses=refuses(*_UNPRICEABLE, TooManyRequests),
)
def place_order(
    body: NewOrder,
    caller: Caller,
    tx: Transaction,
    answer: Answer,
    stores: Stores,
    settings: OrderingSettings,
    claim_check: ClaimCheck,
) -> OrderView:
    """The order is accepted as `pending`, and is approved or rejected a moment later."""
    customer_id = caller.acting_for(body.customer_id)
    quote = _quote(body, caller, tx, stores, settings)
    if quote.hold_amount and body.payment_id is None:
        raise Invalid(("payment_id", "an order that costs anything needs a card hold"))
    created = Created(
        id=(id_ := new_id()),
        code=code_of(id_),
        customer_id=customer_id,
        payment_id=body.payment_id,
        items=quote.items,
        stores=quote.stores,
        currency=settings.currency,
        created_at=tx.now,
        release_on_rejection=body.release_on_rejection,
        slot_id=body.slot_id,
    )
    _require_room_for_later_messages(created, claim_check)
    Quota("orders", settings.orders_per_minute, MINUTE).count(tx, caller)
    if body.slot_id and not quote.hold_amount:
        Quota("pickup times with no card", settings.free_orders_per_day, DAY).count(tx, caller)
    answer.headers["Location"] = f"/api/v1/orders/{created.id}"
    return view_of(start_order(tx, created))


@router.get("/orders")
def find_orders(
    code: Annotated[str, Query(max_length=200, description="Case and spaces do not matter.")],
    _: CounterStaff,
    tx: Transaction,
    paging: Paging,
) -> Page[OrderView]:
    """Those with this code, newest first. It works while search is down or behind."""
    id_ = order_events.c.stream_id
    query = sa.select(id_).where(IS_FIRST, CODE.in_([as_code(code)]))
    return paging.of(
        tx, query, lambda row: view_of(ORDERS.read(tx, row.stream_id)), by=[id_], descending=True
    )


@router.get("/orders/{order_id}")
def get_order(order_id: str, caller: Caller, tx: Transaction) -> OrderView:
    return view_of(_own(ORDERS.read(tx, order_id), caller))


@router.get("/orders/{order_id}/history")
def get_order_history(
    order_id: str, caller: Caller, tx: Transaction, paging: Paging
) -> Page[StoredEvent]:
    _own(ORDERS.read(tx, order_id), caller)
    return history_of(tx, ORDERS, order_id, paging)


@router.post("/orders/{order_id}/cancel", responses=refuses(NotCancellable))
def cancel_order(order_id: str, caller: Caller, tx: Transaction) -> OrderView:
    """While it is pending or approved. Once it is ready, cancel its invoice."""
    order = _own(ORDERS.lock(tx, order_id), caller)
    return view_of(append_to_order(tx, order, order.cancel("requested")))


def _quote(
    wanted: Wanted, caller: Principal, tx: Transaction, stores: Stores, settings: OrderingSettings
) -> pricing.Quote:
    catalogue = stores.catalogue_of({line.product_id for line in wanted.items}, tx, caller)
    wishes = [pricing.Wish(x.product_id, x.quantity, x.substitutes, x.note) for x in wanted.items]
    quote = catalogue.quote(wishes, settings.currency, settings.weight_tolerance)
    quote.must_total(wanted.expected_total)
    must_be_large_enough(quote.items, settings.least_total)
    return quote


def _own(order: Order, caller: Principal) -> Order:
    caller.must_own(order.customer_id, "order", order.id, unless=AT_THE_COUNTER)
    return order


def _require_room_for_later_messages(created: Created, claim_check: ClaimCheck) -> None:
    # Later events fill in what was picked, perhaps with a substitute, and add a reason.
    now = to_json([[OrderItem.of(item) for item in created.items], created.stores])
    later = sum(1000 if item.terms.substitutes else 8 for item in created.items)
    if not claim_check.can_carry(len(now) + later + 10_000):
        raise TooLarge("With its product names the order is too large to send on. Split it in two.")
