"""How a file is refused."""

from typing import NamedTuple

from mallbots_chassis.refusal import Invalid, Refusal


class BadCell(Exception):
    def __init__(self, field: str, value: str, complaint: str) -> None:
        shown = value if len(value) <= 40 else f"{value[:37]}..."
        super().__init__(f"the {field} {shown!r} {complaint}" if value else f"the {field} is blank")
        self.field = field


class Fault(NamedTuple):
    row: int | None
    field: str
    message: str


class BadFile(Refusal):
    """Nothing was imported. `errors` has every fault, with its `row` if it is in one."""

    code = Invalid.code
    status = Invalid.status

    def __init__(self, *faults: Fault) -> None:
        first = [f"row {f.row}: {f.message}" if f.row else f.message for f in faults[:5]]
        more = [f"and {len(faults) - 5:,} more"] if faults[5:] else []
        super().__init__("; ".join(first + more), errors=[fault._asdict() for fault in faults])


def unreadable(message: str) -> BadFile:
    return BadFile(Fault(None, "body", message))
