"""What a mail server's "no" means: that one message is hopeless, or that all mail must wait."""

import re
from dataclasses import dataclass
from enum import StrEnum

# The enhanced status code of RFC 3463, which most servers put first in their text.
_STATUS = re.compile(r"[45]\.\d{1,3}\.\d{1,3}\b")
# A bad, moved, disabled or full mailbox; a domain that takes no mail; the size; the content.
_ABOUT_ONE = re.compile(r"5\.(1\.([12346]|10)|2\.[123]|3\.4|6\.\d+)")
# These say too little, so the text decides.
_VAGUE = (None, "5.0.0", "5.1.0", "5.5.0", "5.5.4")
_CAN_BE_FINAL = (501, 550, 551, 552, 553, 554, 556)
_ADDRESS = re.compile(r"\S*@\S*")
_CAUSES = {
    "it will not relay for us": re.compile(r"relay|rcpthosts"),
    "it wants a login or TLS": re.compile(r"\b(un)?auth|log ?in|credential|tls"),
    "it refuses our sender": re.compile(r"sender|\bfrom\b|verified|spf|dkim|dmarc"),
    "its policy blocks us": re.compile(
        r"denied|block|blacklist|listed|banned|spam|policy|helo|client|sending|\brate\b"
    ),
}


class Step(StrEnum):
    GREETING = "the connection"
    LOGIN = "the login"
    SENDER = "the sender"
    RECIPIENT = "the recipient"
    DATA = "DATA"
    MESSAGE = "the message"


@dataclass(frozen=True)
class Reply:
    """It keeps none of the server's text, which may quote an address."""

    step: Step
    code: int
    status: str | None
    cause: str | None

    @classmethod
    def parse(cls, step: Step, code: int, text: bytes | str) -> "Reply":
        words = (text if isinstance(text, str) else text.decode(errors="replace")).lower()
        status = found[0] if (found := _STATUS.match(words)) else None
        if status and _ABOUT_ONE.fullmatch(status):
            return cls(step, code, status, None)
        words = _ADDRESS.sub("", words)
        causes = (cause for cause, pattern in _CAUSES.items() if pattern.search(words))
        return cls(step, code, status, next(causes, None))

    @property
    def is_final(self) -> bool:
        """Only for the recipient or the message. Anything else is the operator's to mend."""
        if self.step not in (Step.RECIPIENT, Step.DATA, Step.MESSAGE) or self.code < 500:
            return False
        if self.status in _VAGUE:
            return self.code in _CAN_BE_FINAL and self.cause is None
        return bool(_ABOUT_ONE.fullmatch(self.status or ""))

    def __str__(self) -> str:
        codes = f"{self.code} {self.status}" if self.status else self.code
        cause = f": {self.cause}" if self.cause else ""
        return f"The mail server answered {codes} to {self.step}{cause}."
