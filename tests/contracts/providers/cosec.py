from functools import partial

from mallbots_cosec import messages
from mallbots_cosec.create_order import CREATE_ORDER
from tests.contracts import market
from tests.contracts.provider import States
from tests.support.rig import REPLIES

state = States()

ORDER = {
    "id": "order-1",
    "customer_id": "customer-1",
    "payment_id": "payment-1",
    "items": [{"product_id": "product-1", "store_id": "store-1", "name": "Tea", "quantity": 2}],
    "stores": [{"id": "store-1", "name": "Grocer", "location": "Level 1"}],
    "total": 600,
    "currency": "USD",
}


# The refusal that leads to each undo.
REFUSALS = {
    messages.HandBackPayment: (messages.CreateShoppingList, "out_of_stock"),
    messages.ReleasePayment: (messages.ApproveOrder, "order_is_off"),
    messages.CancelShoppingList: (messages.ApproveOrder, "order_is_off"),
    messages.ReleaseSlot: (messages.ApproveOrder, "order_is_off"),
    messages.RejectOrder: (messages.ApproveOrder, "order_is_off"),
}


def answer(rig, sent, reason=None):
    reply = {"context": sent.row["reply_context"], "reason": reason, "detail": "Why not."}
    reply["data"] = {"transfer_id": "tr_1"}
    outcome = "refused" if reason else "succeeded"
    rig.handle(rig.envelope(REPLIES, f"mallbots.reply.{outcome}.v1", reply))


def run_until(rig, command, order=ORDER):
    """Answer each command of CreateOrder until only `command` is unanswered, and return that."""
    refusing, reason = REFUSALS.get(command, (None, None))
    rig.event("ordering", "order.created", **order)
    while commands := rig.sent():
        for sent in commands:
            if sent.type != command.type:
                answer(rig, sent, reason if refusing and sent.type == refusing.type else None)
        for sent in commands:
            if sent.type == command.type:
                return sent
    raise AssertionError(f"the saga never sent {command.__name__}")


@state("a saga is stuck")
def leave_a_command_unanswered(rig):
    run_until(rig, messages.AuthorizeCustomer)
    rig.pass_time(minutes=1)


for commands in CREATE_ORDER.commands.values():
    for command in commands:
        reach = partial(run_until, command=command)
        state[f"a saga has reached {command.__name__}"] = reach
        state[f"cheese has reached {command.__name__}"] = partial(reach, order=market.PLACED)


@state("a saga has completed")
def complete(rig):
    answer(rig, run_until(rig, messages.InitiateShopping))


@state("a saga has reached RestockGoods")
def start_return(rig):
    rig.event("payments", "refund.succeeded", **market.RETURNED)


@state("a saga has reached TransferPayout")
def start_payout(rig):
    rig.event("ledger", "payout.pending", id="payout-1", **market.PAYOUT)


@state("a saga has reached ConfirmPayout")
def transfer(rig, reason=None):
    start_payout(rig)
    answer(rig, rig.sent()[-1], reason)


@state("a saga has reached FailPayout")
def refuse_transfer(rig):
    transfer(rig, "transfer_refused")
