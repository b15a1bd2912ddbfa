"""Asking another service over HTTP, for what its events have not brought yet."""

from typing import Any, TypeVar

import httpx
from pydantic import BaseModel

from mallbots_chassis.calls.breaker import Breaker
from mallbots_chassis.http.auth import Principal
from mallbots_chassis.observability import telemetry
from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.storage.transaction import Transaction
from mallbots_chassis.wiring import Provided

M = TypeVar("M", bound=BaseModel)


class Peer(Provided):
    """Subclass it, with a method for each call."""

    def __init__(self, name: str, url: str) -> None:
        self._name = name
        self._client = httpx.Client(
            base_url=url, timeout=httpx.Timeout(3, connect=1), trust_env=False
        )
        self._breaker = Breaker(f"The {name} service")

    def _ask(self, tx: Transaction, path: str, body: Any, caller: Principal, answer: type[M]) -> M:
        """POST with the caller's own token, so the peer shows no more than the caller may see.

        It commits `tx` first, so that no lock or connection is held while the peer takes its time.
        """
        tx.commit()
        return self._request("POST", path, answer, body=body, caller=caller)

    def _request(
        self,
        method: str,
        path: str,
        answer: type[M],
        *,
        body: Any = None,
        caller: Principal | None = None,
    ) -> M:
        """Call it with no transaction open."""
        headers = {"Authorization": f"Bearer {caller.token}"} if caller else {}
        if traceparent := telemetry.traceparent():
            headers["traceparent"] = traceparent
        try:
            with self._breaker.calling():
                response = self._client.request(method, path, json=body, headers=headers)
                response.raise_for_status()
        except httpx.HTTPError as error:
            raise Unavailable(f"The {self._name} service is not answering.") from error
        return answer.model_validate_json(response.content)
