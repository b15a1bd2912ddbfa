"""An email and its addresses, in the form that a mail server takes."""

import re
from binascii import b2a_qp
from email.header import Header
from email.utils import formataddr, formatdate, parseaddr

import idna

from mallbots_notifications.sending.sender import Content

_ADDRESS = re.compile(r'([^\s\x00-\x1f@<>,;:"]+)@([^\s\x00-\x1f@<>,;:"]+)')
_PART = (
    b'Content-Type: text/%b; charset="utf-8"\r\n'
    b"Content-Transfer-Encoding: quoted-printable\r\n\r\n%b"
)
# Quoted-printable never holds "=_", so no text can pass for the boundary.
_ALTERNATIVES = (
    b'Content-Type: multipart/alternative; boundary="=_part"\r\n\r\n'
    b"--=_part\r\n%b\r\n--=_part\r\n%b\r\n--=_part--\r\n"
)


def for_smtp(address: str) -> str:
    """With its domain in ASCII, which needs no SMTPUTF8. Raises ValueError if it is malformed."""
    if not (parts := _ADDRESS.fullmatch(address)):
        raise ValueError("not an address")
    mailbox, domain = parts.groups()
    # Not Python's own codec, which would send mail for straße.de to strasse.de.
    return address if domain.isascii() else f"{mailbox}@{idna.encode(domain, uts46=True).decode()}"


class Composer:
    """Writes the emails of one `sender`, as in: The Mall <orders@example.com>."""

    def __init__(self, sender: str) -> None:
        name, address = parseaddr(sender)
        self.address = address if address.isascii() else for_smtp(address)
        # formataddr encodes the name, but takes only an ASCII address.
        self._from = formataddr((name, "")).removesuffix("<>") + f"<{self.address}>"

    def compose(self, id_: str, address: str, content: Content) -> bytes:
        # Not EmailMessage, whose parsing of every header would double this service's CPU.
        is_plain = content.subject.isascii() and content.subject.isprintable()
        subject = Header(content.subject, None if is_plain else "utf-8", header_name="Subject")
        headers = [
            # An address may not be encoded as other headers are.
            f"From: {self._from}",
            f"To: {address}",
            "Subject: " + subject.encode(linesep="\r\n"),
            f"Date: {formatdate()}",
            f"Message-ID: <{id_}@{self.address.rpartition('@')[2]}>",
            "Auto-Submitted: auto-generated",
            "MIME-Version: 1.0",
        ]
        parts = _part("plain", content.body)
        if content.html is not None:
            parts = _ALTERNATIVES % (parts, _part("html", content.html))
        return "".join(f"{header}\r\n" for header in headers).encode() + parts


def _part(subtype: str, text: str) -> bytes:
    lines = "".join(f"{line}\r\n" for line in text.splitlines())
    return _PART % (subtype.encode(), b2a_qp(lines.encode()))
