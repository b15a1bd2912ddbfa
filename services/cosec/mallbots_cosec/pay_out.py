"""PayOut: transfer a payout to its store, and tell the ledger how that went."""

from pydantic import BaseModel

from mallbots_chassis.mapping import map_to
from mallbots_chassis.messages import Event
from mallbots_chassis.sagas.plan import Failure, Plan, Step
from mallbots_cosec import messages as m


class PayoutPending(Event):
    """With no `account` at the card processor, a person pays it and no saga starts."""

    topic = "mallbots.ledger.events"
    type = "mallbots.payout.pending.v1"

    store_id: str
    account: str | None
    amount: int
    currency: str


class Payout(PayoutPending):
    account: str
    # Empty until payments has replied.
    transfer_id: str


class TransferPending(Event):
    """It may wait for days, for the mall's money to settle or for the store's account."""

    topic = "mallbots.payments.events"
    type = "mallbots.transfer.pending.v1"

    waits_for: str | None = None


class Transferred(BaseModel):
    transfer_id: str


def fail_payout(payout: Payout, failure: Failure) -> m.FailPayout:
    return m.FailPayout(payout_id=payout.id, failure=failure.detail)


def transfer_payout(payout: Payout) -> m.TransferPayout:
    return map_to(m.TransferPayout, payout, payout_id=payout.id)


def keep_transfer(payout: Payout, reply: Transferred) -> Payout:
    return map_to(Payout, payout, transfer_id=reply.transfer_id)


def confirm_payout(payout: Payout) -> m.ConfirmPayout:
    return m.ConfirmPayout(payout_id=payout.id, transfer_id=payout.transfer_id)


# The ledger has taken the amount off the store's balance. Only the processor's refusal gives it
# back: after silence, the money may have gone.
PAY_OUT = Plan[Payout](
    "PayOut",
    Payout,
    Step(undo=fail_payout),
    Step(transfer_payout, pivot=True, keep=keep_transfer),
    Step(confirm_payout),
)
