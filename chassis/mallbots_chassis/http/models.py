"""What request bodies and answers are built from, with the limits that hold everywhere."""

from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints


class Body(BaseModel):
    """A misspelt field is refused, not ignored."""

    model_config = ConfigDict(extra="forbid")

    def given(self) -> dict[str, Any]:
        """The fields that the caller sent, as a PATCH needs them."""
        return self.model_dump(exclude_unset=True)


class View(BaseModel):
    model_config = ConfigDict(
        from_attributes=True, json_schema_serialization_defaults_required=True
    )


class Tagged(View):
    """A view that is answered with its version as the ETag."""

    version: int


def _in_utc(time: datetime) -> datetime:
    if time.tzinfo is None:
        raise ValueError("a time needs an offset from UTC, as in 2026-01-31T09:00:00Z")
    if not 1 < time.year < 9999:
        raise ValueError("the year is out of range")
    return time.astimezone(UTC)


# The default of a PATCH field, which may be left out but may not be null.
UNCHANGED: Any = None

Id = Annotated[str, Field(min_length=1, max_length=64)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
TokenSubject = Annotated[str, Field(min_length=1, max_length=255, description="A token's `sub`.")]
Time = Annotated[datetime, AfterValidator(_in_utc)]
