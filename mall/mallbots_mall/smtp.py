"""The mail server's settings, which notifications and the chart's alerts both read."""

from pydantic import AnyUrl, Secret, field_validator

from mallbots_chassis.settings import Environment

PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}


class Mailing(Environment):
    smtp_url: Secret[AnyUrl]
    mail_from: str = "MallBots <orders@mallbots.example>"

    @field_validator("smtp_url")
    @classmethod
    def _is_smtp(cls, url: Secret[AnyUrl]) -> Secret[AnyUrl]:
        server = url.get_secret_value()
        if server.scheme not in PORTS or not server.host:
            raise ValueError("it must be smtp://host, smtp+starttls://host or smtps://host")
        return url


def needs_starttls(server: AnyUrl) -> bool:
    """A password never travels in the clear."""
    return server.scheme == "smtp+starttls" or (server.scheme == "smtp" and bool(server.username))
