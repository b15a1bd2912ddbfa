"""A payout, as each caller may see it."""

from collections.abc import Sequence
from datetime import datetime

from pydantic import Field

from mallbots_chassis.http.auth import Principal
from mallbots_chassis.http.models import View
from mallbots_chassis.mapping import map_to
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ledger.domain.accounts import BankAccount, Store
from mallbots_ledger.domain.payout import Payout, Progress, Stage
from mallbots_ledger.queries import progress_of
from mallbots_ledger.tables import STORES


class PayoutView(View):
    id: str
    store_id: str
    status: str = Field(description="pending, paid or failed")
    stage: Stage = Field(
        description="`to_send` waits for a person, and `transferring` for the processor. "
        "`waiting` cannot be transferred yet. `cancelled` is an admin's doing. `failed` is a "
        "transfer that the processor refused, or that an admin gave up."
    )
    waits_for: str | None = Field(
        description="While `waiting`: the mall's `funds`, the store's `account`, or `cancellation`."
    )
    amount: int
    reversed: int = Field(description="How much of its transfer was taken back, and is owed again.")
    currency: str
    account: str | None = Field(
        description="At the processor. With none, a person pays it. One that the store no longer "
        "has reads `hidden`, except to an admin, since it may be an earlier owner's."
    )
    bank_account: BankAccount | None = Field(
        description="For one that a person pays: the store's, as it was when the payout was made. "
        "Only an admin sees one that the store no longer has."
    )
    account_changed: bool = Field(
        description="It is still pending, and the store is now paid at another account."
    )
    reference: str | None = Field(description="The bank's, or the id of the processor's transfer.")
    failure: str | None
    created_at: datetime


def view_of(tx: Transaction, payout: Payout, caller: Principal) -> PayoutView:
    [view] = views_of(tx, [payout], caller)
    return view


def views_of(tx: Transaction, payouts: Sequence[Payout], caller: Principal) -> list[PayoutView]:
    stores = STORES.read_all(tx, {payout.store_id for payout in payouts})
    return [
        _view(progress, stores[progress.payout.store_id], caller)
        for progress in progress_of(tx, payouts).values()
    ]


def _view(progress: Progress, store: Store, caller: Principal) -> PayoutView:
    payout = progress.payout
    view = map_to(
        PayoutView,
        payout,
        stage=progress.stage,
        waits_for=progress.waits_for,
        reversed=progress.reversed,
        account_changed=payout.is_to_an_old_account(store),
    )
    if not caller.has("admin"):
        if payout.account not in (None, store.payout_account):
            view.account, view.failure = "hidden", view.failure and "The transfer was not made."
        if payout.bank_account != store.bank_account:
            view.bank_account = None
    return view
