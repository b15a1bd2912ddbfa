"""How often one caller may do a thing, counted in Postgres so that all replicas agree.

A route counts just before it makes its change, and lists `refuses(TooManyRequests)`:

    Quota("uploads", settings.uploads_per_minute, MINUTE).count(tx, caller)

The count is part of the route's transaction. So a request that is rolled back is not counted, and
neither is a repeat with a known Idempotency-Key, which never reaches the route. The caller's row
stays locked until the commit, so of any number of requests at once only those that fit get through.
Count after any call to a peer, because such a call commits.

To limit failures, count every attempt before it is made, and `give_back` those that succeed.
Counting afterwards would let a thousand attempts start before one had failed.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa

from mallbots_chassis.http.auth import Principal
from mallbots_chassis.refusal import TooManyRequests
from mallbots_chassis.storage.prepared import Prepared
from mallbots_chassis.storage.transaction import Transaction

MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)

# A row lists the times of the caller's recent uses, so no span of the period holds too many.
# A counter that is reset would allow twice the limit around each reset.
_COUNT = Prepared(
    sa.text("""
    INSERT INTO quotas AS q (id, used_at, expires_at)
    VALUES (:id, ARRAY[CAST(:now AS timestamptz)], :expires_at)
    ON CONFLICT (id) DO UPDATE SET
        used_at = ARRAY(SELECT t FROM unnest(q.used_at) t WHERE t > :since) || excluded.used_at,
        expires_at = greatest(q.expires_at, excluded.expires_at)
    WHERE (SELECT count(*) FROM unnest(q.used_at) t WHERE t > :since) < :most
    RETURNING 1
""")
)
_IN_THE_WAY = sa.text("""
    SELECT t FROM quotas, unnest(used_at) t WHERE id = :id ORDER BY t DESC OFFSET :most - 1 LIMIT 1
""")
_GIVE_BACK = Prepared(
    sa.text("""
    UPDATE quotas SET used_at = array_remove(used_at, :at) WHERE id = :id AND :at = ANY(used_at)
""")
)


@dataclass(frozen=True)
class Quota:
    """At most `most` in any `period`, or any number if `most` is 0. `things` is a plural noun."""

    things: str
    most: int
    period: timedelta

    def count(self, tx: Transaction, caller: Principal) -> None:
        """Count one use at `tx.now`, or refuse. An admin, who acts for anyone, is not counted."""
        if not self.most or caller.has("admin"):
            return
        row = {"id": self._row_id(caller.id), "most": self.most}
        times = {"now": tx.now, "since": tx.now - self.period, "expires_at": tx.now + self.period}
        tx.changes += 1  # A fetch is not counted as a write, and this one is.
        if not tx.fetch(_COUNT, **row, **times):
            room_at = tx.execute(_IN_THE_WAY, row).scalar_one() + self.period
            raise TooManyRequests(f"Too many {self.things}.", min(room_at - tx.now, self.period))

    def give_back(self, tx: Transaction, caller_id: str, *, counted_at: datetime) -> None:
        """Forget one use. It does nothing if that use was not counted, or is already given back."""
        tx.postpone(_GIVE_BACK, id=self._row_id(caller_id), at=counted_at)

    def _row_id(self, caller_id: str) -> str:
        return f"{caller_id}/{self.things}"
