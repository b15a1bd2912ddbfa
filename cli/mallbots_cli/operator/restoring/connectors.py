"""Resetting a service's connector, whose stored position is ahead of a restored database's log."""

from collections.abc import Iterator
from contextlib import contextmanager

import httpx
from pydantic import HttpUrl, SecretStr, ValidationError

from mallbots_chassis.settings import Environment
from mallbots_cli.failure import Failure
from mallbots_cli.provision import TIMEOUT, connector_name
from mallbots_cli.terminal import abridged, printable
from mallbots_cli.waiting import wait_until


class _Login(Environment):
    connect_username: str | None = None
    connect_password: SecretStr = SecretStr("")


class Connectors:
    def __init__(self, url: str, *, is_local: bool) -> None:
        try:
            HttpUrl(url)
        except ValidationError:
            raise Failure("--connect needs an address such as http://localhost:8083") from None
        login = _Login()
        self._url, self._is_local = url, is_local
        password = login.connect_password.get_secret_value()
        self._auth = (login.connect_username, password) if login.connect_username else None

    @contextmanager
    def reset(self, service: str) -> Iterator[None]:
        """Stopped for the block. Afterwards it sends the whole outbox, and follows the new log."""
        self._insist("PUT", service, "stop")
        self._insist("DELETE", service, "offsets")
        yield
        self._insist("PUT", service, "resume")

    def _insist(self, method: str, service: str, action: str) -> None:
        """Connect refuses while it rebalances, and while a connector's task is still stopping."""
        name, answers = connector_name(service), list[httpx.Response]()

        def is_settled() -> bool:
            answers[:] = [connect.request(method, f"/connectors/{name}/{action}")]
            return answers[0].status_code not in (400, 409, 500, 503)

        options = {"auth": self._auth, "timeout": TIMEOUT, "trust_env": not self._is_local}
        try:
            with httpx.Client(base_url=self._url, **options) as connect:  # type: ignore[arg-type]
                wait_until(is_settled, TIMEOUT)
        except httpx.TransportError as error:
            raise Failure(f"cannot reach Kafka Connect: {error}") from None
        if answers[0].status_code == 404:
            raise Failure(f"Kafka Connect has no {name}: run `mallbots up` or `helm upgrade`")
        if not answers[0].is_success:
            said = printable(abridged(answers[0].text, 300) or "")
            raise Failure(f"Kafka Connect refused {method} {name}/{action}: {said}")
