"""The two names that a customer brings to the counter: an order's code, and a pickup slot."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from hashlib import sha256

# No two of these sound or look alike at a counter.
_CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
_SLOT_ID = re.compile(r"(2[0-9]{7}T[0-9]{4}Z)-([1-9][0-9]{0,3})")
_START = "%Y%m%dT%H%MZ"
_MINUTE = timedelta(minutes=1)
# In the order of `date.weekday()`.
DAYS = "mon", "tue", "wed", "thu", "fri", "sat", "sun"


def code_of(order_id: str) -> str:
    """Short enough to say, so two orders may share one."""
    digest = sha256(order_id.encode()).digest()
    return "".join(_CODE_ALPHABET[byte % len(_CODE_ALPHABET)] for byte in digest[:6])


def as_code(typed: str) -> str:
    return re.sub(r"[\s-]", "", typed).upper()


@dataclass(frozen=True)
class Slot:
    """Its id is its start in UTC and its minutes, as in `20260131T0900Z-30`.

    So ids sort by time, and a booking keeps its meaning when the schedule changes.
    """

    id: str
    starts_at: datetime
    ends_at: datetime

    @staticmethod
    def at(start: datetime, minutes: int) -> "Slot":
        start = start.astimezone(UTC)
        return Slot(f"{start:{_START}}-{minutes}", start, start + minutes * _MINUTE)

    @staticmethod
    def named(id_: str) -> "Slot":
        if not (parts := _SLOT_ID.fullmatch(id_)):
            raise ValueError("it is not the id of a slot: see GET /api/v1/pickup/slots")
        return Slot.at(datetime.strptime(parts[1], _START).replace(tzinfo=UTC), int(parts[2]))


def slot_if_any(id_: str | None) -> Slot | None:
    return Slot.named(id_) if id_ else None
