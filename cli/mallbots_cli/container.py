"""What a container runs."""

from importlib import import_module
from typing import Annotated

import typer
from pydantic import ValidationError

from mallbots_cli import topology
from mallbots_cli.failure import Failure

Name = Annotated[str, typer.Argument(metavar="SERVICE")]


def serve(service: Name) -> None:
    """Run one service in the foreground, configured by MALLBOTS_* variables."""
    from mallbots_chassis.server import run

    _check(service, [*topology.SERVICES, "cards"])
    try:
        run(service, import_module(f"mallbots_{service}.app").create_app)
    except ValidationError as error:
        raise _misconfigured(error) from None


def migrate(service: Name) -> None:
    """Bring a service's database (MALLBOTS_DATABASE_URL) up to date. Safe to run twice at once."""
    from mallbots_chassis.schema import upgrade
    from mallbots_chassis.settings import DatabaseSettings

    _check(service, topology.WITH_DATABASE)
    try:
        upgrade(f"mallbots_{service}", DatabaseSettings())
    except ValidationError as error:
        raise _misconfigured(error) from None


def _check(service: str, known: list[str]) -> None:
    if service not in known:
        raise Failure(f"{service!r} is not one of: {', '.join(known)}")


def _misconfigured(error: ValidationError) -> Failure:
    # Pydantic's own message quotes the values, and some of them are secrets.
    faults = [
        f"MALLBOTS_{str(fault['loc'][0]).upper()}: {fault['msg']}" if fault["loc"] else fault["msg"]
        for fault in error.errors()
    ]
    return Failure("bad settings\n  " + "\n  ".join(faults))
