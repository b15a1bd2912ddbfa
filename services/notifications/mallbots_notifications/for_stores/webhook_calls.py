"""Posting an endpoint's next delivery, as a call that the endpoint owes."""

from dataclasses import replace

from pydantic_core import to_json

from mallbots_chassis.calls.owed import OwedCalls
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.transaction import Transaction
from mallbots_notifications.for_stores import posting
from mallbots_notifications.for_stores.domain import Endpoint
from mallbots_notifications.for_stores.payloads import with_skus
from mallbots_notifications.for_stores.posting import Post
from mallbots_notifications.tables import DELIVERIES, ENDPOINTS, endpoints, next_delivery


class WebhookCalls(OwedCalls[Endpoint, Post, tuple[Post, str | None]]):
    rows = ENDPOINTS
    kinds = ("webhook",)
    about = endpoints.c.id.label("webhook_id"), endpoints.c.store_id
    # An endpoint takes one caller at most, so it takes this many slow ones to delay another.
    callers = 64
    batch = 16

    def __init__(self, database: Database, *, allow_private: bool) -> None:
        super().__init__(database)
        self._allow_private = allow_private

    def review(self, tx: Transaction, state: Endpoint) -> Endpoint:
        first = None if state.removed else next_delivery(tx, state.id)
        if first is None or first.next_try_at is None:
            return state.end_call()
        return state if first.next_try_at <= tx.now else replace(state, due_at=first.next_try_at)

    def request(self, tx: Transaction, state: Endpoint) -> Post:
        delivery = next_delivery(tx, state.id)
        if delivery is None:
            raise ValueError("review left an endpoint due with nothing to send")
        [data] = with_skus(tx, [delivery.data])
        body = to_json({"type": delivery.type, "timestamp": delivery.created_at, "data": data})
        return Post(delivery.id, state.url, state.secret, body, state.due_at)

    def call(self, request: Post) -> tuple[Post, str | None]:
        """Returns the post, and what went wrong if anything did."""
        now = self.database.clock()
        return request, posting.send(request, now, allow_private=self._allow_private)

    def record(self, tx: Transaction, id_: str, answer: tuple[Post, str | None]) -> None:
        post, error = answer
        endpoint = ENDPOINTS.lock(tx, id_)
        if delivery := DELIVERIES.lock_if_any(tx, post.delivery_id):
            DELIVERIES.save(tx, delivery.tried(error, tx.now))
        # Otherwise the timer is another try's lease, which must not be cut short.
        if endpoint.due_at == post.lease_ends:
            failing = replace(endpoint, due_at=self.next_try(endpoint, tx.now), last_error=error)
            ENDPOINTS.save(tx, failing if error else endpoint.end_call(tx.now))
