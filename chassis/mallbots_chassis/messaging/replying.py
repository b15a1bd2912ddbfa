"""Answering a command: at once, or later, when a call to the outside has ended."""

from collections.abc import Callable
from types import NoneType

from pydantic import BaseModel

from mallbots_chassis.messages import Message, Refused, Reply, ReplyAddress, Succeeded
from mallbots_chassis.refusal import Refusal
from mallbots_chassis.storage.transaction import Transaction
from mallbots_chassis.wiring import WiringError, name_of


class Later:
    """A command's handler returns one after it has stored the command's `ReplyAddress`."""


def must_not_be_dropped(
    handler: Callable[..., object], returned: type, *, is_answered: bool
) -> None:
    """Refuse a class of return value that the handler's author expects to go somewhere."""
    if is_answered and not issubclass(returned, NoneType | BaseModel | Refusal | Later):
        remedy = "Return None, a Pydantic model, a Refusal or Later(), each as an instance."
    elif not is_answered and issubclass(returned, Message | Refusal | Later):
        remedy = "An event gets no reply. Return None, and send with `tx.publish` or `tx.send`."
    else:
        return
    raise WiringError(
        f"{name_of(handler)} returns a {returned.__name__}, which would be dropped. {remedy}"
    )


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
