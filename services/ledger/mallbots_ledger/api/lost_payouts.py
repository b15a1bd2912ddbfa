"""The routes that book the payouts of a restore's lost time, when Kafka has lost them too."""

import sqlalchemy as sa
from pydantic import AwareDatetime, Field

from mallbots_chassis.http.auth import Admin
from mallbots_chassis.http.models import Body, Id, Name, View
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import Router
from mallbots_chassis.ids import new_id
from mallbots_chassis.refusal import NotFound, Refusal
from mallbots_chassis.restore.recovery import end_task, tell_a_person
from mallbots_chassis.storage.restore_gate import Work
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ledger.api.payout_views import PayoutView, view_of
from mallbots_ledger.bookkeeping import post_forgotten_payout, save_payout
from mallbots_ledger.domain.payout import Payout, Stage
from mallbots_ledger.publishing import PAYOUT_PUBLISHER
from mallbots_ledger.recovery import TRANSFERS_TASK
from mallbots_ledger.settings import LedgerSettings
from mallbots_ledger.tables import PAYOUTS, STORES, payouts
from mallbots_mall.money import format_money
from mallbots_mall.settings import Currency

router = Router("restores", writes_as=Work.CORRECTION)

_LARGEST = 10**15


class AlreadyBooked(Refusal):
    """The store has a paid payout of this amount with this reference: `payout_id`."""

    code = "already_booked"


class LostTransfer(Body):
    id: Id
    payout_id: Id
    store_id: Id
    account: str = Field(min_length=1, max_length=255)
    amount: int = Field(strict=True, ge=1, le=_LARGEST)
    currency: Currency
    created_at: AwareDatetime
    is_marked: bool = Field(description="If not, it is passed over unless its store is known.")


class LostTransfers(Body):
    items: list[LostTransfer] = Field(max_length=1000)
    is_last: bool = Field(description="No more are lost, so `resume` need not ask a person.")


class BookedTransfers(View):
    booked: int


class LostBankPayout(Body):
    store_id: Id
    amount: int = Field(strict=True, ge=1, le=_LARGEST)
    reference: Name = Field(description="The bank's.")


@router.post("/ledger/lost-transfers")
def book_lost_transfers(
    body: LostTransfers, _: Admin, tx: Transaction, settings: LedgerSettings
) -> BookedTransfers:
    """For `mallbots recover`. One whose payout the books have is passed over."""
    booked = 0
    for lost in body.items:
        is_ours = lost.is_marked or STORES.read_if_any(tx, lost.store_id) is not None
        is_ours = is_ours and lost.currency == settings.currency
        if is_ours and PAYOUTS.lock_if_any(tx, lost.payout_id) is None:
            pending = Payout(
                lost.payout_id,
                lost.store_id,
                lost.amount,
                lost.currency,
                lost.account,
                lost.created_at,
            )
            _book(tx, pending.pay(lost.id), settings)
            booked += 1
    if body.is_last:
        end_task(tx, TRANSFERS_TASK)
    return BookedTransfers(booked=booked)


@router.post(
    "/ledger/lost-bank-payouts", status_code=201, responses=refuses(AlreadyBooked, NotFound)
)
def book_lost_bank_payout(
    body: LostBankPayout, admin: Admin, tx: Transaction, settings: LedgerSettings
) -> PayoutView:
    """Money that the bank has sent. A payout of that amount which waits to be sent becomes paid."""
    tx.take_turns(f"lost payouts of {body.store_id}")
    alike = sa.select(payouts.c.id).filter_by(store_id=body.store_id, amount=body.amount)
    known = PAYOUTS.lock_all(tx, tx.execute(alike).scalars()).values()
    if twin := next((each for each in known if each.reference == body.reference), None):
        raise AlreadyBooked(f"This is payout {twin.id}.", payout_id=twin.id)
    if waiting := next((each for each in known if each.stage is Stage.TO_SEND), None):
        return view_of(tx, save_payout(tx, waiting.pay(body.reference), settings), admin)
    store = STORES.lock(tx, body.store_id)
    pending = Payout(new_id(), store.id, body.amount, settings.currency, None, tx.now)
    return view_of(tx, _book(tx, pending.pay(body.reference), settings), admin)


def _book(tx: Transaction, paid: Payout, settings: LedgerSettings) -> Payout:
    post_forgotten_payout(tx, paid, settings)
    if (balance := STORES.lock(tx, paid.store_id).balance) < 0:
        detail = (
            f"After payout {paid.id} it has had {format_money(-balance, paid.currency)} more than "
            "the books show it earned, probably for lost sales. Its next sales make that up."
        )
        tell_a_person(tx, f"store {paid.store_id}", detail)
    return PAYOUT_PUBLISHER.save(tx, paid)
