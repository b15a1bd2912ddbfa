"""From an event to what is owed for it. A store sees its own part, and nothing of the customer."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import lru_cache, partial
from typing import Any

from mallbots_chassis.ids import id_of
from mallbots_chassis.messages import Message
from mallbots_chassis.messaging.times import sent_at
from mallbots_chassis.storage.transaction import Transaction
from mallbots_notifications.for_stores.domain import (
    KEPT_FOR,
    Delivery,
    Endpoint,
    Sellers,
    StoreMail,
)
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

Data = dict[str, Any]


def read_ahead(messages: Sequence[Message], tx: Transaction) -> None:
    """Two queries serve a whole batch of approved orders, however many stores they are from."""
    parts = [
        (order.id, store_id)
        for order in messages
        if isinstance(order, OrderApproved)
        for store_id in _stores_of(order)
    ]
    STORES.read_ahead(tx, {store_id for _, store_id in parts})
    STORE_MAILS.lock_all(tx, [_mail_id(*part) for part in parts if _may_be_reached(tx, part[1])])


def note_order(tx: Transaction, order: OrderNews, *, version_told: int | None = None) -> None:
    """`version_told` is the order's version that its customer last had a notice of, if known."""
    store_ids = _stores_of(order)
    if _endpoints(tx) and not _is_published_again(tx, order, version_told):
        _owe(tx, f"order.{order.status}", f"{order.id}/{order.version}", partial(_part_of, order))
    # With or without an endpoint, since one may be registered before the order's refund.
    store_by_line = {item.line_id or item.product_id: item.store_id for item in order.items}
    SELLERS.keep(
        tx,
        Sellers(
            id=order.id, store_ids=store_ids, version=order.version, store_by_line=store_by_line
        ),
    )
    if order.status == "approved" and tx.now - order.created_at < _NEW_FOR:
        for store_id in store_ids:
            _owe_mail(tx, order, store_id)


def note_refund(tx: Transaction, refund: RefundSucceeded) -> None:
    lines = [goods.model_dump() | {"restock": refund.restock} for goods in refund.lines]
    whole = {"id": refund.id, "order_id": refund.order_id, "amount": refund.amount, "lines": lines}

    def part(store_id: str | None) -> Data | None:
        if store_id is None:
            return whole
        sellers = SELLERS.read_all(tx, [refund.order_id]).get(refund.order_id)
        if sellers is None or store_id not in sellers.store_ids:
            return None
        if len(sellers.store_ids) == 1:
            return whole
        # In a shared order, some of the amount may be another store's.
        return whole | {"amount": None, "lines": _sold_by(store_id, lines, sellers)}

    _owe(tx, "refund.succeeded", refund.id, part)


def note_stock(tx: Transaction, stock: StockChanged) -> None:
    if stock.on_hand is None or tx.cause is None:
        return
    figures = {"on_hand", "reserved", "available", "level", "store_id", "version"}
    data = {"product_id": stock.id} | stock.model_dump(include=figures)
    name = tx.cause.type.removeprefix("mallbots.").removesuffix(".v1")
    _owe(
        tx,
        name,
        f"{stock.id}/{stock.version}",
        lambda s: data if s in (None, stock.store_id) else None,
    )


def _sold_by(store_id: str, lines: list[Data], sellers: Sellers) -> list[Data] | None:
    """The store's own among a shared order's returned lines, or None if that is not known."""
    if sellers.store_by_line is None:
        return None if lines else []
    return [line for line in lines if sellers.store_by_line.get(line["line_id"]) == store_id]


def _owe(tx: Transaction, event: str, key: str, part: Callable[[str | None], Data | None]) -> None:
    at = sent_at(tx)
    # A rebuild reads old events again, whose deliveries have been pruned.
    for listed in _endpoints(tx) if tx.now - at < KEPT_FOR else ():
        if listed.wants(event, at) and (data := part(listed.store_id)):
            endpoint, id_ = ENDPOINTS.lock(tx, listed.id), id_of(f"{listed.id}/{event}/{key}")
            if not endpoint.removed and DELIVERIES.lock_if_any(tx, id_) is None:
                DELIVERIES.save(tx, Delivery(id_, endpoint.id, event, data, at, tx.now, tx.now))
                ENDPOINTS.save(tx, endpoint.wake(tx.now))


def _is_published_again(tx: Transaction, order: OrderNews, version_told: int | None) -> bool:
    """`republish --from-state` dates an old state anew, and a till would book the sale twice."""
    known = SELLERS.read_all(tx, [order.id]).get(order.id)
    if known and known.version > 1:
        return known.version == order.version
    # Release 0.2.0 kept a version only with the customer's notices.
    if version_told is not None and order.version > version_told:
        return False
    # A younger order's repeat finds its delivery still here.
    return tx.now - order.created_at > KEPT_FOR


def _owe_mail(tx: Transaction, order: OrderNews, store_id: str) -> None:
    id_ = _mail_id(order.id, store_id)
    if _may_be_reached(tx, store_id) and STORE_MAILS.lock_if_any(tx, id_) is None:
        part = _part_of(order, store_id) or {}
        STORE_MAILS.save(tx, StoreMail(id_, order.id, store_id, part, tx.now, due_at=tx.now))


def _mail_id(order_id: str, store_id: str) -> str:
    return id_of(f"{order_id}/{store_id}")


def _may_be_reached(tx: Transaction, store_id: str) -> bool:
    store = STORES.if_read(tx, store_id)
    return store is None or bool(store.email or store.owner_id)


def _stores_of(order: OrderNews) -> tuple[str, ...]:
    return tuple(dict.fromkeys(item.store_id for item in order.items if item.store_id))


def _part_of(order: OrderNews, store_id: str | None) -> Data | None:
    items = [item for item in order.items if store_id in (None, item.store_id)]
    if not items:
        return None
    lines: list[Data] = [
        item.model_dump(exclude={"terms"}) | {"amount": item.item().amount, "unit": item.terms.unit}
        for item in items
    ]
    picked = [line["picked_amount"] for line in lines]
    return order.model_dump(
        mode="json", include={"id", "code", "status", "reason", "currency", "created_at", "version"}
    ) | {
        "items": lines,
        "total": sum(line["amount"] for line in lines),
        "picked_total": None if None in picked else sum(picked),
    }


# One query serves a whole batch.
@lru_cache(maxsize=1)
def _endpoints(tx: Transaction) -> list[Endpoint]:
    return live_endpoints(tx)
