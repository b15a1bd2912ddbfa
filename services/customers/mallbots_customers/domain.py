"""Who may order."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from mallbots_chassis.refusal import Refusal

# Just over Kafka's segment.ms.
_SEGMENT_AGE = timedelta(days=7, hours=1)


class AlreadyRegistered(Refusal):
    """This caller is a customer already, with other details."""

    code = "already_registered"


class Erased(Refusal):
    """The customer's details are erased."""

    code = "erased"


class NotAuthorized(Refusal):
    """The customer is unknown or disabled."""

    code = "customer_not_authorized"


@dataclass(frozen=True)
class Customer:
    id: str
    name: str | None
    email: str | None
    phone: str | None = None
    enabled: bool = True
    version: int = 1
    # When an erasure is to be announced once more.
    due_at: datetime | None = None
    # Their latest erasure, which takes the notes that they had written until then.
    erased_at: datetime | None = None

    @property
    def is_erased(self) -> bool:
        return self.name is None

    def change(self, **values: Any) -> "Customer":
        changed = replace(self, **values)
        return self if changed == self else replace(changed, version=self.version + 1)

    def register_again(self, now: datetime, **details: Any) -> "Customer":
        """An erased customer gets the new details. One who was disabled stays disabled."""
        if self.is_erased:
            # If a fast clock dated the erasure in the future, it would take their new notes too.
            return self.change(**details, due_at=None, erased_at=min(self.erased_at or now, now))
        if self.change(**details) != self:
            raise AlreadyRegistered(f"Customer {self.id} exists. Use PATCH to change it.")
        return self

    def correct(self, **details: Any) -> "Customer":
        if self.is_erased:
            raise Erased(f"Customer {self.id} is erased. Register again.")
        return self.change(**details)

    def erase(self, now: datetime) -> "Customer":
        """Erasing twice is a new erasure, since anybody signed in can put notes in a basket."""
        nameless = replace(self, name=None, email=None, phone=None, version=self.version + 1)
        return replace(nameless, erased_at=now, due_at=now + _SEGMENT_AGE)

    def announced(self, now: datetime) -> "Customer":
        """The customer once their erasure has been published again, with any further repeat due."""
        last_time = (self.erased_at or now) + _SEGMENT_AGE
        return replace(self, due_at=last_time if last_time > now else None)


@dataclass(frozen=True)
class Authorization:
    """The answer that an order was given. Its id is the order's."""

    id: str
    refusal: str | None


def authorize(
    known: Authorization | None, order_id: str, customer: Customer | None
) -> Authorization:
    if known is not None:
        return known
    if customer is None or customer.is_erased:
        return Authorization(order_id, "The customer is not registered.")
    return Authorization(order_id, None if customer.enabled else "The customer is disabled.")
