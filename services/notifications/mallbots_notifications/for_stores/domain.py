"""Webhooks' endpoints and deliveries, stores' emails, and which stores an order is from."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from fnmatch import fnmatchcase
from typing import Any

from mallbots_chassis.calls.owing import Owing

EVENTS = (
    *(f"order.{name}" for name in ("approved", "ready", "completed", "rejected", "cancelled")),
    "refund.succeeded",
    "stock.counted",
    "stock.moved",
)
GIVE_UP_AFTER, KEPT_FOR = timedelta(days=3), timedelta(days=30)
_FIRST_PAUSE, _LONGEST_PAUSE = timedelta(seconds=2), timedelta(hours=1)


class Status(StrEnum):
    PENDING = "pending"
    DELIVERED = "delivered"
    FAILED = "failed"


@dataclass(frozen=True)
class Endpoint(Owing):
    """It is the endpoint that owes a call, so each has at most one under way."""

    url: str
    secret: str
    events: tuple[str, ...]
    store_id: str | None
    created_at: datetime
    removed: bool = False
    # Admins can read the secret, until one says that it has been copied.
    shows_secret: bool = False

    def wants(self, event: str, at: datetime) -> bool:
        """Nothing from before it was registered, however late that arrives."""
        return at >= self.created_at and any(fnmatchcase(event, each) for each in self.events)

    def wake(self, now: datetime) -> "Endpoint":
        """Make it due, unless it has tries: its timer is then a lease or a backoff."""
        return self if self.tries or self.removed else replace(self, due_at=now)

    def remove(self) -> "Endpoint":
        """What is pending is not sent."""
        return replace(self.end_call(), removed=True, url="", secret="")


@dataclass(frozen=True)
class Delivery:
    id: str
    endpoint_id: str
    type: str
    data: dict[str, Any]
    created_at: datetime
    pending_since: datetime
    next_try_at: datetime | None
    status: Status = Status.PENDING
    tries: int = 0
    last_error: str | None = None

    def tried(self, error: str | None, now: datetime) -> "Delivery":
        """One that fails goes to the back, so that it does not block those that would work."""
        tried = replace(self, tries=self.tries + 1, last_error=error, next_try_at=None)
        age = now - self.pending_since
        if error is None or age >= GIVE_UP_AFTER:
            return replace(tried, status=Status.FAILED if error else Status.DELIVERED)
        return replace(tried, next_try_at=now + min(max(age / 4, _FIRST_PAUSE), _LONGEST_PAUSE))

    def again(self, now: datetime) -> "Delivery":
        return replace(self, status=Status.PENDING, pending_since=now, next_try_at=now)


@dataclass(frozen=True)
class Sellers:
    """The stores of an order, by which its refunds find their endpoints."""

    id: str
    store_ids: tuple[str, ...]
    # The order's, as last heard of.
    version: int
    # None in what release 0.2.0 stored.
    store_by_line: dict[str, str] | None


@dataclass(frozen=True)
class StoreMail(Owing):
    """A store's part of one order."""

    order_id: str
    store_id: str
    order: dict[str, Any]
    created_at: datetime
    # Why it was not sent, once it has ended without that.
    detail: str | None = None

    def end(self, detail: str | None) -> "StoreMail":
        return replace(self.end_call(), detail=detail)
