"""Something scarce that callers share, and that no one caller may use up."""

from collections import Counter

from mallbots_chassis.refusal import Unavailable


class FairShares:
    """A caller may hold three quarters of `total`. All who send no token are one caller, None."""

    def __init__(self, total: int, when_full: str) -> None:
        self.total = total
        self.taken = 0
        self._when_full = when_full
        self._held: Counter[str | None] = Counter()

    def must_have_room(self, caller: str | None, amount: int = 1) -> None:
        share = self.total - self.total // 4
        if self.taken + amount > self.total or self._held[caller] + amount > share:
            raise Unavailable(self._when_full)

    def take(self, caller: str | None, amount: int = 1) -> None:
        self.must_have_room(caller, amount)
        self.taken += amount
        self._held[caller] += amount

    def give_back(self, caller: str | None, amount: int = 1) -> None:
        self.taken -= amount
        self._held[caller] -= amount
        if not self._held[caller]:
            del self._held[caller]
