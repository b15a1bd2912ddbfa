"""The mall's sagas."""

from typing import Any

from mallbots_chassis.sagas.plan import Plan, Step, Together
from mallbots_cosec.commands import (
    approve_order,
    authorize_customer,
    cancel_shopping_list,
    cancel_unopened_list,
    confirm_payment,
    confirm_payout,
    create_shopping_list,
    fail_payout,
    hand_back_or_release,
    initiate_shopping,
    keep_transfer,
    reject_order,
    release_payment,
    release_slot,
    reserve_slot,
    restock_goods,
    transfer_payout,
)
from mallbots_cosec.money import Payout, Return
from mallbots_cosec.orders import ABORTED, TIMED_OUT, Order, PlacedOrder

# The card comes before the stock, so an order with no hold behind it reserves nothing.
CREATE_ORDER = Plan[PlacedOrder](
    "CreateOrder",
    PlacedOrder,
    Step(undo=reject_order),
    Step(undo=cancel_unopened_list),
    Together(Step(authorize_customer), Step(confirm_payment, undo=hand_back_or_release)),
    Together(
        Step(create_shopping_list, undo=cancel_shopping_list), Step(reserve_slot, undo=release_slot)
    ),
    Step(approve_order, pivot=True),
    Step(initiate_shopping),
    revision=2,
    if_timed_out=TIMED_OUT,
    if_aborted=ABORTED,
)

# Its pivot is the cancellation, which has happened already, so not even a refusal turns it back.
CANCEL_ORDER = Plan[Order](
    "CancelOrder",
    Order,
    Step(pivot=True),
    Step(release_payment),
    Together(Step(cancel_shopping_list), Step(release_slot)),
    revision=2,
)

# Its pivot is the refund. It starts when that has succeeded, so one that fails restocks nothing.
RETURN_GOODS = Plan[Return]("ReturnGoods", Return, Step(pivot=True), Step(restock_goods))

# The ledger has taken the amount off the store's balance. Only the processor's refusal gives it
# back: after silence, the money may have gone.
PAY_OUT = Plan[Payout](
    "PayOut",
    Payout,
    Step(undo=fail_payout),
    Step(transfer_payout, pivot=True, keep=keep_transfer),
    Step(confirm_payout),
)

# Only for the sagas that release 0.1.0 started.
CREATE_ORDER_1 = Plan[PlacedOrder](
    "CreateOrder",
    PlacedOrder,
    Step(undo=reject_order),
    Step(authorize_customer),
    Step(create_shopping_list, undo=cancel_shopping_list),
    Step(confirm_payment, undo=release_payment),
    Step(approve_order, pivot=True),
    Step(initiate_shopping),
    if_timed_out=TIMED_OUT,
    if_aborted=ABORTED,
)

CANCEL_ORDER_1 = Plan[Order](
    "CancelOrder", Order, Step(pivot=True), Step(release_payment), Step(cancel_shopping_list)
)

_ALL: list[Plan[Any]] = [
    CREATE_ORDER,
    CANCEL_ORDER,
    RETURN_GOODS,
    PAY_OUT,
    CREATE_ORDER_1,
    CANCEL_ORDER_1,
]
PLANS = {(plan.name, plan.revision): plan for plan in _ALL}
