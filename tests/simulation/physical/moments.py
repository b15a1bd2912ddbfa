"""When things happened, and whether the mall could know in which order."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from tests.simulation.scheduler import START

# The clock of a person who says when they counted. It is right.
WATCH = "watch"


@dataclass
class Moment:
    """The span of true time in which the mall may place something."""

    earliest: float
    latest: float
    # Whose clocks give its time. With none, depot dates it as it arrives.
    dated_by: tuple = ()
    # When depot had it at the latest, by true time and by its own clock.
    arrived: float = float("inf")
    arrived_by_depot: float | None = None


class Clocks:
    def __init__(self, world):
        self._world = world
        # By service: the most that its database's clock has been wrong by.
        self._worst_error = Counter()

    def now(self):
        """True time. No two readings are the same."""
        self._world.scheduler.clock()
        return self._world.scheduler.now

    def in_writing(self, at):
        return (START + timedelta(seconds=at)).isoformat()

    def set_wrong(self, host, seconds):
        self._worst_error[host.name] = max(self._worst_error[host.name], abs(seconds))
        host.set_skew(seconds)

    def doubt(self, names):
        """By how many seconds these services' clocks may have disagreed."""
        return sum(self._worst_error[name] for name in set(names))

    def moment(self, since=None):
        """That of something which depot has just been told, in a request sent at `since`."""
        now = self.now()
        by_depot = now + self._world.hosts["depot"].skew
        return Moment(since or now, now, arrived=now, arrived_by_depot=by_depot)

    def stated(self, at):
        """That of a count which depot has just been told was made at `at`."""
        arrival = self.moment()
        return Moment(at, at, (WATCH,), arrival.arrived, arrival.arrived_by_depot)

    def is_surely_before(self, first, second):
        if not second.dated_by and first.arrived < second.earliest:
            # The order of arrival needs no clock.
            return True
        clocks = first.dated_by + second.dated_by
        doubt = self.doubt(["depot", *clocks]) if clocks else 0
        return first.latest + doubt < second.earliest

    def shows_a_fast_clock(self, first, second):
        """Depot dated the first so late that this was still the future when the second came."""
        is_prompt = first.latest - first.earliest < 1
        return (
            (first.dated_by, second.dated_by) == ((), (WATCH,))
            and is_prompt
            and first.latest < second.earliest
            and first.arrived_by_depot > second.arrived_by_depot + 1
        )
