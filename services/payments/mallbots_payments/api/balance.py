"""An admin's routes for the mall's money at the processor."""

from dataclasses import replace

from pydantic import AwareDatetime, Field

from mallbots_chassis.http.auth import Admin
from mallbots_chassis.http.models import Body, View
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import Router
from mallbots_chassis.storage.restore_gate import Work
from mallbots_chassis.storage.transaction import Transaction
from mallbots_payments.calls.transfers import TransferCalls
from mallbots_payments.domain.balance import THE_BALANCE
from mallbots_payments.domain.invoice import WrongState
from mallbots_payments.domain.transfer import WaitsFor
from mallbots_payments.publishing import TRANSFER_PUBLISHER
from mallbots_payments.tables import BALANCE_SWEEPS, BEGINNING, TRANSFERS, transfers

router = Router("payments")
# An admin may have cancelled one in a restore's lost time, and does so again before `resume`.
correcting_router = Router("payments", writes_as=Work.CORRECTION)


class Reading(Body):
    since: AwareDatetime | None = Field(
        None, description="Read all from then on again, should a transaction have been missed."
    )


class TransferView(View):
    id: str = Field(description="Its payout's.")
    status: str
    waits_for: WaitsFor | None


@router.post("/payments/balance/read", status_code=204)
def read_balance(_: Admin, tx: Transaction, body: Reading | None = None) -> None:
    """Read the balance and its new transactions now, and try the transfers that wait."""
    sweep = BALANCE_SWEEPS.lock(tx, THE_BALANCE)
    if body and body.since:
        sweep = replace(sweep, since=max(min(sweep.since, body.since), BEGINNING))
        sweep = replace(sweep, after=None, newest=None)
    BALANCE_SWEEPS.save(tx, replace(sweep, due_at=tx.now))
    waiting = transfers.c.due_at > tx.now + TransferCalls.lease, transfers.c.waits_for.is_not(None)
    tx.execute(transfers.update().where(*waiting).values(due_at=tx.now))


@correcting_router.post(
    "/payments/transfers/{payout_id}/cancel", status_code=202, responses=refuses(WrongState)
)
def cancel_transfer(payout_id: str, _: Admin, tx: Transaction) -> TransferView:
    """For one that waits. Unless it has just been made, its payout fails within two minutes."""
    return TransferView.model_validate(
        TRANSFER_PUBLISHER.save(tx, TRANSFERS.lock(tx, payout_id).cancel(tx.now))
    )
