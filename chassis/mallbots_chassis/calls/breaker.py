"""A circuit breaker, so that a dependency which is down costs callers no waiting."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from weakref import WeakSet

import pybreaker
import structlog
from prometheus_client.core import Metric
from prometheus_client.registry import Collector

from mallbots_chassis.observability.scraped_gauges import gauge_by
from mallbots_chassis.refusal import Unavailable

log = structlog.get_logger()

_CIRCUITS: WeakSet[pybreaker.CircuitBreaker] = WeakSet()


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
        _CIRCUITS.add(self._circuit)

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


class BreakerStates(Collector):
    """Of every breaker in this process."""

    def collect(self) -> Iterator[Metric]:
        opened: dict[str, bool] = {}
        for circuit in list(_CIRCUITS):
            name = str(circuit.name).removeprefix("The ")
            opened[name] = opened.get(name) or circuit.current_state != pybreaker.STATE_CLOSED
        yield gauge_by("dependency", "mallbots_breaker_open", "1 if open or half-open.", opened)
