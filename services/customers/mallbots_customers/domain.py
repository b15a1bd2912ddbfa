"""Who may order."""

from dataclasses import dataclass, replace
from typing import Any

from mallbots_chassis.refusal import Refusal


class AlreadyRegistered(Refusal):
    """This caller is a customer already, with other details."""

    code = "already_registered"


class NotAuthorized(Refusal):
    """The customer is unknown or disabled."""

    code = "customer_not_authorized"


@dataclass(frozen=True)
class Customer:
    id: str
    name: str
    email: str
    phone: str | None = None
    enabled: bool = True
    version: int = 1

    def change(self, **values: Any) -> "Customer":
        changed = replace(self, **values)
        return self if changed == self else replace(changed, version=self.version + 1)

    def register_again(self, **details: Any) -> "Customer":
        if self.change(**details) != self:
            raise AlreadyRegistered(f"Customer {self.id} exists. Use PATCH to change it.")
        return self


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
    if customer is None:
        return Authorization(order_id, "The customer is not registered.")
    return Authorization(order_id, None if customer.enabled else "The customer is disabled.")
