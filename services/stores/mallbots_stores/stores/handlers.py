"""Messages in: a Stripe account that a store's owner has set up becomes its `payout_account`."""

from typing import Annotated

from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.messaging.locking import Lock
from mallbots_chassis.storage.transaction import Transaction
from mallbots_stores.messages import ConnectedAccountChanged
from mallbots_stores.publishing import STORE_PUBLISHER
from mallbots_stores.stores.domain import Store
from mallbots_stores.tables import HISTORY_GAPS, STORES

handlers = Handlers()


@handlers.on
def adopt_account(
    event: ConnectedAccountChanged,
    store: Annotated[Store | None, Lock(STORES, by=lambda event: event.store_id)],
    tx: Transaction,
) -> None:
    """Unless the owner or the payout account has changed since the owner asked for the setup.

    So a late or repeated event never undoes an admin's change, nor gives a new owner the last
    one's account.
    """
    if store and event.can_be_paid and _has_kept_its_payee(tx, store, since=event.store_version):
        STORE_PUBLISHER.append(tx, store, store.change(payout_account=event.account))


def _has_kept_its_payee(tx: Transaction, store: Store, since: int) -> bool:
    """Whether it is known to have had one owner and one payout account from that version on."""
    gap = HISTORY_GAPS.read_if_any(tx, store.id)
    if gap and since < gap.ends_at_version:
        return False
    history = STORES.states_of_changed(tx, {store.id: 0})[store.id]
    payees = {(each.owner, each.payout_account) for each in history if each.version >= since}
    return len(payees) == 1
