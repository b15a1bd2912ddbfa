"""How a value is written down, so that a pod of any release reads all of it or none."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.wiring import must_be_plain

V = TypeVar("V")
F = TypeVar("F")

Json = dict[str, Any]
Upcaster = Callable[[Json], Json]

_UNKNOWN_FIELD = ("extra_forbidden", "unexpected_keyword_argument")


class FromALaterRelease(Unavailable, LookupError):
    """A newer pod can read it, so a request gets a 503 and a message is parked."""


def read_in_full(adapter: TypeAdapter[F], data: Any, what: str) -> F:
    """A field that was ignored, at any depth, would be missing from whatever is written next."""
    try:
        return adapter.validate_python(data, extra="forbid")
    except ValidationError as error:
        unknown = [fault["loc"] for fault in error.errors() if fault["type"] in _UNKNOWN_FIELD]
        if not unknown:
            raise
        field = ".".join(map(str, unknown[0]))
        raise FromALaterRelease(f"{what} has the field {field}, from a later release") from None


def only_gained_defaults(data: Json) -> Json:
    """The upcaster to a revision whose new fields all have defaults that suit the older data."""
    return data


class Revision(Generic[V]):
    """One stored `form` of a value. Without `write`, it can be read but is never written."""

    def __init__(
        self, form: type[F], *, read: Callable[[F], V], write: Callable[[V], F] | None = None
    ) -> None:
        self.adapter: TypeAdapter[Any] = TypeAdapter(form)
        self.read: Callable[[Any], V] = read
        self.write: Callable[[V], Any] | None = write


class Stored:
    """How one kind of event is written down, under a name that outlives its class.

    The event is its own stored form, and only the latest revision is written. The first upcaster
    takes revision 1 to 2, the next 2 to 3. To stay readable by older pods, use `Revised`.
    """

    def __init__(self, name: str, event: type, *upcasters: Upcaster) -> None:
        self.name = name
        self.event = event
        self.revision = len(upcasters) + 1
        for upcaster in upcasters:
            must_be_plain(upcaster)
        self._upcasters = upcasters
        self._adapter: TypeAdapter[Any] = TypeAdapter(event)

    def write(self, event: Any) -> tuple[int, Any]:
        """The revision that `event` is stored as, and its data."""
        return self.revision, event

    def read(self, data: dict[str, Any], revision: int) -> Any:
        self._must_know(revision)
        if revision == self.revision:
            return read_in_full(self._adapter, data, repr(self.name))
        for upcast in self._upcasters[revision - 1 :]:
            data = upcast(data)
        # An upcaster may leave behind the field that it has replaced.
        return self._adapter.validate_python(data)

    def _must_know(self, revision: int) -> None:
        if revision > self.revision:
            raise FromALaterRelease(f"revision {revision} of {self.name!r} is from a later release")


class Revised(Stored, Generic[V]):
    """A value with a stored form for each revision, from 1 up.

    It is written in the oldest revision that reads back equal. So an older pod can read every
    value that uses nothing new, and fails on the others.
    """

    def __init__(self, name: str, value: type[V], *revisions: Revision[V]) -> None:
        super().__init__(name, value)
        self.revision = len(revisions)
        self._revisions = revisions

    def write(self, event: V) -> tuple[int, Any]:
        for number, revision in enumerate(self._revisions, start=1):
            if revision.write and revision.read(form := revision.write(event)) == event:
                return number, form
        raise ValueError(f"no revision of {self.name!r} that may be written holds all of it")

    def read(self, data: dict[str, Any], revision: int) -> V:
        self._must_know(revision)
        known = self._revisions[revision - 1]
        return known.read(read_in_full(known.adapter, data, repr(self.name)))

    def to_json(self, value: V) -> dict[str, Any]:
        """For a JSON column, which has no `revision` beside it: any but 1 is named inside."""
        number, form = self.write(value)
        data: dict[str, Any] = self._revisions[number - 1].adapter.dump_python(form, mode="json")
        return data if number == 1 else data | {"revision": number}

    def from_json(self, data: dict[str, Any]) -> V:
        fields = dict(data)
        return self.read(fields, revision=fields.pop("revision", 1))
