"""The two ways out. No error here quotes the other side, whose words may hold an address."""

import hmac
import threading
import time
from typing import Protocol

import httpx
from pydantic import AnyUrl
from pydantic_core import to_json

from mallbots_chassis.calls.breaker import Breaker
from mallbots_chassis.refusal import Unavailable
from mallbots_notifications.letters import Letterhead, for_smtp
from mallbots_notifications.replies import Step
from mallbots_notifications.smtp import Connection, NeedsUtf8, Refused
from mallbots_notifications.wording import Words

_TIMEOUT = 5
# Servers hang up on an idle connection, so one is kept only while mail follows mail.
_KEEP_SECONDS = 2


class Undeliverable(Exception):
    """The other side has refused this one message for good."""


class Sender(Protocol):
    def send(self, id_: str, address: str, words: Words) -> None:
        """Raises Undeliverable, or Unavailable if a later try may work."""


class Mailer:
    """Each thread that is sending has a connection to itself."""

    def __init__(self, server: AnyUrl, sender: str) -> None:
        self._server = server
        self._letterhead = Letterhead(sender)
        # The last one used is taken first, so a trickle of mail keeps one connection warm.
        self._idle: list[Connection] = []
        self._lock = threading.Lock()
        self._breaker = Breaker("The mail server", [_may_spare_other_mail])

    def send(self, id_: str, address: str, words: Words) -> None:
        try:
            address = for_smtp(address)
        except ValueError:
            raise Undeliverable("The address is malformed.") from None
        try:
            with self._breaker.calling():
                self._hand_over(address, self._letterhead.compose(id_, address, words))
        except Refused as refusal:
            raise (Undeliverable if refusal.reply.is_final else Unavailable)(str(refusal)) from None
        except NeedsUtf8:
            if self._letterhead.address.isascii():
                raise Undeliverable("The mail server takes only ASCII addresses.") from None
            raise Unavailable("The mail server takes only an ASCII sender.") from None
        except OSError as error:
            # smtplib reports a timeout as a lost connection.
            cause = error.__context__ if isinstance(error.__context__, TimeoutError) else error
            raise Unavailable(f"The mail server failed: {type(cause).__name__}.") from None

    def _hand_over(self, address: str, message: bytes) -> None:
        connection = self._take_connection()
        try:
            connection.send(self._letterhead.address, address, message)
        except BaseException:
            connection.close()
            raise
        with self._lock:
            self._idle.append(connection)

    def _take_connection(self) -> Connection:
        with self._lock:
            while self._idle and time.monotonic() - self._idle[0].used_at > _KEEP_SECONDS:
                self._idle.pop(0).close()
            return self._idle.pop() if self._idle else Connection(self._server)


def _may_spare_other_mail(error: BaseException) -> bool:
    """Even "relay denied" may hold for one domain only, so it does not open the breaker."""
    if isinstance(error, Refused):
        return error.reply.step in (Step.RECIPIENT, Step.DATA, Step.MESSAGE)
    return isinstance(error, NeedsUtf8)


class Texter:
    def __init__(self, url: str, secret: str) -> None:
        self._url = url
        self._secret = secret.encode()
        self._client = httpx.Client(timeout=_TIMEOUT)
        self._breaker = Breaker("The SMS webhook")

    def send(self, id_: str, address: str, words: Words) -> None:
        body, now = to_json({"id": id_, "to": address, "text": words.headline}), int(time.time())
        signature = hmac.new(self._secret, b"%d.%b" % (now, body), "sha256").hexdigest()
        headers = {
            "Content-Type": "application/json",
            "MallBots-Signature": f"t={now},v1={signature}",
        }
        try:
            with self._breaker.calling():
                response = self._client.post(self._url, content=body, headers=headers)
                refused = response.status_code in (400, 422)
                if not refused:
                    response.raise_for_status()
        except httpx.HTTPStatusError as error:
            raise Unavailable(f"The SMS webhook answered {error.response.status_code}.") from None
        except httpx.HTTPError as error:
            raise Unavailable(f"The SMS webhook failed: {type(error).__name__}.") from None
        if refused:
            raise Undeliverable(f"The SMS webhook answered {response.status_code}.")
