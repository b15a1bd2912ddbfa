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

    def _find(self, path: str, answer: type[M], caller: Principal) -> M | None:
        """GET with the caller's own token. None if it is not there, or is not theirs to see."""
        response = self._send("GET", path, None, caller, absent=(403, 404))
        return answer.model_validate_json(response.content) if response.is_success else None

    def _request(
        self,
        method: str,
        path: str,
        answer: type[M],
        *,
        body: Any = None,
        caller: Principal | None = None,
    ) -> M:
        return answer.model_validate_json(self._send(method, path, body, caller).content)

    def _send(
        self,
        method: str,
        path: str,
        body: Any,
        caller: Principal | None,
        absent: tuple[int, ...] = (),
    ) -> httpx.Response:
        """Call it with no transaction open."""
        headers = {"Authorization": f"Bearer {caller.token}"} if caller else {}
        if traceparent := telemetry.traceparent():
            headers["traceparent"] = traceparent
        try:
            with self._breaker.calling():
                response = self._client.request(method, path, json=body, headers=headers)
                if response.status_code not in absent:
                    response.raise_for_status()
        except httpx.HTTPError as error:
            raise Unavailable(f"The {self._name} service is not answering.") from error
        return response
