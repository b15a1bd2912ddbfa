"""Waiting for components, and giving up early on one that keeps crashing."""

from collections.abc import Callable, Iterable
from functools import partial

from mallbots_cli.failure import Failure
from mallbots_cli.stack import components, logs
from mallbots_cli.stack.home import Home, State
from mallbots_cli.stack.supervisor import Supervisor
from mallbots_cli.waiting import wait_until

PATIENCE = 180
# One exit may be a kill that the component is just recovering from.
CRASHES = 2


class Watch:
    def __init__(self, home: Home, state: State, names: Iterable[str]) -> None:
        self._home = home
        self._state = state
        self._supervisor = Supervisor(home, state)
        processes = self._supervisor.processes()
        self._exits = {name: {processes[name].last_exit} for name in names}

    def until_ready(self, *names: str) -> None:
        for name in names:
            if not self.until(partial(components.is_ready, name, self._state)):
                raise self.failure(name, f"was not ready after {PATIENCE} s")

    def until(self, condition: Callable[[], bool]) -> bool:
        def holds() -> bool:
            self._notice_crashes()
            return condition()

        return wait_until(holds, PATIENCE)

    def failure(self, name: str, what: str) -> Failure:
        return Failure(f"{name} {what}. {logs.ending(self._home.log(name))}")

    def _notice_crashes(self) -> None:
        processes = self._supervisor.processes()
        for name, exits in self._exits.items():
            exits.add(processes[name].last_exit)
            if len(exits) > CRASHES:
                raise self.failure(name, "exits as soon as it starts")
