"""Which mall a command talks to: the one at --url, or else the local stack."""

from typing import Annotated

import typer
from pydantic import HttpUrl, ValidationError

from mallbots_cli.client import PATIENCE, Client
from mallbots_cli.failure import Failure

Url = Annotated[str | None, typer.Option(help="The ingress of a mall. Default: the local stack.")]
Token = Annotated[
    str | None, typer.Option(envvar="MALLBOTS_TOKEN", help="An admin's access token for --url.")
]


def connect(
    url: str | None, token: str | None, *, start: bool = False, patience: float = PATIENCE
) -> Client:
    """An admin's client. With `start`, a local stack that is not running is started."""
    url, token = locate(url, token, start=start)
    if not token:
        raise Failure("--url needs an admin's token, in --token or MALLBOTS_TOKEN")
    return Client(url, token, patience)


def locate(url: str | None, token: str | None, *, start: bool = False) -> tuple[str, str | None]:
    """The mall's address, and an admin's token if there is one."""
    if url is not None:
        require_address(url, "--url", "https://mall.example.com")
        return url, _checked(token)
    from mallbots_cli.stack import Stack  # Slow to import, and of no use with --url.

    stack = Stack.from_environment()
    if not stack.running:
        if not start:
            raise Failure("the local stack is not running: run `mallbots up`, or give --url")
        stack.up()
    return stack.url, stack.token("operator", roles=["admin"])


def require_address(url: str, option: str, example: str) -> None:
    try:
        HttpUrl(url)
    except ValidationError:
        raise Failure(f"{option} needs an address such as {example}") from None


def _checked(token: str | None) -> str | None:
    token = (token or "").strip()
    # Checked here, because the HTTP library's own complaint would quote the token.
    if not (token.isascii() and token.isprintable()):
        raise Failure("the token holds a line break or another character that no token has")
    return token or None
