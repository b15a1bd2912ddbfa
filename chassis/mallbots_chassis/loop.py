"""Background work: a thread that repeats one step."""

import threading
from collections.abc import Callable

import structlog

from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.storage.restore_gate import Work, doing
from mallbots_chassis.wiring import must_be_plain, must_have_run

log = structlog.get_logger()


class Loop(threading.Thread):
    """Calls `step` again at once while it returns true, and otherwise after `pause` seconds.

    With a `pause` of None, it rests until someone calls `wake`.
    It waits out a dependency that is down. Any other fault ends the thread, which fails the
    liveness probe. While the service is on hold, `work` decides whether it may use the database.
    """

    def __init__(
        self,
        name: str,
        step: Callable[[], bool],
        pause: float | None = 1,
        work: Work = Work.BACKGROUND,
    ) -> None:
        super().__init__(name=name, daemon=True)
        must_be_plain(step)
        self.step = step
        self._pause = pause
        self._work = work
        self._stopping = threading.Event()
        self._woken = threading.Event()

    def run(self) -> None:
        waiting = False
        while not self._stopping.is_set():
            try:
                with doing(self._work):
                    busy, waiting = must_have_run(self.step, self.step()), False
            except Unavailable as outage:
                if not waiting:
                    log.warning("waiting", loop=self.name, cause=str(outage))
                waiting = True
                self._stopping.wait(1)
                continue
            except Exception:
                log.exception("loop died", loop=self.name)
                return
            if not busy:
                self._woken.wait(self._pause)
                self._woken.clear()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        self._stopping.set()
        self.wake()
