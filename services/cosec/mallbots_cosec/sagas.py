"""The two sagas of an order."""

from mallbots_cosec.domain import Plan, Step
from mallbots_cosec.messages import (
    ApproveOrder,
    AuthorizeCustomer,
    CancelShoppingList,
    ConfirmPayment,
    CreateShoppingList,
    InitiateShopping,
    RejectOrder,
    ReleasePayment,
)

CREATE_ORDER = Plan(
    "CreateOrder",
    Step(undo=RejectOrder),
    Step(AuthorizeCustomer),
    Step(CreateShoppingList, undo=CancelShoppingList),
    Step(ConfirmPayment, undo=ReleasePayment),
    Step(ApproveOrder, pivot=True),
    Step(InitiateShopping),
)

# The order is cancelled already, so there is no turning back from the first step on.
CANCEL_ORDER = Plan(
    "CancelOrder",
    Step(ReleasePayment, pivot=True),
    Step(CancelShoppingList),
)

PLANS = {plan.name: plan for plan in (CREATE_ORDER, CANCEL_ORDER)}
