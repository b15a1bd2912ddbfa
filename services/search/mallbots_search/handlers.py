"""Messages in. Each carries a whole state, and the highest version wins."""

from typing import Annotated

from mallbots_chassis.ids import id_of
from mallbots_chassis.messaging import parking, redaction
from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.messaging.locking import Lock
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.search_words import fold
from mallbots_search.domain import Customer
from mallbots_search.messages import NOTES_ERASED, CustomerChanged, OrderChanged
from mallbots_search.tables import (
    BY_PRODUCT,
    BY_STORE,
    CUSTOMERS,
    INVOICES,
    ORDERS,
    PRODUCT_NAMES,
    REFUNDS,
    SKUS,
    STORES,
)

handlers = Handlers()
handlers.keep(STORES)
handlers.keep(SKUS)
handlers.keep(INVOICES)
handlers.keep(REFUNDS)


@handlers.on
def copy_order(
    event: OrderChanged,
    known: Annotated[OrderChanged | None, Lock(ORDERS, by=lambda event: event.id)],
    tx: Transaction,
) -> None:
    if tx.cause and tx.cause.type == NOTES_ERASED:
        redaction.redact_messages(tx, key=event.id, field="note")
    # The erasure keeps the order's version, so a late event of that version has the notes.
    event = redaction.without_redacted(tx, event, key=event.id, field="note")
    # The same version comes again in a rebuild, which repairs whatever is wrong or missing.
    if known is None or known.version == event.version:
        _index_lines(event, tx)
    if known is None or known.version <= event.version:
        ORDERS.save(tx, event)


@handlers.on
def copy_customer(event: CustomerChanged, tx: Transaction) -> None:
    CUSTOMERS.keep(tx, Customer(event.id, event.name, fold(event.name or ""), event.version))
    if event.name is None:
        parking.forget_earlier(tx)


def _index_lines(order: OrderChanged, tx: Transaction) -> None:
    entry = {"created_at": order.created_at, "order_id": order.id}
    for item in order.items:
        BY_STORE.add(tx, store_id=item.store_id, **entry)
        BY_PRODUCT.add(tx, product_id=item.product_id, **entry)
        name_id = id_of(f"{item.product_id}/{item.name}")
        PRODUCT_NAMES.add(tx, id=name_id, product_id=item.product_id, folded_name=fold(item.name))
