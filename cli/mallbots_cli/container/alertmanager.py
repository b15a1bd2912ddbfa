"""Configures the chart's own Alertmanager to send email as the notifications service does."""

import re
import socket
from email.utils import formataddr, getaddresses
from pathlib import Path
from typing import Annotated
from urllib.parse import unquote

import idna
import typer
import yaml
from pydantic import AnyUrl, field_validator

from mallbots_cli.failure import Failure
from mallbots_cli.private_files import write_private
from mallbots_mall.smtp import PORTS, Mailing, needs_starttls


class AlertSettings(Mailing):
    # One address, or several with commas between.
    alert_email: str

    @field_validator("alert_email")
    @classmethod
    def _are_addresses(cls, recipients: str) -> str:
        return ", ".join(_in_ascii(recipients))

    @field_validator("mail_from")
    @classmethod
    def _is_an_address(cls, sender: str) -> str:
        first, *others = _in_ascii(sender)
        if others:
            raise ValueError("it must be one address: put a name that has a comma in quotes")
        return first


def configure_alerts(file: Annotated[Path, typer.Argument(metavar="FILE")]) -> None:
    """Write an alertmanager.yml that emails each alert to MALLBOTS_ALERT_EMAIL."""
    settings = AlertSettings()
    email = {
        "to": settings.alert_email,
        "from": settings.mail_from,
        "send_resolved": True,
        **_mail_server(settings.smtp_url.get_secret_value()),
    }
    config = {
        "route": {"receiver": "email", "group_by": ["alertname"], "repeat_interval": "12h"},
        "receivers": [{"name": "email", "email_configs": [email]}],
    }
    try:
        # With every string in quotes, since Go and Python differ on which plain ones are numbers.
        write_private(file, yaml.safe_dump(config, default_style='"'))
    except OSError as error:
        raise Failure(f"cannot write {file}: {error.strerror}") from None
    print(f"{file} sends alerts to {settings.alert_email}")


def _mail_server(url: AnyUrl) -> dict[str, object]:
    port, starts_in_tls = url.port or PORTS[url.scheme], url.scheme == "smtps"
    server: dict[str, object] = {
        "smarthost": f"{url.host}:{port}",
        # Some servers refuse the default, localhost.
        "hello": socket.gethostname(),
        "require_tls": needs_starttls(url),
    }
    # Alertmanager otherwise goes by the port. Before 0.31 it refuses a file with this key.
    if starts_in_tls != (port == PORTS["smtps"]):
        server["force_implicit_tls"] = starts_in_tls
    if url.username:
        server["auth_username"] = unquote(url.username)
        server["auth_password"] = unquote(url.password or "")
    return server


def _in_ascii(addresses: str) -> list[str]:
    """Alertmanager would encode the whole of a header that is not ASCII, with its address."""
    found = []
    for name, address in getaddresses([addresses]):
        parts = re.fullmatch(r"([!-?A-~]+)@([^@\s]+)", address)
        # Alertmanager would take {{ for the start of a template.
        if not parts or not addresses.isprintable() or "{{" in addresses:
            raise ValueError("it must be an address, as in: The Mall <orders@example.com>")
        mailbox, domain = parts.groups()
        domain = domain if domain.isascii() else idna.encode(domain, uts46=True).decode()
        found.append(formataddr((name, f"{mailbox}@{domain}")))
    if not found:
        raise ValueError("it has no address")
    return found
