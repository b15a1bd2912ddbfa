"""All that the console remembers is in encrypted cookies, so any replica can serve any request."""

from base64 import urlsafe_b64encode
from hashlib import sha256

from cryptography.fernet import Fernet, InvalidToken
from fastapi import Request, Response

from mallbots_console.settings import ConsoleSettings

_LIFETIME = 7 * 24 * 3600


class Cookies:
    """One request's cookies, with the changes that its answer is to carry."""

    def __init__(self, request: Request, settings: ConsoleSettings) -> None:
        secret = settings.session_secret.get_secret_value().encode()
        self._fernet = Fernet(urlsafe_b64encode(sha256(secret).digest()))
        self._secure = origin_of(request, settings).startswith("https:")
        # The prefix keeps a neighbouring subdomain from planting one.
        self._prefix = "__Host-mallbots-" if self._secure else "mallbots-"
        self._sent = request.cookies
        self._changes: dict[str, str | None] = {}

    def get(self, name: str) -> str | None:
        if name in self._changes:
            return self._changes[name]
        try:
            return self._fernet.decrypt(self._sent.get(self._prefix + name, ""), _LIFETIME).decode()
        except (InvalidToken, ValueError):
            return None

    def set(self, **values: str | None) -> None:
        self._changes |= values

    def take(self, name: str) -> str | None:
        if value := self.get(name):
            self._changes[name] = None
        return value

    def write_to(self, response: Response) -> Response:
        for name, value in self._changes.items():
            response.set_cookie(
                self._prefix + name,
                self._fernet.encrypt(value.encode()).decode() if value else "",
                max_age=_LIFETIME if value else 0,
                secure=self._secure,
                httponly=True,
            )
        return response


def origin_of(request: Request, settings: ConsoleSettings) -> str:
    if settings.public_url:
        return str(settings.public_url).rstrip("/")
    scheme = "https" if request.headers.get("x-forwarded-proto") == "https" else request.url.scheme
    return f"{scheme}://{request.url.netloc}"
