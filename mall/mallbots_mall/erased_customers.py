"""How a service that keeps customers' notes hears that a customer has been erased."""

from datetime import datetime
from typing import Protocol

from mallbots_chassis.messages import Event
from mallbots_chassis.messaging import parking
from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.storage.transaction import Transaction


class CustomerChanged(Event):
    """`name` is null while they are erased. `erased_at` stays when they register again."""

    topic = "mallbots.customers.events"
    type = "mallbots.customer.*.v1"
    is_copied = False

    name: str | None
    erased_at: datetime | None = None


class EraseNotes(Protocol):
    def __call__(self, tx: Transaction, customer_id: str, *, until: datetime, remind: bool) -> None:
        """Erase the notes written up to `until`. Later ones are of a customer who came back.

        With `remind`, announce again the erasures that are done already. That lets Kafka compact a
        quiet topic, and reaches a service that has been restored from an old backup.
        """


def follow_erasures(handlers: Handlers, erase_notes: EraseNotes) -> None:
    """Add the handler that calls `erase_notes` for each customer who is, or once was, erased."""

    @handlers.on
    def erase_notes_of_the_erased(customer: CustomerChanged, tx: Transaction) -> None:
        if customer.name is None:
            # The events of release 0.2.0 have no `erased_at`.
            erase_notes(tx, customer.id, until=customer.erased_at or tx.sent_at, remind=True)
            parking.forget_earlier(tx)
        elif customer.erased_at:
            erase_notes(tx, customer.id, until=customer.erased_at, remind=False)
