"""The calls that are owed to endpoints, and the emails that are owed to stores."""

from copy import deepcopy
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa
import structlog
from pydantic_core import to_json

from mallbots_chassis.calls.owed import Backoff, OwedCalls
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.transaction import Transaction
from mallbots_notifications.channels import Sender, Undeliverable
from mallbots_notifications.for_stores import posting
from mallbots_notifications.for_stores.domain import Delivery, Endpoint, StoreMail
from mallbots_notifications.smtp import LONGEST_SEND
from mallbots_notifications.tables import (
    CONTACTS,
    DELIVERIES,
    ENDPOINTS,
    SKUS,
    STORE_MAILS,
    STORES,
    next_delivery,
    sends_html,
    store_mails,
)
from mallbots_notifications.templates import Templates
from mallbots_notifications.wording import Words

log = structlog.get_logger()

_WAIT_FOR_THE_STORE = timedelta(days=1)


@dataclass(frozen=True)
class Post:
    delivery_id: str
    url: str = field(repr=False)
    secret: str = field(repr=False)
    body: bytes
    lease_ends: datetime | None


class WebhookCalls(OwedCalls[Endpoint, Post, tuple[Post, str | None]]):
    rows = ENDPOINTS
    kinds = ("webhook",)
    kind = sa.literal("webhook")
    # An endpoint takes one caller at most, so it takes this many slow ones to delay another.
    callers = 64
    batch = 16

    def __init__(self, database: Database, *, allow_private: bool) -> None:
        super().__init__(database)
        self._allow_private = allow_private

    def review(self, tx: Transaction, state: Endpoint) -> Endpoint:
        first = None if state.removed else next_delivery(tx, state.id)
        if first is None or first.next_try_at is None:
            return state.rest_until(None)
        return state if first.next_try_at <= tx.now else replace(state, due_at=first.next_try_at)

    def request(self, tx: Transaction, state: Endpoint) -> Post:
        delivery = next_delivery(tx, state.id)
        if delivery is None:
            raise ValueError("review left an endpoint due with nothing to send")
        return Post(delivery.id, state.url, state.secret, _body_of(tx, delivery), state.due_at)

    def call(self, request: Post) -> tuple[Post, str | None]:
        where, what = (request.url, request.secret), (request.delivery_id, request.body)
        now = self.database.clock()
        return request, posting.post(*where, *what, now, allow_private=self._allow_private)

    def record(self, tx: Transaction, id_: str, answer: tuple[Post, str | None]) -> None:
        post, error = answer
        endpoint = ENDPOINTS.lock(tx, id_)
        if delivery := DELIVERIES.lock_if_any(tx, post.delivery_id):
            DELIVERIES.save(tx, delivery.tried(error, tx.now))
        # Otherwise the timer is another try's lease, which must not be cut short.
        if endpoint.due_at == post.lease_ends:
            failing = replace(endpoint, due_at=self.next_try(endpoint, tx.now), last_error=error)
            ENDPOINTS.save(tx, failing if error else endpoint.rest_until(tx.now))


@dataclass(frozen=True)
class Letter:
    id: str
    address: str
    words: Words


class StoreMailCalls(OwedCalls[StoreMail, Letter, str | None]):
    rows = STORE_MAILS
    kinds = ("store_email",)
    kind = sa.case((store_mails.c.tries > 0, "store_email"))
    order_id = store_mails.c.order_id
    lease = LONGEST_SEND * 1.5
    backoff = Backoff(longest=timedelta(seconds=30))
    batch = 50

    def __init__(
        self, database: Database, mailer: Sender, templates: Templates, html: bool | None
    ) -> None:
        super().__init__(database)
        self._mailer, self._templates, self._html = mailer, templates, html

    def review(self, tx: Transaction, state: StoreMail) -> StoreMail:
        if _address_of(tx, state.store_id):
            return state
        age = tx.now - state.created_at
        if STORES.read_all(tx, [state.store_id]) or age > _WAIT_FOR_THE_STORE:
            return state.end("The store has no address.")
        # The store's own event has yet to come.
        return replace(state, due_at=tx.now + max(age / 4, timedelta(seconds=1)))

    def request(self, tx: Transaction, state: StoreMail) -> Letter:
        self._html = sends_html(tx) if self._html is None else self._html
        order, name = _with_skus(tx, state.order), STORES.read(tx, state.store_id).name
        words = self._templates.words_for_a_store(order, name, state.created_at, html=self._html)
        return Letter(state.id, _address_of(tx, state.store_id) or "", words)

    def call(self, request: Letter) -> str | None:
        try:
            self._mailer.send(request.id, request.address, request.words)
        except Undeliverable as refusal:
            log.warning("a store's email was refused", cause=str(refusal))
            return str(refusal)
        return None

    def record(self, tx: Transaction, id_: str, answer: str | None) -> None:
        STORE_MAILS.save(tx, STORE_MAILS.lock(tx, id_).end(answer))


def _address_of(tx: Transaction, store_id: str) -> str | None:
    """The store's own, or else the one that its owner has given as a customer."""
    store = STORES.read_all(tx, [store_id]).get(store_id)
    if store is None or store.email or not store.owner_id:
        return store.email if store else None
    owner = CONTACTS.read_all(tx, [store.owner_id]).get(store.owner_id)
    return owner.email if owner else None


def _body_of(tx: Transaction, delivery: Delivery) -> bytes:
    data = _with_skus(tx, delivery.data)
    return to_json({"type": delivery.type, "timestamp": delivery.created_at, "data": data})


def _with_skus(tx: Transaction, data: dict[str, Any]) -> dict[str, Any]:
    """They are looked up last, since a product's event may come after its first count."""
    named = deepcopy(data)
    items = named.get("items", [])
    substitutes = [item["substitute"] for item in items if item.get("substitute")]
    returned = named.get("lines") or []
    products = [part for part in (named, *items, *substitutes, *returned) if "product_id" in part]
    skus = SKUS.read_all(tx, [part["product_id"] for part in products])
    for part in products:
        known = skus.get(part["product_id"])
        part["sku"] = known.sku if known else None
    return named
