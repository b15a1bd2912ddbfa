"""The ways in which the database can fail work that is not itself at fault."""

import sqlalchemy as sa

from mallbots_chassis.refusal import Unavailable

LOCK_TIMEOUT = "55P03"
STATEMENT_TIMEOUT = "57014"
DEADLOCK = "40P01"
IN_USE = "55006"


class DatabaseDown(Unavailable):
    """Nothing can be done or even noted, so all work waits."""


class OnHold(DatabaseDown):
    """The database went back in time, or may have. Work waits as it does in an outage."""


class UnfitDatabase(DatabaseDown):
    """This process must not use the database. It refuses to start, or waits as in an outage."""


class Locked(Unavailable):
    """Another transaction is keeping a lock. Only the work that needs it waits."""

    def __init__(self, service: str) -> None:
        super().__init__(f"Other work has locked what this needs in the {service} database.")


def sqlstate(error: sa.exc.DBAPIError) -> str | None:
    return getattr(error.orig, "sqlstate", None)


class ChangedMeanwhile(Exception):
    """What was read without a lock has changed since. `Database.run` starts the work again."""


class WouldBeDropped(Exception):
    """A mistake in the calling code: this write, or an earlier one, would not be stored."""
