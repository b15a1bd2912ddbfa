"""What the card processor remembers for other services. `mallbots recover` takes it to them."""

from datetime import datetime, timedelta
from typing import Annotated

from fastapi import Query
from pydantic import AwareDatetime, Field

from mallbots_chassis.http.auth import Admin
from mallbots_chassis.http.models import View
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import Router
from mallbots_chassis.mapping import map_to
from mallbots_chassis.restore import hold
from mallbots_chassis.restore.recoverer import NotRecovered
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.marks import Identity, Marks
from mallbots_payments.identity import read_identities
from mallbots_payments.processor.client import Processor

router = Router("restores")

# For a clock that was wrong. What a service knows already does no harm.
_MARGIN = timedelta(days=1)

Since = Annotated[
    AwareDatetime | None,
    Query(description="Where a database's memory ends. The answer begins a day earlier."),
]


class RememberedTransfer(View):
    id: str
    payout_id: str
    store_id: str
    account: str
    amount: int = Field(description="As it was made. A reversal is booked by itself.")
    currency: str
    created_at: datetime
    is_marked: bool = Field(
        description="With this mall's id. If not, it is this mall's only if its store is."
    )


class RememberedTransfers(View):
    items: list[RememberedTransfer]


class RememberedErasure(View):
    customer_id: str
    version: int = Field(description="The customer's, once erased.")


class RememberedErasures(View):
    items: list[RememberedErasure]
    is_whole: bool = Field(description="Whether erasures were recorded there by `since`.")


@router.get("/payments/remembered/transfers", responses=refuses(NotRecovered))
def list_remembered_transfers(
    _: Admin, tx: Transaction, processor: Processor, since: Since = None
) -> RememberedTransfers:
    """The payouts that the processor has made for this mall, oldest first."""
    identities = _identities(tx)
    marks = Marks(identities)
    # A database that is younger than the lost time may not know the mark that the mall had then.
    may_be_any = not _had_its_id(identities, since)
    return RememberedTransfers(
        items=[
            map_to(RememberedTransfer, each, is_marked=marks.is_ours(each.mark))
            for each in reversed(processor.connect.transfers_since(_with_a_margin(since)))
            if may_be_any or each.mark is None or marks.is_ours(each.mark)
        ]
    )


@router.get("/payments/remembered/erasures", responses=refuses(NotRecovered))
def list_remembered_erasures(
    _: Admin, tx: Transaction, processor: Processor, since: Since = None
) -> RememberedErasures:
    """The erasures that payments has recorded at the processor, oldest first."""
    identities = _identities(tx)
    marks, found = Marks(identities), processor.erasures_since(_with_a_margin(since))
    return RememberedErasures(
        items=[map_to(RememberedErasure, e) for e in reversed(found) if marks.is_ours(e.mark)],
        is_whole=_had_its_id(identities, since),
    )


def _identities(tx: Transaction) -> list[Identity]:
    """It ends the transaction, since the processor is asked next."""
    if (held := hold.find(tx)) and held.stage is not hold.HoldStage.RECOVERED:
        raise NotRecovered("Run `mallbots recover payments` first.")
    identities = read_identities(tx)
    tx.commit()
    return identities


def _had_its_id(identities: list[Identity], at: datetime | None) -> bool:
    if hold.is_undated(at):
        return not identities[0].follows_unmarked
    return at is not None and identities[0].since <= at


def _with_a_margin(since: datetime | None) -> datetime | None:
    return since - _MARGIN if since and since.timestamp() > 0 else None
