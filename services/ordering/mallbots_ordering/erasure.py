"""Erasing the notes on a customer's orders. The other services follow the event that says so."""

from datetime import datetime

import sqlalchemy as sa

from mallbots_chassis.messaging import redaction
from mallbots_chassis.storage.tables import idempotency_keys
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ordering.publishing import order_event
from mallbots_ordering.tables import CUSTOMER, IS_FIRST, ORDERS, order_events


def erase_notes_of_customer(
    tx: Transaction, customer_id: str, *, until: datetime, remind: bool
) -> None:
    """Erase those on the orders placed by `until`. `EraseNotes` explains the parameters."""
    theirs = sa.select(order_events.c.stream_id).where(IS_FIRST, CUSTOMER.in_([customer_id]))
    for order in ORDERS.lock_all(tx, tx.execute(theirs).scalars()).values():
        if order.created_at > until:
            continue
        if any(item.terms.note is not None for item in order.items):
            erase_notes_of_order(tx, order.id)
        elif remind and "note" in redaction.redacted_fields(tx, order.id):
            tx.publish(order_event(order), "notes-erased")
    # A quote repeats its notes, and names neither an order nor a customer.
    by_then = (idempotency_keys.c.caller == customer_id) & (idempotency_keys.c.created_at <= until)
    redaction.redact_answers(tx, by_then, field="note")


def erase_notes_of_order(tx: Transaction, order_id: str) -> None:
    had_notes = ORDERS.rewrite(tx, order_id, lambda event: redaction.blanked(event.data, "note"))
    redaction.redact_messages(tx, key=order_id, field="note")
    if had_notes:
        redaction.redact_answers(tx, redaction.answer_mentions(order_id), field="note")
        tx.publish(order_event(ORDERS.lock(tx, order_id)), "notes-erased")
