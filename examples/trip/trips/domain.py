from dataclasses import dataclass


@dataclass(frozen=True)
class Trip:
    """The saga's data. It starts with a city, and keeps the rest from the agency's replies."""

    id: str
    city: str
    seat: int | None = None
    hotel: str | None = None


@dataclass(frozen=True)
class BoardingPass:
    """Its id is its trip's."""

    id: str
    code: str
