"""How an event is stored, and how its older revisions are read."""

from collections.abc import Callable
from typing import Any

from pydantic import TypeAdapter

from mallbots_chassis.wiring import must_be_plain

Json = dict[str, Any]
Upcaster = Callable[[Json], Json]


def only_gained_defaults(data: Json) -> Json:
    """The upcaster to a revision whose new fields all have defaults that suit the older data."""
    return data


class Stored:
    """One kind of event, stored as its own dataclass under a name that outlives the class.

    New events are written in the latest revision. The first upcaster takes the JSON of revision 1
    to 2, the next 2 to 3. It may leave behind a field that it has replaced.
    """

    def __init__(self, name: str, event: type, *upcasters: Upcaster) -> None:
        self.name = name
        self.event = event
        self.revision = len(upcasters) + 1
        for upcaster in upcasters:
            must_be_plain(upcaster)
        self._upcasters = upcasters
        self._adapter: TypeAdapter[Any] = TypeAdapter(event)

    def read(self, data: Json, revision: int) -> Any:
        if revision > self.revision:
            raise LookupError(
                f"{self.name!r} is stored in revision {revision}, "
                f"and this code reads it only up to {self.revision}"
            )
        for upcast in self._upcasters[revision - 1 :]:
            data = upcast(data)
        return self._adapter.validate_python(data)
