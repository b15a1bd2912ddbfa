"""What customers sends and reads."""

from datetime import datetime

from pydantic import Field

from mallbots_chassis.messages import Command, Event


class CustomerEvent(Event):
    """A customer as they now stand. Once erased, their name, email and phone are null."""

    topic = "mallbots.customers.events"
    type = "mallbots.customer.*.v1"
    event_names = ("registered", "changed", "erased")

    name: str | None
    email: str | None
    phone: str | None
    enabled: bool
    version: int
    erased_at: datetime | None = Field(
        None, description="Their latest erasure. It stays when they register again."
    )


class AuthorizeCustomer(Command):
    topic = "mallbots.customers.commands"
    type = "mallbots.customers.authorize-customer.v1"

    order_id: str
    customer_id: str
