"""The two ways out. No error here quotes the other side, whose words may hold an address."""

import hmac
import re
import smtplib
import ssl
import time
from email.charset import QP, Charset
from email.mime.text import MIMEText
from email.policy import compat32
from email.utils import formataddr, formatdate, parseaddr
from typing import Protocol
from urllib.parse import unquote

import httpx
from pydantic import AnyUrl
from pydantic_core import to_json

from mallbots_chassis.breaker import Breaker
from mallbots_chassis.refusal import Unavailable
from mallbots_notifications.wording import Words

_TIMEOUT = 5
# Servers hang up on an idle connection, so one is kept only while mail follows mail.
_KEEP_SECONDS = 2

_ADDRESS = re.compile(r'[^\s\x00-\x1f@<>,;:"]+@[^\s\x00-\x1f@<>,;:"]+')
_UTF8 = Charset("utf-8")
_UTF8.body_encoding = QP
_ON_THE_WIRE = compat32.clone(linesep="\r\n")


class Undeliverable(Exception):
    """The other side has refused this one message for good."""


class Sender(Protocol):
    def send(self, id_: str, address: str, words: Words) -> None:
        """Raises Undeliverable, or Unavailable if a later try may work."""


class Mailer:
    """For one thread."""

    def __init__(self, server: AnyUrl, sender: str) -> None:
        self._server = server
        self._sender = sender
        self._bounces = parseaddr(sender)[1]
        self._smtp: smtplib.SMTP | None = None
        self._used_at = 0.0
        about_one = smtplib.SMTPRecipientsRefused | smtplib.SMTPDataError | Undeliverable
        self._breaker = Breaker("The mail server", [lambda error: isinstance(error, about_one)])

    def send(self, id_: str, address: str, words: Words) -> None:
        message = self._compose(id_, address, words)
        try:
            with self._breaker.calling():
                self._hand_over(message, address)
        except smtplib.SMTPRecipientsRefused as error:
            [(code, _)] = error.recipients.values()
            raise self._refusal(code) from None
        except smtplib.SMTPDataError as error:
            raise self._refusal(error.smtp_code) from None
        except OSError as error:
            self._hang_up()
            raise Unavailable(f"The mail server failed: {type(error).__name__}.") from None

    def _compose(self, id_: str, address: str, words: Words) -> bytes:
        if not _ADDRESS.fullmatch(address):
            raise Undeliverable("The address is malformed.")
        # Not EmailMessage, whose parsing of every header would double this service's CPU.
        message = MIMEText(words.body, "plain", _UTF8)  # type: ignore[arg-type]
        message["From"] = formataddr(parseaddr(self._sender))
        message["Subject"] = words.headline
        message["Date"] = formatdate()
        message["Message-ID"] = f"<{id_}@{self._bounces.rpartition('@')[2]}>"
        message["Auto-Submitted"] = "auto-generated"
        # An address may not be encoded as other headers are.
        return f"To: {address}\r\n".encode() + message.as_bytes(policy=_ON_THE_WIRE)

    def _hand_over(self, message: bytes, address: str) -> None:
        if time.monotonic() - self._used_at > _KEEP_SECONDS:
            self._hang_up()
        self._smtp = self._smtp or self._connect()
        options = [] if (address + self._bounces).isascii() else ["SMTPUTF8"]
        try:
            self._smtp.sendmail(self._bounces, [address], message, options)
        except (smtplib.SMTPNotSupportedError, UnicodeEncodeError):
            raise Undeliverable("The mail server takes only ASCII addresses.") from None
        self._used_at = time.monotonic()

    def _connect(self) -> smtplib.SMTP:
        url, host = self._server, (self._server.host or "").strip("[]")
        if url.scheme == "smtps":
            tls = ssl.create_default_context()
            self._smtp = smtplib.SMTP_SSL(host, url.port or 465, timeout=_TIMEOUT, context=tls)
        else:
            self._smtp = smtplib.SMTP(host, url.port or 25, timeout=_TIMEOUT)
            if url.username:  # A password never travels in the clear.
                self._smtp.starttls(context=ssl.create_default_context())
        if url.username:
            self._smtp.login(unquote(url.username), unquote(url.password or ""))
        return self._smtp

    def _hang_up(self) -> None:
        if self._smtp is not None:
            self._smtp.close()
        self._smtp = None

    def _refusal(self, code: int) -> Exception:
        self._hang_up()
        kind = Undeliverable if code >= 500 else Unavailable
        return kind(f"The mail server answered {code}.")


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
        except httpx.HTTPError as error:
            raise Unavailable(f"The SMS webhook failed: {type(error).__name__}.") from None
        if refused:
            raise Undeliverable(f"The SMS webhook answered {response.status_code}.")
