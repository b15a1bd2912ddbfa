"""Answering a command: at once, or later, when a call to the outside has ended."""

from pydantic import BaseModel

from mallbots_chassis.messages import Refused, Reply, ReplyAddress, Succeeded
from mallbots_chassis.refusal import Refusal
from mallbots_chassis.storage.transaction import Transaction


class Later:
    """A command's handler returns one after it has stored the command's `ReplyAddress`."""


def reply(tx: Transaction, to: ReplyAddress, answer: object) -> None:
    """`answer` is what a handler may return."""
    message: Reply
    if isinstance(answer, Later):
        return
    if isinstance(answer, Refusal):
        message = Refused(context=to.context, reason=answer.code, detail=answer.detail)
    else:
        data = answer.model_dump(mode="json") if isinstance(answer, BaseModel) else {}
        message = Succeeded(context=to.context, data=data)
    tx.outbox.add(message, to.topic, to.key)
