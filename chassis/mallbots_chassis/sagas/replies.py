"""Replies as a coordinator reads them, and the context that leads each back to its saga."""

from typing import Any

from pydantic import Field

from mallbots_chassis.messages import Message
from mallbots_chassis.sagas.saga import Direction, Move, Saga


def context_of(saga: Saga, move: Move) -> str:
    return f"{saga.id}/{saga.revision}.{move.step}/{move.direction}"


class Reply(Message):
    context: str = Field(
        pattern=r"^.+/([0-9]{1,9}\.)?[0-9]{1,3}/(do|undo)$",
        description="saga/revision.step/direction. Before 0.3.0 it had no revision.",
    )

    @property
    def saga_id(self) -> str:
        return self.context.rsplit("/", 2)[0]

    def move_in(self, saga: Saga) -> Move | None:
        """The move that it answers, or None if its command came from another revision's plan.

        A restore can start a saga again on a later revision, and then replay its old replies.
        """
        _, position, direction = self.context.rsplit("/", 2)
        revision, _, number = position.rpartition(".")
        step = saga.step_named(int(number), int(revision) if revision else None)
        return None if step is None else Move(step, Direction(direction))


class Succeeded(Reply):
    type = "mallbots.reply.succeeded.v1"


class SucceededWithData(Succeeded):
    """Read only by a service that has a plan which keeps something from a reply."""

    data: dict[str, Any] = Field(default_factory=dict)


class Refused(Reply):
    type = "mallbots.reply.refused.v1"

    reason: str
    detail: str


def on_topic(model: type[Reply], topic: str) -> type[Reply]:
    """Like any model that a service reads, a reply's names the topic that it comes from."""
    return type(model.__name__, (model,), {"topic": topic, "__module__": model.__module__})
