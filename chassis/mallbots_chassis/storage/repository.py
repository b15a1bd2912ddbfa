"""What the two ways of keeping an aggregate have in common: how it is found and locked."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from itertools import count
from time import monotonic
from typing import Generic, Protocol, TypeVar

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY

from mallbots_chassis.refusal import NotFound
from mallbots_chassis.storage import errors, locks
from mallbots_chassis.storage.transaction import Transaction


class Identified(Protocol):
    @property
    def id(self) -> str: ...


S = TypeVar("S", bound=Identified)

ANY_OF_IDS = sa.any_(sa.bindparam("ids", type_=ARRAY(sa.Text)))

_DECLARED = count()


class Repository(ABC, Generic[S]):
    """Loads frozen states. `noun` names one in a 404."""

    def __init__(self, noun: str, state: type[S], table: sa.Table) -> None:
        self.noun = noun
        self.state = state
        self.table = table
        # A batch locks its repositories in the order in which they were declared.
        self.lock_order = next(_DECLARED)
        wanted = sa.select(table.c.id).where(table.c.id == ANY_OF_IDS)
        free = wanted.with_for_update(skip_locked=True).correlate(None)
        self._locked_by_others = wanted.where(table.c.id.not_in(free))

    @property
    def has_timer(self) -> bool:
        """Whether a state can set a durable timer, by its `due_at`."""
        has_field = "due_at" in (*dir(self.state), *getattr(self.state, "__dataclass_fields__", ()))
        return has_field and "due_at" in self.table.c and "traceparent" in self.table.c

    @abstractmethod
    def _load(self, tx: Transaction, ids: list[str], *, lock: bool) -> Iterable[S]: ...

    def read_all(self, tx: Transaction, ids: Iterable[str]) -> dict[str, S]:
        """Those that exist, with this transaction's own changes. It takes no lock."""
        held, wanted = tx.held[self.table.name], list(ids)
        others = [id_ for id_ in wanted if held.get(id_) is None]
        states = {state.id: state for state in self._load(tx, others, lock=False)} if others else {}
        return states | {id_: held[id_] for id_ in wanted if held.get(id_) is not None}

    def read_if_any(self, tx: Transaction, id_: str) -> S | None:
        return self.read_all(tx, [id_]).get(id_)

    def read(self, tx: Transaction, id_: str) -> S:
        return self._or_404(self.read_if_any(tx, id_), id_)

    def lock_all(self, tx: Transaction, ids: Iterable[str]) -> dict[str, S]:
        """Those that exist, locked until the commit. What `tx` holds already costs no query."""
        held, wanted = tx.held[self.table.name], dict.fromkeys(ids)
        if new := [id_ for id_ in wanted if id_ not in held]:
            loaded = {state.id: state for state in self._lock_and_load(tx, new)}
            held.update(dict.fromkeys(new) | loaded)
        return {id_: held[id_] for id_ in wanted if held[id_] is not None}

    def lock_if_any(self, tx: Transaction, id_: str) -> S | None:
        """An absent row cannot be locked. Of two that then insert it, one fails and runs again."""
        return self.lock_all(tx, [id_]).get(id_)

    def lock(self, tx: Transaction, id_: str) -> S:
        return self._or_404(self.lock_if_any(tx, id_), id_)

    def locked(self, tx: Transaction) -> list[S]:
        """Those that `tx` has locked so far, such as the whole of a batch."""
        return [state for state in tx.held[self.table.name].values() if state is not None]

    def forget(self, tx: Transaction) -> None:
        """Flush, and let go of the states in memory, for work on very many. The locks stay."""
        tx.flush()
        tx.held[self.table.name].clear()

    def _lock_and_load(self, tx: Transaction, ids: list[str]) -> Iterable[S]:
        table, contested = self.table.name, tx.contested
        if suspects := contested.among(table, ids):
            still = set(tx.execute_unflushed(self._locked_by_others, {"ids": suspects}).scalars())
            contested.discard(table, set(suspects) - still)
            # Another thread may just have found it free, and be the one that has it.
            if stuck := contested.among(table, still):
                contested.add(table, stuck)
                raise errors.Locked(tx.service)
        started = monotonic()
        try:
            return self._load(tx, ids, lock=True)
        except sa.exc.DBAPIError as error:
            # A wait that was cut short says nothing about the row.
            waited = monotonic() - started >= locks.BATCH_WAIT
            if waited and errors.sqlstate(error) == errors.LOCK_TIMEOUT:
                contested.add(table, ids)
            raise

    def _or_404(self, state: S | None, id_: str) -> S:
        if state is None:
            raise NotFound(self.noun, id_)
        return state
