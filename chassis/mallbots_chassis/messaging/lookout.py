"""One question a second for all of a service's timers, whose loops sleep until they have work."""

from functools import cached_property

import sqlalchemy as sa

from mallbots_chassis.loop import Loop
from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.prepared import Prepared


class Lookout:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Each table that has a `due_at`, and the loop that runs it. Add them before the first step.
        self.loops: dict[sa.Table, Loop] = {}

    @cached_property
    def _earliest(self) -> Prepared:
        firsts = (sa.select(sa.func.min(table.c.due_at)).scalar_subquery() for table in self.loops)
        return Prepared(sa.select(*firsts), only_reads=True)

    def step(self) -> bool:
        try:
            now, [earliest] = self._database.run(lambda tx: (tx.now, tx.fetch(self._earliest)))
        except Unavailable:
            # If only one table is locked, the other timers can go on.
            for loop in self.loops.values():
                loop.wake()
            raise
        for loop, due_at in zip(self.loops.values(), earliest, strict=True):
            if due_at is not None and due_at <= now:
                loop.wake()
        return False
