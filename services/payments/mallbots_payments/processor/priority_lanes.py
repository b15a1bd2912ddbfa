"""Who goes first when the processor is busy: the counter, then customers, then the rest.

Each lane has a circuit breaker of its own, so voids that keep failing never stop a capture.
"""

import threading
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from enum import StrEnum
from http import HTTPStatus
from typing import TypeVar

import stripe
from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_exponential

from mallbots_chassis.calls.breaker import Breaker
from mallbots_chassis.refusal import Unavailable

T = TypeVar("T")
Listed = TypeVar("Listed", bound=stripe.StripeObject)

# Only these say that nothing was done. After any other error, the outcome is unknown.
DEFINITE = (stripe.CardError, stripe.InvalidRequestError)


class Lane(StrEnum):
    """Each is its breaker's name."""

    COUNTER = "The card processor for the counter"
    CUSTOMER = "The card processor"
    BACKGROUND = "The card processor for background calls"


# After a 429 these lanes pause for this long, so that customers at the counter can still pay.
_PAUSE_AFTER_429 = {Lane.CUSTOMER: timedelta(seconds=1), Lane.BACKGROUND: timedelta(seconds=5)}
_LONGEST_QUEUE_SECONDS = 2
# A 429 has done nothing and is not kept under the key, so asking again is safe.
_AGAIN_AFTER_429 = retry(
    retry=retry_if_exception_type(stripe.RateLimitError),
    wait=wait_exponential(0.2),
    stop=stop_after_attempt(3),
    reraise=True,
)


class Lanes:
    def __init__(self, background_rate: float, clock: Callable[[], datetime]) -> None:
        # A restricted key may be refused one kind of call, and allowed the lane's others.
        answers = (*DEFINITE, stripe.RateLimitError, stripe.PermissionError)
        self._breakers = {
            lane: Breaker(lane, [lambda error: isinstance(error, answers)]) for lane in Lane
        }
        self._clock = clock
        self._limited_at: datetime | None = None
        self._gap = 1 / background_rate
        self._next_turn = 0.0
        self._turns = threading.Lock()

    def send(self, lane: Lane, request: Callable[[], T]) -> T:
        """Raises a DEFINITE error, or else Unavailable."""
        try:
            if lane is Lane.COUNTER:
                return _AGAIN_AFTER_429(self._send_once)(lane, request)
            if self._limited_at and self._clock() < self._limited_at + _PAUSE_AFTER_429[lane]:
                raise Unavailable("The card processor has asked for fewer calls.")
            if lane is Lane.BACKGROUND:
                self._wait_for_a_turn()
            return self._send_once(lane, request)
        except DEFINITE:
            raise
        except stripe.StripeError as error:
            raise ProcessorFailed(error) from None

    def fetch(self, lane: Lane, request: Callable[[], T]) -> T:
        """For a read, which raises only Unavailable."""
        try:
            return self.send(lane, request)
        except DEFINITE as error:
            raise refused_to_show(error) from None

    def every(self, lane: Lane, listing: Callable[[], stripe.ListObject[Listed]]) -> list[Listed]:
        return self.fetch(lane, lambda: list(listing().auto_paging_iter()))

    def since(
        self,
        listing: Callable[[], stripe.ListObject[Listed]],
        since: datetime | None,
        and_older: int = 0,
    ) -> list[Listed]:
        def newest() -> list[Listed]:
            found, older = [], 0
            for each in listing().auto_paging_iter():
                older += since is not None and each["created"] < since.timestamp()
                if older > and_older:
                    break
                found.append(each)
            return found

        return self.fetch(Lane.BACKGROUND, newest)

    def _send_once(self, lane: Lane, request: Callable[[], T]) -> T:
        try:
            with self._breakers[lane].calling():
                return request()
        except stripe.RateLimitError:
            self._limited_at = self._clock()
            raise

    def _wait_for_a_turn(self) -> None:
        with self._turns:
            now = time.monotonic()
            wait = max(0, self._next_turn - now)
            if wait > _LONGEST_QUEUE_SECONDS:
                raise Unavailable("Too many calls to the card processor are waiting.")
            self._next_turn = now + wait + self._gap
        time.sleep(wait)


class ProcessorFailed(Unavailable):
    """The outcome is unknown. `is_key_spent` if a call under this key has ended before."""

    def __init__(self, error: stripe.StripeError) -> None:
        # Not its message, which can quote part of the key.
        cause = f"{type(error).__name__}, status {error.http_status}"
        super().__init__(f"The card processor failed: {cause}.")
        self.code = getattr(error.error, "code", None)
        self.is_forbidden = isinstance(error, stripe.PermissionError)
        # As when an earlier release made the first try, with less metadata.
        had_other_parameters = (
            isinstance(error, stripe.IdempotencyError)
            and error.http_status == HTTPStatus.BAD_REQUEST
        )
        self.is_key_spent = is_replay(error) or had_other_parameters


def is_replay(error: stripe.StripeError) -> bool:
    return (error.headers or {}).get("Idempotent-Replayed") == "true"


def message_of(refusal: stripe.StripeError) -> str:
    return f"{refusal.user_message} ({refusal.code})" if refusal.code else str(refusal.user_message)


def refused_to_show(refusal: stripe.StripeError) -> Unavailable:
    return Unavailable(f"The card processor refused a read: {message_of(refusal)}")
