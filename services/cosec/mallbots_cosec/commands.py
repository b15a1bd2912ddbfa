"""How each command of the mall's plans is built."""

from dataclasses import replace

from mallbots_chassis.sagas.plan import Failure
from mallbots_cosec.messages import (
    ApproveOrder,
    AuthorizeCustomer,
    CancelShoppingList,
    ConfirmPayment,
    ConfirmPayout,
    CreateShoppingList,
    FailPayout,
    HandBackPayment,
    InitiateShopping,
    ListItem,
    RejectOrder,
    ReleasePayment,
    ReleaseSlot,
    ReserveSlot,
    RestockGoods,
    Store,
    TransferPayout,
    Transferred,
)
from mallbots_cosec.money import Payout, Return
from mallbots_cosec.orders import Order, PlacedOrder

# After these, a client may place another order with the same hold.
_HOLD_STAYS_USABLE = ("out_of_stock", "slot_full", "customer_not_authorized")


def authorize_customer(order: PlacedOrder) -> AuthorizeCustomer:
    return AuthorizeCustomer(order_id=order.id, customer_id=order.customer_id)


def confirm_payment(order: PlacedOrder) -> ConfirmPayment:
    return ConfirmPayment(
        order_id=order.id,
        customer_id=order.customer_id,
        payment_id=order.payment_id,
        total=order.hold_amount,
        currency=order.currency,
    )


def release_payment(order: Order, _: Failure | None = None) -> ReleasePayment:
    return ReleasePayment(order_id=order.id)


def hand_back_or_release(order: PlacedOrder, failure: Failure) -> HandBackPayment | ReleasePayment:
    if failure.reason in _HOLD_STAYS_USABLE and not order.release_on_rejection:
        return HandBackPayment(order_id=order.id)
    return release_payment(order)


def create_shopping_list(order: PlacedOrder) -> CreateShoppingList:
    items = [
        ListItem(
            line_id=line.line_id,
            product_id=line.product_id,
            store_id=line.store_id,
            name=line.name,
            quantity=line.quantity,
            terms=line.terms,
        )
        for line in order.items
    ]
    stores = [Store(id=stop.id, name=stop.name, location=stop.location) for stop in order.stores]
    return CreateShoppingList(order_id=order.id, items=items, stores=stores, slot_id=order.slot_id)


def reserve_slot(order: PlacedOrder) -> ReserveSlot | None:
    return ReserveSlot(order_id=order.id, slot_id=order.slot_id) if order.slot_id else None


def release_slot(order: Order, _: Failure | None = None) -> ReleaseSlot | None:
    return ReleaseSlot(order_id=order.id) if order.slot_id else None


def cancel_shopping_list(order: Order, _: Failure | None = None) -> CancelShoppingList:
    return CancelShoppingList(order_id=order.id)


def cancel_unopened_list(order: PlacedOrder, failure: Failure) -> CancelShoppingList | None:
    """Nothing is reserved, but a client of release 0.1.0 waits to see this list cancelled."""
    return cancel_shopping_list(order) if failure.reason == "payment_refused" else None


def approve_order(order: PlacedOrder) -> ApproveOrder:
    return ApproveOrder(order_id=order.id)


def reject_order(order: PlacedOrder, failure: Failure) -> RejectOrder:
    return RejectOrder(order_id=order.id, reason=failure.reason, reason_detail=failure.detail)


def initiate_shopping(order: PlacedOrder) -> InitiateShopping:
    return InitiateShopping(order_id=order.id)


def restock_goods(back: Return) -> RestockGoods | None:
    return RestockGoods(order_id=back.order_id, in_all=back.restocked) if back.restocked else None


def transfer_payout(payout: Payout) -> TransferPayout:
    return TransferPayout(
        payout_id=payout.id,
        store_id=payout.store_id,
        account=payout.account,
        amount=payout.amount,
        currency=payout.currency,
    )


def keep_transfer(payout: Payout, reply: Transferred) -> Payout:
    return replace(payout, transfer_id=reply.transfer_id)


def confirm_payout(payout: Payout) -> ConfirmPayout:
    return ConfirmPayout(payout_id=payout.id, transfer_id=payout.transfer_id)


def fail_payout(payout: Payout, failure: Failure) -> FailPayout:
    return FailPayout(payout_id=payout.id, failure=failure.detail)
