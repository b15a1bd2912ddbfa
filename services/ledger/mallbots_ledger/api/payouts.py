"""The routes of payouts, and of the calendar that says when they are made."""

from datetime import date, datetime
from typing import Literal

from pydantic import Field

from mallbots_chassis.http.answers.paging import Page, Paging, matching
from mallbots_chassis.http.auth import Admin, Caller, Principal
from mallbots_chassis.http.etags import IfMatch, require_match
from mallbots_chassis.http.models import UNCHANGED, Body, Id, Name, Tagged, View
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import Answer, Router
from mallbots_chassis.ids import new_id
from mallbots_chassis.refusal import Forbidden, NotFound
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ledger.domain.accounts import Store
from mallbots_ledger.domain.calendar import THE_CALENDAR, AlreadyOpen, Calendar
from mallbots_ledger.domain.payout import NothingToPay, Payout, Status, WrongState, pay_out
from mallbots_ledger.paying_out import Stores
from mallbots_ledger.publishing import lock_calendar, publish_calendar, save_payout
from mallbots_ledger.queries import own_store
from mallbots_ledger.settings import LedgerSettings
from mallbots_ledger.tables import CALENDARS, PAYOUTS, STORES, payouts, sales
from mallbots_mall.pickup import DAYS

router = Router("ledger")

Day = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]


class NewPayout(Body):
    store_id: Id


class PaidByHand(Body):
    reference: Name = Field(description="The bank's.")


class CalendarChanges(Body):
    opening_date: date = Field(
        UNCHANGED,
        description="Orders paid under release 0.1.0 from this day on are paid out from here. "
        "Earlier ones count as settled. It can be set only once.",
    )
    payout_days: list[Day] = Field(UNCHANGED, max_length=7, description="As each one begins.")


class PayoutView(View):
    id: str
    store_id: str
    status: str = Field(description="pending, paid or failed")
    amount: int
    currency: str
    account: str | None = Field(
        description="At the processor. With none, a person pays it. One that the store no longer "
        "has reads `hidden`, except to an admin, since it may be an earlier owner's."
    )
    reference: str | None = Field(description="The bank's, or the id of the processor's transfer.")
    failure: str | None
    created_at: datetime


class CalendarView(Tagged):
    opening_date: date | None
    payout_days: list[str]


@router.post("/ledger/payouts", status_code=202, responses=refuses(NothingToPay, NotFound))
def start_payout(
    body: NewPayout,
    admin: Admin,
    tx: Transaction,
    answer: Answer,
    stores: Stores,
    settings: LedgerSettings,
) -> PayoutView:
    """It takes the store's whole balance, so of several at once only the first finds any."""
    account = stores.payout_account_of(STORES.read(tx, body.store_id).id, tx, admin)
    payout = pay_out(new_id(), STORES.lock(tx, body.store_id), account, settings.currency, tx.now)
    answer.headers["Location"] = f"/api/v1/ledger/payouts/{payout.id}"
    return PayoutView.model_validate(save_payout(tx, payout, settings))


@router.get("/ledger/payouts")
def list_payouts(
    caller: Caller,
    tx: Transaction,
    paging: Paging,
    store_id: str | None = None,
    status: Status | None = None,
) -> Page[PayoutView]:
    """Newest first. A store's owner may ask for that store's."""
    store = own_store(tx, store_id, caller) if store_id else None
    if not (store or caller.has("admin")):
        raise Forbidden("Name a store of yours, as store_id.")
    query = PAYOUTS.select.where(*matching(payouts, store_id=store_id, status=status))
    return paging.of(
        tx,
        query,
        lambda row: _view(PAYOUTS.parse(row), store, caller),
        by=[payouts.c.id],
        descending=True,
    )


@router.get("/ledger/payouts/{payout_id}")
def get_payout(payout_id: str, caller: Caller, tx: Transaction) -> PayoutView:
    payout = PAYOUTS.read(tx, payout_id)
    try:
        store = own_store(tx, payout.store_id, caller)
    except (Forbidden, NotFound):
        raise NotFound("payout", payout_id) from None
    return _view(payout, store, caller)


@router.post("/ledger/payouts/{payout_id}/paid", responses=refuses(WrongState))
def mark_paid(
    payout_id: str, body: PaidByHand, _: Admin, tx: Transaction, settings: LedgerSettings
) -> PayoutView:
    """For a store with no `payout_account`, once the bank has paid it."""
    payout = PAYOUTS.lock(tx, payout_id).by_hand().pay(body.reference)
    return PayoutView.model_validate(save_payout(tx, payout, settings))


@router.post("/ledger/payouts/{payout_id}/cancel", responses=refuses(WrongState))
def cancel_payout(
    payout_id: str, _: Admin, tx: Transaction, settings: LedgerSettings
) -> PayoutView:
    """For one that a person was to pay, and has not. Its amount returns to the balance."""
    payout = PAYOUTS.lock(tx, payout_id).by_hand().fail("An admin cancelled it.")
    return PayoutView.model_validate(save_payout(tx, payout, settings))


@router.get("/ledger/calendar")
def get_calendar(_: Admin, tx: Transaction) -> CalendarView:
    found = CALENDARS.read_all(tx, [THE_CALENDAR])
    return CalendarView.model_validate(found.get(THE_CALENDAR) or Calendar())


@router.patch("/ledger/calendar", responses=refuses(AlreadyOpen))
def change_calendar(
    body: CalendarChanges,
    _: Admin,
    tx: Transaction,
    settings: LedgerSettings,
    if_match: IfMatch = None,
) -> CalendarView:
    before = lock_calendar(tx)
    require_match(if_match, before.version)
    days = body.given().get("payout_days", before.payout_days)
    calendar = before.change(
        body.opening_date or before.opening_date, tuple(day for day in DAYS if day in days)
    )
    publish_calendar(tx, CALENDARS.save(tx, calendar.wound(tx.now, settings.time_zone)))
    if calendar.opening_date != before.opening_date:
        tx.execute(sales.update().where(sales.c.is_old).values(due_at=tx.now))
    return CalendarView.model_validate(calendar)


def _view(payout: Payout, store: Store | None, caller: Principal) -> PayoutView:
    view = PayoutView.model_validate(payout)
    if store and payout.account not in (None, store.payout_account) and not caller.has("admin"):
        view.account, view.failure = "hidden", view.failure and "The transfer was refused."
    return view
