"""The id that a service's log lines carry, such as an order's, and where to look for it."""

from contextlib import suppress
from dataclasses import dataclass

from pydantic_core import from_json

from mallbots_chassis.messages import Envelope
from mallbots_chassis.wiring import Provided


@dataclass(frozen=True)
class LoggedId(Provided):
    """A line gets `field` from the request, message or timer in hand, if that has such a field."""

    field: str = ""
    # How the types start of the messages that have it as their key.
    key_of: tuple[str, ...] = ()
    # The states and views that have it as their `id`.
    id_of: tuple[type, ...] = ()

    def id_in(self, thing: object) -> str | None:
        if not self.field:
            return None
        if isinstance(thing, Envelope):
            if thing.type.startswith(self.key_of):
                return thing.key
            with suppress(ValueError):
                thing = from_json(thing.value)
        name = "id" if isinstance(thing, self.id_of) else self.field
        found = thing.get(name) if isinstance(thing, dict) else getattr(thing, name, None)
        return found if isinstance(found, str) else None
