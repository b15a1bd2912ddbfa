"""The roles of the mall's own people. `staff` may both pick and work at the counter."""

from typing import Annotated

from fastapi import Depends

from mallbots_chassis.http.auth import Principal, with_role

PICKING = ("staff", "picker")
AT_THE_COUNTER = ("staff", "counter")

Staff = Annotated[Principal, Depends(with_role("staff"))]
Picker = Annotated[Principal, Depends(with_role(*PICKING))]
CounterStaff = Annotated[Principal, Depends(with_role(*AT_THE_COUNTER))]


def includes(held: frozenset[str], role: str) -> bool:
    """Whether someone who holds these roles may do what `role` may."""
    enough = {"picker": PICKING, "counter": AT_THE_COUNTER}.get(role, (role,))
    return not held.isdisjoint(("admin", *enough))
