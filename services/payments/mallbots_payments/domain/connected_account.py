"""A store's own account at the processor, which its owner sets up on the processor's pages."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum

from mallbots_chassis.calls.owing import Owing
from mallbots_chassis.ids import id_of
from mallbots_chassis.refusal import Refusal

_SHORTEST_PAUSE, _LONGEST_PAUSE = timedelta(minutes=1), timedelta(hours=1)
_WATCHED_FOR = timedelta(days=30)


class HasPayoutAccount(Refusal):
    """The store is paid at an account that an admin has given it. Only an admin can change that."""

    code = "has_payout_account"


class NoOwner(Refusal):
    """An account belongs to a store's owner, and this store has none."""

    code = "no_owner"


class ConnectRefused(Refusal):
    """The card processor would not make the account or its link. See `detail`."""

    code = "connect_refused"


class AccountStatus(StrEnum):
    NONE = "none"
    UNFINISHED = "unfinished"
    UNDER_REVIEW = "under_review"
    READY = "ready"
    REJECTED = "rejected"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Standing:
    """How an account stands. A ready one takes transfers, but may yet keep them from its bank."""

    status: AccountStatus
    pays_its_bank: bool = False


@dataclass(frozen=True)
class ConnectedAccount(Owing):
    """Until it can be paid, its timer reads it again, since a review may end at any time."""

    store_id: str
    account: str
    # The store's version when its owner last asked. Stores takes the account only if neither the
    # owner nor the payout account has changed since then.
    store_version: int
    asked_at: datetime
    can_be_paid: bool = False
    version: int = 0

    def ask_again(self, store_version: int, now: datetime) -> "ConnectedAccount":
        asked = replace(self, store_version=store_version, asked_at=now, version=self.version + 1)
        return asked.end_call(now + _SHORTEST_PAUSE)

    def observe(self, standing: Standing, now: datetime) -> "ConnectedAccount":
        can_be_paid, age = standing.status is AccountStatus.READY, now - self.asked_at
        version = self.version + (can_be_paid != self.can_be_paid)
        pause = min(max(age / 4, _SHORTEST_PAUSE), _LONGEST_PAUSE)
        due_at = None if can_be_paid or age > _WATCHED_FOR else now + pause
        return replace(self, can_be_paid=can_be_paid, version=version).end_call(due_at)


def id_for(store_id: str, owner: str) -> str:
    """Each of a store's owners has an account of their own."""
    return id_of(f"{store_id}/account/{owner}")
