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

# Its pivot is the cancellation, which has happened already, so not even a refusal turns it back.
CANCEL_ORDER = Plan(
    "CancelOrder",
    Step(pivot=True),
    Step(ReleasePayment),
    Step(CancelShoppingList),
)

PLANS = {plan.name: plan for plan in (CREATE_ORDER, CANCEL_ORDER)}
