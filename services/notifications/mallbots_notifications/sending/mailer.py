"""Email, over connections that are used again while mail follows mail."""

import threading
import time

from pydantic import AnyUrl

from mallbots_chassis.calls.breaker import Breaker
from mallbots_chassis.refusal import Unavailable
from mallbots_notifications.sending.mime import Composer, for_smtp
from mallbots_notifications.sending.sender import Content, Undeliverable
from mallbots_notifications.sending.smtp import Connection, NeedsUtf8
from mallbots_notifications.sending.smtp_replies import Refused

# Servers hang up on an idle connection.
_KEEP_SECONDS = 2


class Mailer:
    """Each thread that is sending has a connection to itself."""

    def __init__(self, server: AnyUrl, sender: str) -> None:
        self._server = server
        self._composer = Composer(sender)
        # The last one used is taken first, so a trickle of mail keeps one connection warm.
        self._idle: list[Connection] = []
        self._lock = threading.Lock()
        self._breaker = Breaker("The mail server", [_is_about_one_message])

    def send(self, id_: str, address: str, content: Content) -> None:
        try:
            address = for_smtp(address)
        except ValueError:
            raise Undeliverable("The address is malformed.") from None
        try:
            with self._breaker.calling():
                self._submit(address, self._composer.compose(id_, address, content))
        except Refused as refusal:
            raise (Undeliverable if refusal.is_final else Unavailable)(str(refusal)) from None
        except NeedsUtf8:
            if self._composer.address.isascii():
                raise Undeliverable("The mail server takes only ASCII addresses.") from None
            raise Unavailable("The mail server takes only an ASCII sender.") from None
        except OSError as error:
            # smtplib reports a timeout as a lost connection.
            cause = error.__context__ if isinstance(error.__context__, TimeoutError) else error
            raise Unavailable(f"The mail server failed: {type(cause).__name__}.") from None

    def _submit(self, address: str, message: bytes) -> None:
        connection = self._take_connection()
        try:
            connection.send(self._composer.address, address, message)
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


def _is_about_one_message(error: BaseException) -> bool:
    """Such an error does not open the breaker. Even "relay denied" may be about one domain."""
    if isinstance(error, Refused):
        return error.is_about_one_message
    return isinstance(error, NeedsUtf8)
