"""Erasing the notes in a customer's baskets."""

from collections.abc import Collection
from datetime import datetime
from functools import partial
from typing import Any

import sqlalchemy as sa

from mallbots_baskets.publishing import CHECKOUT_PUBLISHER
from mallbots_baskets.tables import BASKETS, CUSTOMER, IS_FIRST, basket_events
from mallbots_chassis.messaging import redaction
from mallbots_chassis.storage.repository import ANY_OF_IDS
from mallbots_chassis.storage.transaction import Transaction


def erase_notes_of_customer(
    tx: Transaction, customer_id: str, *, until: datetime, remind: bool
) -> None:
    """Erase those written by `until`, also where a later change or a put-back has copied them.

    A checkout after `until` keeps its notes, since the customer has sent them anew.
    `EraseNotes` explains the parameters.
    """
    theirs = sa.select(basket_events.c.stream_id).where(IS_FIRST, CUSTOMER.in_([customer_id]))
    baskets = BASKETS.lock_all(tx, tx.execute(theirs).scalars())
    old_notes: set[str] = set()
    checked_out_later: set[str] = set()
    events = sa.select(basket_events).where(basket_events.c.stream_id == ANY_OF_IDS)
    for event in tx.execute(events, {"ids": list(baskets)}):
        if event.recorded_at <= until:
            old_notes |= redaction.texts_of(event.data, "note")
        elif event.type == "checked-out":
            checked_out_later.add(event.stream_id)

    for id_ in baskets:
        copies = () if id_ in checked_out_later else old_notes
        without_notes = partial(_without_notes, until=until, copies=copies)
        had_notes = bool(old_notes) and BASKETS.rewrite(tx, id_, without_notes)
        must_announce = had_notes or (remind and "note" in redaction.redacted_fields(tx, id_))
        if must_announce and id_ not in checked_out_later:
            _announce_erasure(tx, id_)
    if old_notes:
        about_them = redaction.answer_mentions(customer_id)
        redaction.redact_answers(tx, about_them, field="note", only=old_notes)


def _without_notes(event: sa.Row[Any], *, until: datetime, copies: Collection[str]) -> Any:
    only = None if event.recorded_at <= until else copies
    return redaction.blanked(event.data, "note", only=only)


def _announce_erasure(tx: Transaction, basket_id: str) -> None:
    """Blank the notes in its messages, and publish it again. Only a checkout has messages."""
    basket = BASKETS.lock(tx, basket_id)
    if basket.checkout:
        redaction.redact_messages(tx, key=basket_id, field="note")
        CHECKOUT_PUBLISHER.publish(tx, basket, "notes-erased")
