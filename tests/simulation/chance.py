"""All that a seed decides.

Each draw is a hash of the seed and of the name of what is being decided, not the next number of one
stream. So when a person or a fault is left out, the rest do nearly the same, and a failing run
can be shrunk.
"""

import random
from collections import Counter
from contextlib import contextmanager
from hashlib import blake2b

# How often each strikes where it can, in a seed that has it on.
FAULTS = {
    "late message": 0.03,
    "repeated message": 0.03,
    "crash before commit": 0.01,
    "crash after commit": 0.01,
    "outage": 0.1,
    "lost answer": 0.03,
    "lost card call": 0.03,
    "lost card answer": 0.03,
    "late card call": 0.03,
    "late card answer": 0.05,
    "card error before acting": 0.03,
    "card error after acting": 0.03,
    "card rate limit": 0.03,
    "card refusal": 0.02,
    "lost webhook": 0.1,
    "late webhook": 0.1,
    "repeated webhook": 0.1,
    "mail server down": 0.05,
    "lost mail answer": 0.05,
    "clock leap": 0.1,
    "clock skew": 0.1,
    "clock in another time zone": 0.05,
    "republish": 0.03,
    # These aim at races, which need two or three mishaps to meet.
    "late message of a slow type": 0.3,
    "overtaken read": 0.3,
    "lost answer while a read waits": 0.5,
    "error after a transfer": 0,  # Only on a market day.
    "overtaken webhook": 0,  # Only on a day of races.
}
# What people do besides buying, picking and paying.
ACTIONS = {
    "stay unregistered": 0.03,
    "be disabled": 0.04,
    "be erased": 0.03,
    "order again": 0.3,
    "use a basket": 0.2,
    "abandon a basket": 0.1,
    "repeat a product": 0.2,
    "double click": 0.1,
    "give up waiting": 0.05,
    "declined card": 0.05,
    "3-D Secure card": 0.08,
    "slow refund card": 0.15,
    "hold too little": 0.03,
    "reuse a hold": 0.4,
    "order with a card that failed": 0.15,
    "order twice with one hold": 0.05,
    "use another's hold": 0.02,
    "release the hold": 0.03,
    "release on rejection": 0.3,
    "cancel": 0.12,
    "abort the saga": 0.05,
    "retry the saga": 0.08,
    "pick early": 0.15,
    "second picker": 0.15,
    "claim any list": 0.15,
    "leave a list": 0.06,
    "overlook goods": 0.12,
    "scan a barcode": 0.15,
    "mark a line again": 0.15,
    "cut a big piece": 0.15,
    "mistype a weight": 0.15,
    "confirm without looking": 0.3,
    "skip the scales": 0.15,
    "never collect": 0.08,
    "second clerk": 0.15,
    "pay with a new card": 0.15,
    "cancel at the counter": 0.15,
    "refund": 0.25,
    "take goods back": 0.25,
    "pay a store": 0.5,
    "empty the balance": 0.2,
    "change the commission": 0.1,
    "capture by hand": 0.08,
    "cancel by hand": 0.05,
    "refund by hand": 0.08,
    "lapse": 0.05,
    "dispute": 0.06,
    "return a refund": 0.1,
    "resolve a discrepancy": 0.3,
    "change a price": 0.1,
    "deliver goods": 0.3,
    "write off goods": 0.08,
    "shoplift": 0.2,
    "count": 0.4,
    "count what an order is moving": 0.4,
    "miscount": 0.08,
    "report a count late": 0.5,
    "leave a count undated": 0.25,
    "send a count again": 0.15,
    "let a till go below zero": 0.04,
    "count only what is uncounted": 0.08,
    "report an adjustment late": 0.3,
    "leave a product uncounted": 0.3,
    "import a product": 0.3,
    "sell a store": 0.03,
    "change the payout account": 0.2,
    "send twice with no key": 0.2,
    "charge whatever it comes to": 0.2,
    "move on after a failed charge": 0.4,
    "leave without the goods": 0.3,
    "order a crumb": 0.05,
    "ignore what is sold out": 0.1,
    "close the store": 0.02,
    "remove a product and add it again": 0.08,
    "ask for all that is left": 0.02,
    "ask for a hold again": 0.15,
    "change the basket in another tab": 0.3,
    "shop on two devices": 0.3,
    "mark each line": 0.4,
    "give a list back": 0.1,
    "choose a slot": 0.5,
    "change the schedule": 0.05,
    "allow substitutes": 0.6,
    "bring a substitute": 0.6,
    "take a line off": 0.2,
    "forget the age check": 0.3,
    "give a card by phone": 0.5,
    "check the stock": 0.2,
}
# These turn orders back, so no seed has much of them, and a good day has none.
_SPOILING = {"hold too little", "use another's hold", "order twice with one hold", "reuse a hold"}
_SPOILING |= {"release the hold", "ask for all that is left", "stay unregistered", "be disabled"}
_SPOILING |= {"cancel", "close the store", "abort the saga", "order with a card that failed"}
_SPOILING |= {"ignore what is sold out"}
# Every other good day has all that a market does, which chance seldom brings to one order.
_MARKET_DAY = {"choose a slot": 0.5, "mark each line": 0.8, "overlook goods": 0.3}
_MARKET_DAY |= {"allow substitutes": 0.6, "bring a substitute": 0.6, "take a line off": 0.2}
_MARKET_DAY |= {"take goods back": 0.3, "pay a store": 0.3, "error after a transfer": 0.4}
# The other good days have the mishaps that must meet for a stale answer to do harm. A hold
# that no order has taken is seldom read, except during 3-D Secure. The customer's own read
# must get through, or no order would follow.
_DAY_OF_RACES = {"overtaken webhook": 0.8, "3-D Secure card": 0.7}
_DAY_OF_RACES |= {"overtaken read": 0, "lost answer while a read waits": 0}
# A month keeps true time, has only scheduled payouts, and has cardholders of its own to dispute.
_NOT_IN_A_MONTH = {"clock leap", "clock skew", "clock in another time zone", "pay a store"}
_NOT_IN_A_MONTH |= {"sell a store", "capture by hand", "refund by hand", "dispute"}
_MONTH = dict.fromkeys(_NOT_IN_A_MONTH | _SPOILING, 0) | {"refund": 0.1, "take goods back": 0.15}


