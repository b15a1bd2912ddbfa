"""What a service's pod runs."""

import os
import sys
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Annotated

import typer

from mallbots_chassis.packages import must_have_an_app
from mallbots_chassis.settings import Environment
from mallbots_cli import topology
from mallbots_cli.failure import Failure

if TYPE_CHECKING:
    from fastapi import FastAPI

_USUAL_WAIT = 120

Name = Annotated[str, typer.Argument(metavar="SERVICE")]
Package = Annotated[
    str | None, typer.Option(help="The Python package of a service that is not the mall's.")
]


class Rollout(Environment):
    # The label selector of this service's pods from other rollouts. The chart sets it.
    old_pods: str | None = None


def serve(service: Name, package: Package = None) -> None:
    """Run one service in the foreground, configured by MALLBOTS_* variables."""
    # httpx and structlog load these if they can, for colours that no service prints: 10 MB.
    for unwanted in ("pygments", "rich"):
        sys.modules.setdefault(unwanted, None)  # type: ignore[arg-type]
    import structlog

    from mallbots_chassis.server import run
    from mallbots_cli.misspelt_settings import misspelt

    package = _package_of(service, package, [*topology.SERVICES, "cards"])
    create_app = import_module(f"{package}.app").create_app

    def create_and_warn() -> "FastAPI":
        for warning in misspelt(os.environ):
            structlog.get_logger().warning("unknown setting", detail=warning)
        app: FastAPI = create_app()
        return app

    def migrate_in_the_background() -> None:
        from mallbots_cli.container import rollout

        rollout.in_the_background(partial(_migrate, service, package, _USUAL_WAIT, is_serving=True))

    once_checked = migrate_in_the_background if Rollout().old_pods else None
    run(service, create_and_warn, package, once_checked)


def migrate(
    service: Name,
    wait: Annotated[
        float, typer.Option(min=0, help="Seconds to wait for the database and its locks.")
    ] = _USUAL_WAIT,
    package: Package = None,
) -> None:
    """Bring a service's database (MALLBOTS_DATABASE_URL) up to date. Safe to run twice at once."""
    _migrate(service, _package_of(service, package, topology.WITH_DATABASE), wait)


def _migrate(service: str, package: str, wait: float, *, is_serving: bool = False) -> None:
    from mallbots_chassis.schema import keep_trying, migrating
    from mallbots_cli.container import rollout
    from mallbots_mall.recorded_currency import settle
    from mallbots_mall.settings import MigrationSettings

    settings, old_pods = MigrationSettings(), Rollout().old_pods

    def attempt() -> None:
        if old_pods and not is_serving and rollout.may_disturb_old_pods(package, settings):
            print(
                "The service migrates this database itself at its start. If it is up, restart it."
            )
            return
        with migrating(package, settings, under_traffic=bool(old_pods)) as migration:
            settle(migration, settings.currency)
            if old_pods and migration.is_from_unguarded:
                rollout.outlast_old_pods(migration, old_pods)

    keep_trying(service, attempt, wait)


def _package_of(service: str, given: str | None, known: list[str]) -> str:
    if given is None:
        if service not in known:
            raise Failure(f"{service!r} is not one of: {', '.join(known)}")
        return f"mallbots_{service}"
    return must_have_an_app(service, given)
