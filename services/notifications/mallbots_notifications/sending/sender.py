"""What the senders of email and of text messages have in common."""

from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Content:
    """A text message is the subject alone."""

    subject: str
    body: str
    html: str | None = None


class Undeliverable(Exception):
    """The other side has refused this one message for good."""


class Sender(Protocol):
    def send(self, id_: str, address: str, content: Content) -> None:
        """Raises Undeliverable, or Unavailable if a later try may work."""
