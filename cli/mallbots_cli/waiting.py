"""Asking again until the answer is the one that is wanted."""

from collections.abc import Callable
from typing import TypeVar

from tenacity import Retrying, retry_if_not_result, stop_after_delay, wait_exponential

T = TypeVar("T")

_QUICKLY = wait_exponential(multiplier=0.02, max=0.25)


def poll(
    read: Callable[[], T],
    until: Callable[[T], bool],
    seconds: float,
    pauses: wait_exponential = _QUICKLY,
) -> T:
    """The first answer that will do or, once the time is up, the last. An exception ends it."""
    return Retrying(
        retry=retry_if_not_result(until),
        wait=pauses,
        stop=stop_after_delay(seconds),
        retry_error_callback=lambda last: last.outcome and last.outcome.result(),
    )(read)


def wait_until(condition: Callable[[], bool], seconds: float) -> bool:
    """Whether the condition came true in time."""
    return bool(poll(condition, bool, seconds))
