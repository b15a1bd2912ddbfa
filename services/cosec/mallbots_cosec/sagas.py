"""The two sagas of an order."""

from mallbots_cosec.domain import Plan, Saga, Step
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

# With every earlier revision that a stored saga may name.
PLANS = {(plan.name, plan.revision): plan for plan in (CREATE_ORDER, CANCEL_ORDER)}


def plan_of(saga: Saga) -> Plan:
    return PLANS[saga.name, saga.revision]
