"""Idempotency-Key: a repeated POST gets the first answer and has no second effect.

The key's row commits with the effect. Of two requests that overlap, the second to insert it waits
for the first, fails, is rolled back whole, and on its next try finds the answer.
"""

from collections.abc import Callable
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Any

import sqlalchemy as sa
from fastapi import Response
from psycopg.types.json import Json

from mallbots_chassis.http.auth import caller_of
from mallbots_chassis.http.limits.json_body import CheckedRequest
from mallbots_chassis.http.problems import answer_to
from mallbots_chassis.refusal import Refusal, TooManyRequests
from mallbots_chassis.storage import bulk
from mallbots_chassis.storage.prepared import Prepared
from mallbots_chassis.storage.tables import idempotency_keys as keys
from mallbots_chassis.storage.transaction import Transaction
from mallbots_chassis.wiring import Provided

# If the first request dies after committing its intent, repeats get 409 for this long.
_BUSY_FOR = timedelta(seconds=10)
_LARGE_BODY = 2**20

_FIND = Prepared(sa.select(keys).where(keys.c.id == sa.bindparam("key")), only_reads=True)
_INSERT = bulk.inserts(keys, keys.c.keys())
_UPDATE = Prepared(
    sa.text("""
    UPDATE idempotency_keys SET resource_id = :resource_id, busy_until = :busy_until,
        status = :status, headers = :headers, body = :body
    WHERE id = :id AND status IS NULL
""")
)


class KeyRequired(Refusal):
    """This route needs an Idempotency-Key header."""

    code = "idempotency_key_required"
    status = 400


class KeyReused(Refusal):
    """This key was first used with another body."""

    code = "idempotency_key_reused"
    status = 422


class InProgress(Refusal):
    """The first request with this key is still running. Send it again shortly."""

    code = "request_in_progress"


class Attempt(Provided):
    """One try at a request. A route that calls the outside asks for it, to commit its intent."""

    def __init__(self, tx: Transaction, request: CheckedRequest, key: str | None) -> None:
        self._tx = tx
        self._row: dict[str, Any] | None = None
        self._stored = False
        self._resource_id: str | None = None
        self._final = True
        if key is not None:
            # On a route that takes no token, all callers share one set of keys.
            caller = principal.id if (principal := caller_of(request)) else ""
            self._row = {
                "id": sha256(ascii((caller, request.scope["path"], key)).encode()).hexdigest()[:32],
                "caller": caller,
                "fingerprint": request.fingerprint,
                "created_at": tx.now,
            }

    def require_key_if_alike(self, noun: str, name: str, find: Callable[[], str | None]) -> None:
        """Refuse a request with no key that would make a second thing alike: it may be a repeat.

        `find` returns the id of such a thing. Requests with the same `name` call it one at a time,
        since there is no row to lock yet, and two at once would each find nothing.
        """
        if self._row is not None:
            return
        self._tx.take_turns(name)
        if id_ := find():
            detail = f"This is the same as {noun} {id_}. To make another, send an Idempotency-Key."
            raise KeyRequired(detail, **{f"{noun}_id": id_})

    def intend(self, record: Callable[[], str]) -> str:
        """Commit the key with what `record` saves, and return the id that it returns.

        A repeat of a request that got no final answer skips `record`, and gets the same id.
        """
        if self._resource_id is None:
            self._resource_id = record()
            self._store(busy_until=self._tx.now + _BUSY_FOR)
            self._tx.commit()
        return self._resource_id

    def leave_open(self) -> None:
        """The outcome is not known yet, so a repeat must not be given this answer."""
        self._final = False

    def answer(self, route: Callable[[], Response]) -> Response:
        if self._row is None:
            return route()
        if (first := self._find(self._row["id"])) is None:
            try:
                return self._run_and_keep(route)
            except TooManyRequests:
                # The last of the quota may have gone to an overlapping request with this very key.
                if self._stored or (first := self._find(self._row["id"])) is None:
                    raise
        if first.fingerprint != self._row["fingerprint"]:
            raise KeyReused("This Idempotency-Key was first used with another body.")
        if first.status is not None:
            response = Response(first.body, first.status, first.headers)
        elif first.busy_until is not None and self._tx.now < first.busy_until:
            raise InProgress("The first request with this Idempotency-Key is still running.")
        else:
            self._stored, self._resource_id = True, first.resource_id
            response = self._run_and_keep(route)
        response.headers["Idempotent-Replayed"] = "true"
        return response

    def _find(self, id_: str) -> Any:
        return next(iter(self._tx.fetch(_FIND, key=id_)), None)

    def _run_and_keep(self, route: Callable[[], Response]) -> Response:
        # A fault passes through here and leaves no answer, so a 503 is never kept. Nor is a 429.
        try:
            response = route()
        except TooManyRequests:
            self._tx.rollback()
            raise
        except Refusal as refusal:
            self._tx.rollback()
            response = answer_to(refusal)
        if self._final:
            self._store(response)
        else:
            self._store()
        return response

    def _store(self, response: Response | None = None, busy_until: datetime | None = None) -> None:
        if self._row is None:
            return
        row = self._row | {"resource_id": self._resource_id, "busy_until": busy_until}
        row["status"] = response.status_code if response else None
        headers, body = (dict(response.headers), response.body) if response else (None, None)
        if self._stored:
            self._tx.postpone(
                _UPDATE, **row, headers=Json(headers) if response else None, body=body
            )
            if body and len(body) > _LARGE_BODY:
                self._tx.retire_connection()
        else:
            # With the route's own writes, which travel as JSON.
            row |= {"headers": headers, "body": None if body is None else f"\\x{body.hex()}"}
            self._tx.write(_INSERT, row["id"], row)
            self._stored = True


def rewrite_answers(tx: Transaction, about: str, body: bytes) -> None:
    """Replace every kept success that holds the id `about`. The keys stay used."""
    mentions = sa.text("position(:about IN body) > 0").bindparams(about=about.encode())
    headers = {"content-type": "application/json"}
    tx.execute(
        keys.update().where(mentions, keys.c.status < 300).values(body=body, headers=headers)
    )
