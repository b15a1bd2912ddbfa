"""Faults that a test or an operator orders in advance. A restart forgets them."""

from enum import StrEnum
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

Operation = Literal["create", "confirm", "capture", "cancel", "refund", "retrieve"]


class Effect(StrEnum):
    FAIL = "fail"
    FAIL_AFTER = "fail_after"
    DROP = "drop"
    STALL = "stall"
    DELAY = "delay"


class FaultOrder(BaseModel):
    model_config = ConfigDict(extra="forbid")

    operation: Operation | Literal["*"]
    effect: Effect
    times: int = Field(default=1, ge=1)
    seconds: float = Field(default=0, ge=0, le=3600)

    @model_validator(mode="after")
    def _wait_has_a_length(self) -> Self:
        if self.effect in (Effect.STALL, Effect.DELAY) and not self.seconds:
            raise ValueError(f"a {self.effect} needs seconds")
        return self


class Fault(FaultOrder):
    struck: int = 0


def strike(faults: list[Fault], operation: Operation, *, replaying: bool) -> Fault | None:
    """Use up one turn of the oldest fault that applies to this call."""
    for fault in faults:
        # A replay executes nothing, so only its way back can go wrong.
        possible = not replaying or fault.effect in (Effect.DROP, Effect.STALL)
        if possible and fault.operation in (operation, "*") and fault.struck < fault.times:
            fault.struck += 1
            return fault
    return None
