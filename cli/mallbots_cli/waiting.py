"""Waiting for a condition."""

from collections.abc import Callable

from tenacity import Retrying, retry_if_not_result, stop_after_delay, wait_exponential


def wait_until(condition: Callable[[], bool], seconds: float) -> bool:
    """Whether the condition came true in time. An exception from it ends the wait."""
    return Retrying(
        retry=retry_if_not_result(bool),
        wait=wait_exponential(multiplier=0.02, max=0.25),
        stop=stop_after_delay(seconds),
        retry_error_callback=lambda _: False,
    )(condition)
