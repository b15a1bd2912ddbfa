"""The routes of orders."""

from datetime import datetime

from pydantic import Field
from pydantic_core import to_json

from mallbots_chassis.claim_check import ClaimCheck
from mallbots_chassis.http.auth import Caller, Principal
from mallbots_chassis.http.history import StoredEvent, history_of
from mallbots_chassis.http.limits import TooLarge
from mallbots_chassis.http.models import Body, Id, Money, View
from mallbots_chassis.http.paging import Page, Paging
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.quotas import MINUTE, Quota
from mallbots_chassis.http.router import KEY_REQUIRED, Answer, Router
from mallbots_chassis.ids import new_id
from mallbots_chassis.refusal import Invalid, TooManyRequests
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ordering import pricing
from mallbots_ordering.domain import Created, Item, NotCancellable, Order, code_of
from mallbots_ordering.publishing import append_to_order, start_order
from mallbots_ordering.queries import Stores
from mallbots_ordering.settings import OrderingSettings
from mallbots_ordering.tables import ORDERS

router = Router("orders")


class Line(Body):
    product_id: Id
    quantity: int = Field(strict=True, ge=1, le=pricing.MAX_QUANTITY)


class Wanted(Body):
    items: list[Line] = Field(min_length=1, max_length=pricing.MAX_LINES)
    expected_total: Money | None = None
    customer_id: Id | None = Field(None, description="For an admin who orders for a customer.")
    release_on_rejection: bool = Field(
        False,
        strict=True,
        description="Release the card hold if the order is rejected, so that it cannot be reused.",
    )


class NewOrder(Wanted):
    payment_id: Id | None = Field(None, description="A card hold. An order of 0 needs none.")


class ItemView(View):
    line_id: str = Field(description="Names the line within its order.")
    product_id: str
    store_id: str
    name: str
    unit_price: int
    quantity: int
    amount: int = Field(description="What the line costs as ordered.")
    picked: int | None
    picked_amount: int | None = Field(description="What the picked goods cost, once they are.")


class QuoteView(View):
    items: list[ItemView]
    total: int
    hold_amount: int = Field(description="What the card hold must cover.")
    currency: str


class OrderView(View):
    id: str
    code: str
    customer_id: str
    payment_id: str | None
    release_on_rejection: bool
    status: str
    reason: str | None
    reason_detail: str | None
    items: list[ItemView]
    total: int
    hold_amount: int = Field(description="What the card hold must cover.")
    picked_total: int | None = Field(description="What the picked goods cost, once they are.")
    currency: str
    version: int
    created_at: datetime


_UNPRICEABLE = pricing.PriceChanged, pricing.UnknownProduct, pricing.StoreNotParticipating


@router.post("/orders/quote", responses=refuses(*_UNPRICEABLE))
def quote_order(
    body: Wanted, caller: Caller, tx: Transaction, stores: Stores, settings: OrderingSettings
) -> QuoteView:
    """What an order would cost now, and the hold that it needs. Nothing is reserved."""
    caller.acting_for(body.customer_id)
    quote = _quote(body, caller, tx, stores, settings.currency)
    return QuoteView(
        items=[_item_view(item) for item in quote.items],
        total=quote.total,
        hold_amount=quote.hold_amount,
        currency=settings.currency,
    )


@router.post(
    "/orders",
    status_code=202,
    openapi_extra=KEY_REQUIRED,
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
    quote = _quote(body, caller, tx, stores, settings.currency)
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
    )
    _require_room_for_later_messages(created, claim_check)
    Quota("orders", settings.orders_per_minute, MINUTE).count(tx, caller)
    answer.headers["Location"] = f"/api/v1/orders/{created.id}"
    return _view(start_order(tx, created))


@router.get("/orders/{order_id}")
def get_order(order_id: str, caller: Caller, tx: Transaction) -> OrderView:
    return _view(_own(ORDERS.read(tx, order_id), caller))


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
    return _view(append_to_order(tx, order, order.cancel("requested")))


def _quote(
    wanted: Wanted, caller: Principal, tx: Transaction, stores: Stores, currency: str
) -> pricing.Quote:
    catalogue = stores.catalogue_of({line.product_id for line in wanted.items}, tx, caller)
    quote = catalogue.quote([(line.product_id, line.quantity) for line in wanted.items], currency)
    quote.must_total(wanted.expected_total)
    return quote


def _view(order: Order) -> OrderView:
    return OrderView(
        id=order.id,
        code=order.code,
        customer_id=order.customer_id,
        payment_id=order.payment_id,
        release_on_rejection=order.release_on_rejection,
        status=order.status,
        reason=order.reason,
        reason_detail=order.reason_detail,
        items=[_item_view(item) for item in order.items],
        total=order.total,
        hold_amount=order.hold_amount,
        picked_total=order.picked_total,
        currency=order.currency,
        version=order.version,
        created_at=order.created_at,
    )


def _item_view(item: Item) -> ItemView:
    return ItemView(
        line_id=item.line_id,
        product_id=item.product_id,
        store_id=item.store_id,
        name=item.name,
        unit_price=item.unit_price,
        quantity=item.quantity,
        amount=item.amount,
        picked=item.picked,
        picked_amount=item.picked_amount,
    )


def _own(order: Order, caller: Principal) -> Order:
    caller.must_own(order.customer_id, "order", order.id, unless="counter")
    return order


def _require_room_for_later_messages(created: Created, claim_check: ClaimCheck) -> None:
    # Later events fill in each line's `picked` and `picked_amount`, and add a reason.
    if not claim_check.can_carry(len(to_json(created)) + 8 * len(created.items) + 10_000):
        raise TooLarge("With its product names the order is too large to send on. Split it in two.")
