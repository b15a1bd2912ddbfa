"""The way of every call: its idempotency key, any fault, one transaction, the answer."""

import asyncio
import json
from collections.abc import Callable
from dataclasses import dataclass, field

from fastapi import Request, Response
from pydantic import BaseModel
from starlette.types import Receive, Scope, Send

from mallbots_cards.errors import (
    ApiError,
    InvalidRequest,
    KeyInUse,
    KeyReused,
    RateLimited,
    ServerError,
)
from mallbots_cards.faults import Effect, Fault, Operation, strike
from mallbots_cards.funds import Funds
from mallbots_cards.ledger import Answer, Ledger
from mallbots_cards.params import Params

KEY_SECONDS = 24 * 3600
KEY_LENGTH = 255


class BrokenResponse(Response):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # ASGI cannot hang up, but a server must close the connection on an unfinished answer.
        await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})


@dataclass
class Calls:
    ledger: Ledger
    funds: Funds
    faults: list[Fault]
    now: Callable[[], int]
    _keys_in_use: set[str] = field(default_factory=set)

    async def answer(
        self, request: Request, operation: Operation, params: Params, act: Callable[[], BaseModel]
    ) -> Response:
        key = request.headers.get("Idempotency-Key") if request.method == "POST" else None
        asked = json.dumps([request.scope["path"], params.model_dump(mode="json")], sort_keys=True)
        earlier = self._earlier_answer(key, asked) if key else None
        fault = strike(self.faults, operation, replaying=earlier is not None)
        effect = fault.effect if fault else None

        if effect is Effect.RATE_LIMIT:
            # Stripe limits a call before it looks at the key, so the key keeps no 429.
            raise RateLimited("Request rate limit exceeded.", code="rate_limit")
        if fault and effect is Effect.DELAY:
            await self._stall(key, fault.seconds)
        with self.ledger.transaction():
            self.funds.catch_up()
            answer = earlier or _execute(act, fault)
            if key and not earlier:
                self.ledger.remember(key, asked, answer, self.now(), KEY_SECONDS)

        if fault and effect is Effect.STALL:
            await self._stall(key, fault.seconds)
        headers = {"Idempotent-Replayed": "true"} if earlier else {}
        if key and answer.status == ServerError.status:
            headers["Stripe-Should-Retry"] = "false"  # The same key would only get this again.
        response = BrokenResponse if effect is Effect.DROP else Response
        return response(answer.body, answer.status, headers, "application/json")

    def _earlier_answer(self, key: str, asked: str) -> Answer | None:
        if len(key) > KEY_LENGTH:
            raise InvalidRequest(f"An idempotency key has at most {KEY_LENGTH} characters.")
        if key in self._keys_in_use:
            raise KeyInUse(
                "Another request with this idempotency key is in progress.",
                code="idempotency_key_in_use",
            )
        recalled = self.ledger.recall(key, self.now())
        if recalled is None:
            return None
        first_asked, answer = recalled
        if asked != first_asked:
            raise KeyReused("This idempotency key was first used with other parameters.")
        return answer

    async def _stall(self, key: str | None, seconds: float) -> None:
        # Nothing else yields to the event loop, so only a stalled call can be overlapped.
        keys = {key} if key else set()
        self._keys_in_use |= keys
        try:
            await asyncio.sleep(seconds)
        finally:
            self._keys_in_use -= keys


def _execute(act: Callable[[], BaseModel], fault: Fault | None) -> Answer:
    effect = fault.effect if fault else None
    if fault and effect is Effect.REFUSE:
        refusal = InvalidRequest(f"The sandbox was told to refuse: {fault.code}.", code=fault.code)
        return Answer(refusal.status, json.dumps(refusal.body))
    if effect is Effect.FAIL:
        return _server_error()
    try:
        answer = Answer(200, act().model_dump_json())
    except ApiError as error:
        # Not rolled back: a decline is an error to the caller and also changes the intent.
        answer = Answer(error.status, json.dumps(error.body))
    return _server_error() if effect is Effect.FAIL_AFTER else answer


def _server_error() -> Answer:
    error = ServerError("The sandbox was told to fail. The outcome is unknown.")
    return Answer(error.status, json.dumps(error.body))
