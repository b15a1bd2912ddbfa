"""A circuit breaker, so that a dependency which is down costs callers no waiting."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import pybreaker
import structlog

from mallbots_chassis.refusal import Unavailable

log = structlog.get_logger()


class _LogChanges(pybreaker.CircuitBreakerListener):
    def state_change(
        self,
        cb: pybreaker.CircuitBreaker,
        old_state: pybreaker.CircuitBreakerState | None,
        new_state: pybreaker.CircuitBreakerState,
    ) -> None:
        log.warning("circuit breaker", dependency=cb.name, state=new_state.name)


class Breaker:
    """Opens after five failures in a row. `answers` are errors that show the other side is up."""

    def __init__(
        self, name: str, answers: Sequence[Callable[[BaseException], bool]] = (), reset: float = 5
    ) -> None:
        self._circuit = pybreaker.CircuitBreaker(
            fail_max=5,
            reset_timeout=reset,
            exclude=answers,
            listeners=[_LogChanges()],
            name=name,
            # The call that trips it was really made, so its own error must come through.
            throw_new_error_on_trip=False,
        )
        self._probe = threading.Lock()

    @property
    def state(self) -> str:
        return self._circuit.current_state

    @contextmanager
    def calling(self) -> Iterator[None]:
        """Raises Unavailable, without running the block, while the circuit is open."""
        refusal = f"{self._circuit.name} is not answering."
        # pybreaker would let every waiting caller through while half-open; one is enough.
        probing = self.state != pybreaker.STATE_CLOSED
        if probing and not self._probe.acquire(blocking=False):
            raise Unavailable(refusal)
        try:
            # Not call(), which holds a lock and so makes all calls one after another.
            with self._circuit.calling():
                yield
        except pybreaker.CircuitBreakerError:
            raise Unavailable(refusal) from None
        finally:
            if probing:
                self._probe.release()
