"""Faults that a test or an operator orders in advance. A restart forgets them."""

from enum import StrEnum
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

Operation = Literal[
    "create",
    "update",
    "confirm",
    "capture",
    "cancel",
    "refund",
    "transfer",
    "customer",
    "account",
    "retrieve",
    "balance",
]


class Effect(StrEnum):
    FAIL = "fail"
    FAIL_AFTER = "fail_after"
    DROP = "drop"
    STALL = "stall"
    DELAY = "delay"
    RATE_LIMIT = "rate_limit"
    REFUSE = "refuse"


class FaultOrder(BaseModel):
    model_config = ConfigDict(extra="forbid")

    operation: Operation | Literal["*", "webhook"]
    effect: Effect
    times: int = Field(default=1, ge=1)
    seconds: float = Field(default=0, ge=0, le=3600)
    code: str | None = Field(default=None, min_length=1)

    @model_validator(mode="after")
    def _effect_is_possible(self) -> Self:
        if self.effect in (Effect.STALL, Effect.DELAY) and not self.seconds:
            raise ValueError(f"a {self.effect} needs seconds")
        if (self.effect is Effect.REFUSE) != (self.code is not None):
            raise ValueError("a refuse needs a code, and no other effect takes one")
        if self.operation == "webhook" and self.effect is not Effect.DROP:
            raise ValueError("the only effect on a webhook is drop")
        return self


class Fault(FaultOrder):
    struck: int = 0


def strike(
    faults: list[Fault], operation: Operation | Literal["webhook"], *, replaying: bool = False
) -> Fault | None:
    """Use up one turn of the oldest fault that applies. `*` covers every call, and no webhook."""
    names = ("webhook",) if operation == "webhook" else (operation, "*")
    for fault in faults:
        # A replay executes nothing, so only its way in or back can go wrong.
        possible = not replaying or fault.effect in (Effect.RATE_LIMIT, Effect.DROP, Effect.STALL)
        if possible and fault.operation in names and fault.struck < fault.times:
            fault.struck += 1
            return fault
    return None
