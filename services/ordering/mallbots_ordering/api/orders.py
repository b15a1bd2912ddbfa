"""The routes of orders."""

from typing import Annotated, Any

import sqlalchemy as sa
from fastapi import Query
from pydantic import Field, StrictBool

from mallbots_chassis.http.answers.event_history import StoredEvent, history_of
from mallbots_chassis.http.answers.paging import Page, Paging
from mallbots_chassis.http.auth import Caller, Principal
from mallbots_chassis.http.limits.quotas import MINUTE, Quota
from mallbots_chassis.http.models import Body, Id
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import KEY_REQUIRED, Answer, Router
from mallbots_chassis.ids import new_id
from mallbots_chassis.mapping import map_to
from mallbots_chassis.messaging.claim_check import ClaimCheck
from mallbots_chassis.refusal import TooManyRequests
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall import order_limits
from mallbots_mall.catalogue_copy import Stores
from mallbots_mall.fields import Money, Note, ReleaseOnRejection, SlotId
from mallbots_mall.pickup import as_code, code_of
from mallbots_mall.pricing import MAX_LINES, MAX_QUANTITY, QUOTE_REFUSALS, Quote
from mallbots_mall.roles import AT_THE_COUNTER, CounterStaff
from mallbots_ordering.api.views import OrderView, QuoteView
from mallbots_ordering.domain import Created, NotCancellable, Order, OrderStore
from mallbots_ordering.lines import OrderLine
from mallbots_ordering.publishing import ORDER_PUBLISHER
from mallbots_ordering.settings import OrderingSettings
from mallbots_ordering.tables import CODE, IS_FIRST, ORDERS, order_events

router = Router("orders")


class Line(Body):
    product_id: Id
    quantity: int = Field(strict=True, ge=1, le=MAX_QUANTITY, description="Grams, for kg.")
    substitutes: StrictBool = Field(False, description="Whether a picker may bring another.")
    note: Note | None = Field(None, description="For the picker.")


class Wanted(Body):
    items: list[Line] = Field(min_length=1, max_length=MAX_LINES)
    expected_total: Money | None = None
    slot_id: SlotId | None = None
    customer_id: Id | None = Field(None, description="For an admin who orders for a customer.")
    release_on_rejection: ReleaseOnRejection = True


class NewOrder(Wanted):
    payment_id: Id | None = Field(None, description="A card hold. An order of 0 needs none.")


@router.post("/orders/quote", responses=refuses(*QUOTE_REFUSALS))
def quote_order(body: Wanted, caller: Caller, tx: Transaction, stores: Stores) -> QuoteView:
    """What an order would cost now, and the hold that it needs. Nothing is reserved."""
    caller.acting_for(body.customer_id)
    quote = _quote(body, caller, tx, stores)
    return map_to(QuoteView, quote, items=[OrderLine.unpicked(item) for item in quote.items])


@router.post(
    "/orders",
    status_code=202,
    dependencies=[KEY_REQUIRED],
    responses=refuses(*QUOTE_REFUSALS, TooManyRequests),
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
    quote = _quote(body, caller, tx, stores)
    order_limits.must_have_a_hold(quote, body.payment_id)
    order_limits.must_fit_in_its_events(quote, claim_check)
    Quota("orders", settings.orders_per_minute, MINUTE).count(tx, caller)
    order_limits.count_a_free_booking(quote, body.slot_id, tx, caller, settings)
    created = Created(
        id=(id_ := new_id()),
        code=code_of(id_),
        customer_id=customer_id,
        payment_id=body.payment_id,
        items=tuple(OrderLine.unpicked(item) for item in quote.items),
        stores=tuple(map_to(OrderStore, store) for store in quote.stores),
        currency=quote.currency,
        created_at=tx.now,
        release_on_rejection=body.release_on_rejection,
        slot_id=body.slot_id,
    )
    answer.headers["Location"] = f"/api/v1/orders/{created.id}"
    return OrderView.model_validate(ORDER_PUBLISHER.start(tx, created))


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

    def view(row: sa.Row[Any]) -> OrderView:
        return OrderView.model_validate(ORDERS.read(tx, row.stream_id))

    return paging.of(tx, query, view, by=[id_], descending=True)


@router.get("/orders/{order_id}")
def get_order(order_id: str, caller: Caller, tx: Transaction) -> OrderView:
    return OrderView.model_validate(_own(ORDERS.read(tx, order_id), caller))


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
    return OrderView.model_validate(ORDER_PUBLISHER.append(tx, order, order.cancel("requested")))


def _quote(wanted: Wanted, caller: Principal, tx: Transaction, stores: Stores) -> Quote:
    prices = stores.price_list({line.product_id for line in wanted.items}, tx, caller)
    return prices.quote(wanted.items, wanted.expected_total)


def _own(order: Order, caller: Principal) -> Order:
    caller.must_own(order.customer_id, "order", order.id, unless=AT_THE_COUNTER)
    return order
