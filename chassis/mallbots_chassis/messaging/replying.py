"""Answering a command: at once, or later, when a call to the outside has ended."""

from dataclasses import dataclass

from pydantic import BaseModel

from mallbots_chassis.messages import Envelope, Refused, Reply, Succeeded
from mallbots_chassis.refusal import Refusal
from mallbots_chassis.storage.transaction import Transaction


class Later:
    """A command's handler returns one after it has stored the command's `ReplyAddress`."""


@dataclass(frozen=True)
class ReplyAddress:
    topic: str
    key: str
    context: str

    @staticmethod
    def of(command: Envelope) -> "ReplyAddress":
        headers = command.headers
        return ReplyAddress(headers["ce_replyto"], command.key, headers.get("ce_replycontext", ""))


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