def code_of(name):
    return blake2b(name.encode(), digest_size=4).hexdigest()


class Chance:
    """With `only`, just the people and the faults that have those codes take part."""

    def __init__(self, seed, only=None, rush=False, month=False):
        self.seed = seed
        self._only = only
        self._calms = 0
        self.took_part = []
        self.struck = Counter()
        self.done = Counter()
        self._asked = Counter()
        # Swarm testing: with a different few on in each seed, rare states are not crowded out.
        swarm = self.stream("swarm")
        share = swarm.choice([0.2, 0.5, 0.8])
        self._rates = {
            name: min(0.9, rate * swarm.choice([0.5, 1, 3])) / rarity if swarm.random() < on else 0
            for table, on, rarity in [(FAULTS, share, 10 if rush else 1), (ACTIONS, 0.7, 1)]
            for name, rate in table.items()
            if rate
        }
        self.is_a_good_day = seed % 3 == 0 or month
        for name in _SPOILING:
            self._rates[name] = 0 if self.is_a_good_day else min(self._rates[name], ACTIONS[name])
        self._rates |= _MARKET_DAY if seed % 6 == 0 else {}
        self.is_a_day_of_races = seed % 6 == 3 and not rush
        self._rates |= _DAY_OF_RACES if self.is_a_day_of_races else {}
        self.is_a_month = month
        self._rates |= _MONTH if month else {}

    @contextmanager
    def calm(self):
        """No fault strikes meanwhile."""
        self._calms += 1
        try:
            yield
        finally:
            self._calms -= 1

    @property
    def is_calm(self):
        return self._calms > 0

    def stream(self, name):
        return random.Random(f"{self.seed}/{name}")

    def bytes(self, name, size):
        return blake2b(f"{self.seed}/{name}".encode(), digest_size=size).digest()

    def between(self, low, high, name):
        """As likely to be from 1 to 10 as from 10 to 100."""
        return low * (high / low) ** self._fraction(name)

    def numbered(self, name):
        """For a thing that can happen again under the same name."""
        self._asked[name] += 1
        return f"{name} #{self._asked[name]}"

    def admits(self, name):
        if self._only is not None and code_of(name) not in self._only:
            return False
        self.took_part.append(code_of(name))
        return True

    def strikes(self, fault, where):
        struck = not self.is_calm and self._happens(fault, where)
        self.struck[fault] += struck
        return struck

    def does(self, action, where):
        done = self._happens(action, where)
        self.done[action] += done
        return done

    def _happens(self, kind, where):
        rate, name = self._rates.get(kind, 0), f"{kind}/{where}"
        return bool(rate) and self._fraction(name) < rate and self.admits(name)

    def _fraction(self, name):
        return int.from_bytes(self.bytes(name, 8)) / 2**64
