"""What a state needs in order to owe a call. It does no I/O, so a domain rule may import it."""

from dataclasses import KW_ONLY, dataclass, replace
from datetime import datetime
from typing import Self


@dataclass(frozen=True)
class Owing:
    """A rule starts a new call by setting `tries` to 0 and `due_at` to now.

    The chassis keeps `owed_since` and `last_error`, which mean nothing while `tries` is 0.
    """

    id: str
    _: KW_ONLY
    tries: int = 0
    due_at: datetime | None = None
    owed_since: datetime | None = None
    last_error: str | None = None

    def end_call(self, next_due_at: datetime | None = None) -> Self:
        """The call is no longer owed. `next_due_at` is the row's next timer, if it has one."""
        return replace(self, tries=0, due_at=next_due_at, owed_since=None, last_error=None)
