"""What the two ways of keeping an aggregate have in common: how it is found and locked."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Generic, Protocol, TypeVar

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY

from mallbots_chassis.refusal import NotFound
from mallbots_chassis.storage.transaction import Transaction


class Identified(Protocol):
    @property
    def id(self) -> str: ...


S = TypeVar("S", bound=Identified)

ANY_OF_IDS = sa.any_(sa.bindparam("ids", type_=ARRAY(sa.Text)))


class Repository(ABC, Generic[S]):
    """Loads frozen states. `noun` names one in a 404."""

    def __init__(self, noun: str, table: sa.Table) -> None:
        self.noun = noun
        self.table = table

    @abstractmethod
    def _load(self, tx: Transaction, ids: list[str], *, lock: bool) -> Iterable[S]: ...

    def read_all(self, tx: Transaction, ids: Iterable[str]) -> dict[str, S]:
        """Those that exist, as last committed, without a lock."""
        return {state.id: state for state in self._load(tx, list(ids), lock=False)}

    def read(self, tx: Transaction, id_: str) -> S:
        return self._or_404(self.read_all(tx, [id_]).get(id_), id_)

    def lock_all(self, tx: Transaction, ids: Iterable[str]) -> dict[str, S]:
        """Those that exist, locked until the commit. What `tx` holds already costs no query."""
        held, wanted = tx.held[self.table.name], set(ids)
        if new := list(wanted.difference(held)):
            loaded = {state.id: state for state in self._load(tx, new, lock=True)}
            held.update(dict.fromkeys(new) | loaded)
        return {id_: held[id_] for id_ in wanted if held[id_] is not None}

    def lock_if_any(self, tx: Transaction, id_: str) -> S | None:
        """An absent row cannot be locked. Of two that then insert it, one fails and runs again."""
        return self.lock_all(tx, [id_]).get(id_)

    def lock(self, tx: Transaction, id_: str) -> S:
        return self._or_404(self.lock_if_any(tx, id_), id_)

    def _or_404(self, state: S | None, id_: str) -> S:
        if state is None:
            raise NotFound(self.noun, id_)
        return state
