"""Queueing the webhook deliveries and the stores' emails that an event calls for."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import lru_cache, partial

from mallbots_chassis.ids import id_of
from mallbots_chassis.messages import Message
from mallbots_chassis.storage.transaction import Transaction
from mallbots_notifications.for_stores import payloads
from mallbots_notifications.for_stores.domain import (
    KEPT_FOR,
    Delivery,
    Endpoint,
    Sellers,
    StoreMail,
)
from mallbots_notifications.for_stores.payloads import Data
from mallbots_notifications.messages import OrderApproved, OrderNews, RefundSucceeded, StockChanged
from mallbots_notifications.tables import (
    DELIVERIES,
    ENDPOINTS,
    SELLERS,
    STORE_MAILS,
    STORES,
    live_endpoints,
)

# An order that is older than this is being published again, and is no news to a store.
_NEW_FOR = timedelta(days=2)


def read_ahead(messages: Sequence[Message], tx: Transaction) -> None:
    """Two queries serve a whole batch of approved orders, however many stores they are from."""
    parts = [
        (order.id, store_id)
        for order in messages
        if isinstance(order, OrderApproved)
        for store_id in _stores_of(order)
    ]
    STORES.read_ahead(tx, {store_id for _, store_id in parts})
    STORE_MAILS.lock_all(
        tx, [_mail_id(*part) for part in parts if _may_have_an_address(tx, part[1])]
    )


def queue_order(tx: Transaction, order: OrderNews, *, version_told: int | None = None) -> None:
    """`version_told` is the order's version that its customer last had a notice of, if known."""
    store_ids = _stores_of(order)
    if _endpoints(tx) and not _is_published_again(tx, order, version_told):
        payload = partial(payloads.of_order, order)
        _deliver(tx, f"order.{order.status}", f"{order.id}/{order.version}", payload)
    # With or without an endpoint, since one may be registered before the order's refund.
    store_by_line = {item.line_id: item.store_id for item in order.items}
    SELLERS.keep(tx, Sellers(order.id, store_ids, order.version, store_by_line))
    if order.status == "approved" and tx.now - order.created_at < _NEW_FOR:
        for store_id in store_ids:
            if _may_have_an_address(tx, store_id) and (mail := _new_mail(tx, order, store_id)):
                STORE_MAILS.save(tx, mail)


def skip_mails(tx: Transaction, order: OrderApproved, reason: str) -> None:
    """Its stores' emails end before they are queued. One that was queued already is left."""
    for store_id in _stores_of(order):
        if mail := _new_mail(tx, order, store_id):
            STORE_MAILS.save(tx, mail.end(reason))


def queue_refund(tx: Transaction, refund: RefundSucceeded) -> None:
    _deliver(tx, "refund.succeeded", refund.id, partial(payloads.of_refund, tx, refund))


def queue_stock(tx: Transaction, stock: StockChanged) -> None:
    if stock.on_hand is not None and tx.cause:
        event = tx.cause.type.removeprefix("mallbots.").removesuffix(".v1")
        _deliver(tx, event, f"{stock.id}/{stock.version}", partial(payloads.of_stock, stock))


def _deliver(
    tx: Transaction, event: str, key: str, payload: Callable[[str | None], Data | None]
) -> None:
    """Queue a delivery for each endpoint that wants it, once for each `key`."""
    at = tx.sent_at
    # A rebuild reads old events again, whose deliveries have been pruned.
    for listed in _endpoints(tx) if tx.now - at < KEPT_FOR else ():
        if listed.wants(event, at) and (data := payload(listed.store_id)):
            endpoint, id_ = ENDPOINTS.lock(tx, listed.id), id_of(f"{listed.id}/{event}/{key}")
            if not endpoint.removed and DELIVERIES.lock_if_any(tx, id_) is None:
                DELIVERIES.save(tx, Delivery(id_, endpoint.id, event, data, at, tx.now, tx.now))
                ENDPOINTS.save(tx, endpoint.wake(tx.now))


def _is_published_again(tx: Transaction, order: OrderNews, version_told: int | None) -> bool:
    """`republish --from-state` dates an old state anew, and a till would book the sale twice."""
    known = SELLERS.read_if_any(tx, order.id)
    if known and known.version > 1:
        return known.version == order.version
    # Release 0.2.0 kept a version only with the customer's notices.
    if version_told is not None and order.version > version_told:
        return False
    # A younger order's repeat finds its delivery still here.
    return tx.now - order.created_at > KEPT_FOR


def _new_mail(tx: Transaction, order: OrderNews, store_id: str) -> StoreMail | None:
    id_ = _mail_id(order.id, store_id)
    if STORE_MAILS.lock_if_any(tx, id_):
        return None
    part = payloads.of_order(order, store_id) or {}
    return StoreMail(id_, order.id, store_id, part, tx.now, due_at=tx.now)


def _mail_id(order_id: str, store_id: str) -> str:
    return id_of(f"{order_id}/{store_id}")


def _may_have_an_address(tx: Transaction, store_id: str) -> bool:
    store = STORES.if_read(tx, store_id)
    return store is None or bool(store.email or store.owner_id)


def _stores_of(order: OrderNews) -> tuple[str, ...]:
    return tuple(dict.fromkeys(item.store_id for item in order.items))


# One query serves a whole batch.
@lru_cache(maxsize=1)
def _endpoints(tx: Transaction) -> list[Endpoint]:
    return live_endpoints(tx)
