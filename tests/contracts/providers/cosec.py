from functools import partial

from mallbots_cosec.sagas import CREATE_ORDER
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


def run_until(rig, command, refusing):
    """Answer each command of CreateOrder, refusing the one named, until it sends `command`."""
    rig.event("ordering", "order.created", **ORDER)
    while (sent := rig.sent()[-1]).type != command.type:
        outcome = "refused" if refusing and sent.type == refusing.type else "succeeded"
        reply = {"context": sent.row["reply_context"], "reason": "no", "detail": "Why not."}
        rig.handle(rig.envelope(REPLIES, f"mallbots.reply.{outcome}.v1", reply))


@state("a saga is stuck")
def leave_a_command_unanswered(rig):
    rig.event("ordering", "order.created", **ORDER)
    rig.pass_time(minutes=1)


PIVOT = CREATE_ORDER.steps[CREATE_ORDER.pivot].do
for step in CREATE_ORDER.steps:
    for command, refusing in ((step.do, None), (step.undo, PIVOT)):
        if command:
            reach = partial(run_until, command=command, refusing=refusing)
            state[f"a saga has reached {command.__name__}"] = reach


@state("a saga has completed")
def complete(rig):
    run_until(rig, CREATE_ORDER.steps[-1].do, refusing=None)
    [last] = rig.sql("SELECT reply_context FROM outbox ORDER BY position DESC LIMIT 1")
    reply = {"context": last["reply_context"]}
    rig.handle(rig.envelope(REPLIES, "mallbots.reply.succeeded.v1", reply))
