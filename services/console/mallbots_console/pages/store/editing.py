"""Saving a form that edits a product or a store, unless someone else has changed it meanwhile."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from mallbots_console.calls import Refused
from mallbots_console.outcome import Moved
from mallbots_console.visit import Visit
from mallbots_mall.api.calls import Call
from mallbots_mall.api.stores import Changed, OwnStore, Product

Changes = Mapping[str, object]
Edited = TypeVar("Edited", Product, OwnStore)


async def save(
    visit: Visit,
    id_: str,
    changes: Changes,
    change: Callable[[str, int, Changes], Call[Changed]],
    read: Callable[[str], Call[Edited]],
) -> Moved | None:
    before = visit.number("version") or 0
    try:
        changed = await visit.read(change(id_, before, changes))
    except Refused as refusal:
        if refusal.problem.code != "precondition_failed":
            raise
        # The change that came between may be this form's own, whose answer was lost.
        stored = await visit.read(read(id_))
        if stored.model_dump(include=set(changes)) != changes:
            raise
        return Moved.by_one_change(id_, before, stored.version)
    return Moved(of=id_, before=before, after=changed.version)
