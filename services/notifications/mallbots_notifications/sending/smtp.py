"""One connection to the mail server, which one thread uses at a time."""

import re
import smtplib
import ssl
import time
from datetime import timedelta
from urllib.parse import unquote

from pydantic import AnyUrl

from mallbots_chassis.refusal import Unavailable
from mallbots_mall.smtp import PORTS, needs_starttls
from mallbots_notifications.sending.smtp_replies import Refused, Step

STEP_SECONDS = 5
# A server may scan a message before it answers, and to give up then is to send it twice.
MESSAGE_SECONDS = 30
# For all the steps before that.
OPENING_SECONDS = 10
LONGEST_SEND = timedelta(seconds=OPENING_SECONDS + STEP_SECONDS + MESSAGE_SECONDS)

_LEADING_DOT = re.compile(rb"(?m)^\.")


class NeedsUtf8(Exception):
    """An address is not ASCII before its @, and the server lacks SMTPUTF8."""


class Connection:
    """It opens at the first send. After any error it is good only for `close`."""

    def __init__(self, server: AnyUrl) -> None:
        self._server = server
        self._smtp: smtplib.SMTP | None = None
        self.used_at = 0.0

    def send(self, sender: str, recipient: str, message: bytes) -> None:
        started = time.monotonic()
        smtp = self._smtp or self._open()
        _name_the_sender(smtp, sender, needs_utf8=not (sender + recipient).isascii())
        _expect(Step.RECIPIENT, smtp.rcpt(recipient), 250, 251)
        _expect(Step.DATA, smtp.docmd("DATA"), 354)
        if time.monotonic() - started > OPENING_SECONDS:
            raise Unavailable("The mail server is too slow.")
        # Not smtp.data(), which has one timeout for both of its replies.
        smtp.send(_LEADING_DOT.sub(b"..", message).removesuffix(b"\r\n") + b"\r\n.\r\n")
        assert smtp.sock
        smtp.sock.settimeout(MESSAGE_SECONDS)
        _expect(Step.MESSAGE, smtp.getreply(), 250)
        smtp.sock.settimeout(STEP_SECONDS)
        self.used_at = time.monotonic()

    def try_sender(self, sender: str) -> bytes:
        """Go as far as a send can with no recipient, and leave. Returns the server's last words."""
        smtp = self._open()
        _name_the_sender(smtp, sender, needs_utf8=not sender.isascii())
        try:
            return smtp.quit()[1]
        except smtplib.SMTPServerDisconnected:
            return b""

    def close(self) -> None:
        if self._smtp is not None:
            self._smtp.close()

    def _open(self) -> smtplib.SMTP:
        url, host = self._server, (self._server.host or "").strip("[]")
        try:
            if url.scheme == "smtps":
                tls = ssl.create_default_context()
                smtp: smtplib.SMTP = smtplib.SMTP_SSL(
                    host, url.port or PORTS[url.scheme], timeout=STEP_SECONDS, context=tls
                )
            else:
                smtp = smtplib.SMTP(host, url.port or PORTS[url.scheme], timeout=STEP_SECONDS)
            self._smtp = smtp
            smtp.ehlo_or_helo_if_needed()
        except smtplib.SMTPResponseException as error:
            raise Refused(Step.GREETING, error.smtp_code, error.smtp_error) from None
        if needs_starttls(url):
            _start_tls(smtp)
        if url.username:
            self._log_in(smtp, unquote(url.username), unquote(url.password or ""))
        return smtp

    def _log_in(self, smtp: smtplib.SMTP, user: str, password: str) -> None:
        try:
            smtp.login(user, password)
        except smtplib.SMTPResponseException as error:
            raise Refused(Step.LOGIN, error.smtp_code, error.smtp_error) from None
        except smtplib.SMTPNotSupportedError:
            raise Unavailable("The mail server offers no login over TLS.") from None
        except UnicodeEncodeError:
            raise Unavailable("The mail server's user and password must be ASCII.") from None


def _name_the_sender(smtp: smtplib.SMTP, sender: str, *, needs_utf8: bool) -> None:
    if needs_utf8 and not smtp.has_extn("smtputf8"):
        raise NeedsUtf8
    _expect(Step.SENDER, smtp.mail(sender, ["SMTPUTF8"] if needs_utf8 else []), 250)


def _start_tls(smtp: smtplib.SMTP) -> None:
    try:
        smtp.starttls(context=ssl.create_default_context())
        smtp.ehlo_or_helo_if_needed()
    except smtplib.SMTPResponseException as error:
        raise Refused(Step.TLS, error.smtp_code, error.smtp_error) from None
    except smtplib.SMTPNotSupportedError:
        raise Unavailable("The mail server offers no STARTTLS.") from None


def _expect(step: Step, reply: tuple[int, bytes], *codes: int) -> None:
    if reply[0] not in codes:
        raise Refused(step, *reply)
