"""Taking back the card holds of a restore's lost time, from the processor."""

from collections.abc import Sequence, Set
from datetime import datetime
from functools import partial

import sqlalchemy as sa

from mallbots_chassis.restore.hold import is_undated
from mallbots_chassis.restore.lost_messages import LostMessages
from mallbots_chassis.restore.recovery import Loss, tell_a_person
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.marks import MARGIN, Marks
from mallbots_mall.money import format_money
from mallbots_payments.domain.payment import IntentStatus
from mallbots_payments.domain.restoring import FoundHold
from mallbots_payments.domain.whose_holds import former_identities, sort_out
from mallbots_payments.identity import read_identities
from mallbots_payments.messages import ConfirmPayment, InvoiceEvent
from mallbots_payments.processor.client import Processor
from mallbots_payments.settings import PaymentsSettings
from mallbots_payments.tables import IDENTITIES, PAYMENTS, payments


def adopt_lost_holds(
    loss: Loss,
    lost: LostMessages,
    database: Database,
    processor: Processor,
    settings: PaymentsSettings,
) -> None:
    def adopt(tx: Transaction, found: FoundHold) -> None:
        known = PAYMENTS.lock_if_any(tx, found.hold.id)
        if known is None or (known.intent_id is None and known.is_unused):
            PAYMENTS.save(tx, found.adopt(known, tx.now + settings.unused_hold_ttl, tx.now))

    since = loss.since and loss.since - MARGIN
    # A customer may name any hold, and an order that costs nothing is confirmed whatever it names.
    named = {command.payment_id for command in lost.accepted(ConfirmPayment) if command.total}
    named |= {invoice.payment_id for invoice in lost.published(InvoiceEvent)}
    found, of_our_orders = processor.holds_since(since), set(filter(None, named))
    ours = database.run(partial(_ours, found=found, of_our_orders=of_our_orders, since=since))
    if not loss.is_in_kafka:
        database.run(partial(_name_unknown_marks, found=found, since=loss.since))
    # A hold whose first answer was lost has a second intent, and only one was ever confirmed.
    for each in sorted(ours, key=lambda each: each.intent.status is IntentStatus.UNCONFIRMED):
        database.run(partial(adopt, found=each))


def _ours(
    tx: Transaction, found: Sequence[FoundHold], of_our_orders: Set[str], since: datetime | None
) -> list[FoundHold]:
    for identity in former_identities(found, of_our_orders, Marks(read_identities(tx))):
        IDENTITIES.save(tx, identity)
    stored = PAYMENTS.read_all(tx, [each.hold.id for each in found])
    known, marks = stored.keys() | of_our_orders, Marks(read_identities(tx))
    holds = sort_out(found, known, marks, since, is_dated=not is_undated(since))
    for each in holds.unclear:
        if captured := each.intent.statement.captured:
            charged = f"{format_money(captured, each.hold.currency)} was charged"
            detail = f"{charged} by this mall or by another in the same account, so it is left."
            tell_a_person(tx, f"intent {each.intent.id}", f"{detail} Find out whose it is.")
    return holds.ours


def _name_unknown_marks(
    tx: Transaction, found: Sequence[FoundHold], since: datetime | None
) -> None:
    """A database that had neither an id nor a payment cannot tell which mark was its own."""
    identities = read_identities(tx)
    had_an_id = since is not None and identities[0].since <= since
    if had_an_id or tx.execute(sa.select(payments.c.id).limit(1)).first():
        return
    for mark in {each.mark for each in found if each.mark} - {each.id for each in identities}:
        detail = (
            "Its payments are left, as another mall's. If it is this mall, see to them by hand."
        )
        tell_a_person(tx, f"mall_id {mark}", detail)
