"""mallbots recover, and mallbots resume"""

from contextlib import nullcontext
from functools import partial
from typing import Annotated

import typer

from mallbots_cli import topology
from mallbots_cli.client import Client, wait_for
from mallbots_cli.connection import Token, Url, connect
from mallbots_cli.failure import Failure
from mallbots_cli.operator.listing import known_service
from mallbots_cli.operator.restoring.connectors import Connectors
from mallbots_cli.stack import Stack
from mallbots_cli.terminal import print_table, printable
from mallbots_mall.api.ops import RestoreHold

Which = Annotated[
    str | None,
    typer.Argument(
        metavar="[SERVICE]", callback=known_service, help="Default: each that is on hold."
    ),
]
Wait = Annotated[float, typer.Option(min=0, help="Seconds to wait for each service.")]


def recover(
    service: Which = None,
    connect_url: Annotated[
        str | None,
        typer.Option("--connect", envvar="MALLBOTS_CONNECT_URL", help="Kafka Connect, for --url."),
    ] = None,
    skip_connector: Annotated[
        bool, typer.Option("--skip-connector", help="You stop and reset the connector yourself.")
    ] = False,
    wait: Wait = 3600,
    url: Url = None,
    token: Token = None,
) -> None:
    """Take back what a restored database has forgotten, and list what is left. Safe to repeat."""
    with connect(url, token) as api:
        if not (held := _on_hold(api, service)):
            return
        connectors = None if skip_connector else _connectors(url, connect_url)
        left = []
        for name, hold in held.items():
            print(printable(f"{name} is on hold. {hold.cause}"), flush=True)
            with connectors.reset(name) if connectors else nullcontext():
                api.recover(name)
                ended = wait_for(f"the recovery of {name}", partial(_ended, api, name), wait)
                if ended.stage != "recovered":
                    why = ended.outcome or "Its database has restarted."
                    raise Failure(printable(f"{name} is not recovered. {why} Run this again."))
            print(printable(f"{name} is recovered. {ended.outcome}"), flush=True)
            left += [(name, each.subject, each.detail) for each in api.findings(name)]
    if left:
        print("\nLeft for a person:")
        print_table([("SERVICE", "ABOUT", "WHAT"), *left])
    else:
        print("\nNothing is left for a person.")
    print("\nThe hold stays until you run `mallbots resume`.")


def resume(service: Which = None, wait: Wait = 120, url: Url = None, token: Token = None) -> None:
    """Lift the hold from recovered services, and wait until their messages flow again."""
    with connect(url, token) as api:
        held = _on_hold(api, service)
        if early := [name for name, hold in held.items() if hold.stage != "recovered"]:
            raise Failure(
                f"nothing was resumed: first run `mallbots recover` for {', '.join(early)}"
            )
        for name in held:
            api.resume(name)
        for name, hold in held.items():
            what = f"a message of {name}, which is resumed, to come through its connector"
            wait_for(what, partial(_delivers, api, name, hold), wait)
            print(f"{name} is at work again")


def _on_hold(api: Client, service: str | None) -> dict[str, RestoreHold]:
    def once_checked(name: str) -> list[RestoreHold] | None:
        status = api.restore_status(name)
        return None if not status.checked else [status.hold] if status.hold else []

    held = {
        name: hold
        for name in ([service] if service else topology.WITH_DATABASE)
        for hold in wait_for(f"{name} to ask Kafka", partial(once_checked, name), 30)
    }
    if not held:
        print(f"{service} is not on hold" if service else "No service is on hold")
    return held


def _connectors(url: str | None, connect_url: str | None) -> Connectors:
    if url is None:
        return Connectors(Stack.from_environment().connect_url, is_local=True)
    if connect_url is None:
        raise Failure("--url needs Kafka Connect's address in --connect, or else --skip-connector")
    return Connectors(connect_url, is_local=False)


def _ended(api: Client, service: str) -> RestoreHold | None:
    if (hold := api.restore_status(service).hold) is None:
        raise Failure(f"someone has lifted the hold on {service}")
    return None if hold.stage == "recovering" else hold


def _delivers(api: Client, service: str, hold: RestoreHold) -> bool | None:
    through = api.status(service).delivered_through
    return True if through and through > hold.since else None
