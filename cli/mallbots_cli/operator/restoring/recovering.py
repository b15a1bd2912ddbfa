"""mallbots recover, and mallbots resume"""

from collections.abc import Iterable
from contextlib import ExitStack, nullcontext
from datetime import datetime
from functools import partial
from typing import Annotated

import typer

from mallbots_cli import topology
from mallbots_cli.client import Client, wait_for
from mallbots_cli.connection import Token, Url, connect
from mallbots_cli.failure import Failure
from mallbots_cli.operator.listing import known_service
from mallbots_cli.operator.restoring.connectors import kafka_connect, reset_connector
from mallbots_cli.operator.restoring.remembered import TASKS
from mallbots_cli.terminal import print_table, printable
from mallbots_cli.waiting import wait_until
from mallbots_mall.api.ops import Finding, RestoreHold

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
    with connect(url, token) as api, ExitStack() as opened:
        if not (held := _on_hold(api, service)):
            return
        worker = None if skip_connector else opened.enter_context(kafka_connect(url, connect_url))
        for name, hold in held.items():
            print(printable(f"{name} is on hold. {hold.cause}"), flush=True)
            with reset_connector(worker, name) if worker else nullcontext():
                api.recover(name)
                ended = wait_for(f"the recovery of {name}", partial(_ended, api, name), wait)
                if ended.stage != "recovered":
                    why = ended.outcome or "Its database has restarted."
                    raise Failure(printable(f"{name} is not recovered. {why} Run this again."))
            print(printable(f"{name} is recovered. {ended.outcome}"), flush=True)
        for name, hold in held.items():
            _ask_the_processor(api, name, hold)
        left = _findings(api, held)
    if left:
        print("\nLeft for a person:")
        _print_findings(left)
    else:
        print("\nNothing is left for a person.")
    print(f"\nThe hold stays until you run `{_resuming(service, left)}`.")


def resume(
    service: Which = None,
    done: Annotated[
        list[str] | None,
        typer.Option(metavar="TASK", help="You have done this task of `recover`; repeatable."),
    ] = None,
    wait: Wait = 120,
    url: Url = None,
    token: Token = None,
) -> None:
    """Lift the hold from recovered services, and wait until their messages flow again."""
    with connect(url, token) as api:
        held = _on_hold(api, service)
        if early := [name for name, hold in held.items() if hold.stage != "recovered"]:
            raise Failure(
                f"nothing was resumed: first run `mallbots recover` for {', '.join(early)}"
            )
        tasks = [(name, each) for name, each in _findings(api, held) if each.task]
        if undone := [(name, each) for name, each in tasks if each.task not in (done or ())]:
            _print_findings(undone)
            raise Failure(f"nothing was resumed: do that, and run `{_resuming(service, tasks)}`")
        for name in held:
            _must_have_its_connector(api, name, wait)
        before = {name: api.status(name).delivered_through for name in held}
        for name in held:
            api.resume(name, done or ())
        for name in held:
            what = f"a message of {name}, which is resumed, to come through its connector"
            try:
                wait_for(what, partial(_delivers, api, name, before[name]), wait)
            except Failure as failure:
                raise Failure(f"{failure}. See docs/runbook.md#delivery-delayed") from None
            print(f"{name} is at work again")


def _on_hold(api: Client, service: str | None) -> dict[str, RestoreHold]:
    held = {}
    for name in [service] if service else topology.WITH_DATABASE:
        read = partial(api.restore_status, name)
        if hold := wait_for(f"{name} to ask Kafka", read, 30, until=lambda it: it.checked).hold:
            held[name] = hold
    if not held:
        print(f"{service} is not on hold" if service else "No service is on hold")
    return held


def _ask_the_processor(api: Client, service: str, hold: RestoreHold) -> None:
    """If it cannot be asked, the task stays on the list, and `resume` waits for it."""
    for task in {each.task for each in api.findings(service) if each.task}:
        if do := TASKS.get((service, task)):
            try:
                outcome = do(api, hold.went_back_to)
            except Failure as failure:
                outcome = f"Its {task} were not taken back: {failure}"
            print(printable(f"{service}: {outcome}"), flush=True)


def _findings(api: Client, services: Iterable[str]) -> list[tuple[str, Finding]]:
    return [(name, each) for name in services for each in api.findings(name)]


def _print_findings(findings: Iterable[tuple[str, Finding]]) -> None:
    rows = [(name, each.task or "", each.subject, each.detail) for name, each in findings]
    print_table([("SERVICE", "TASK", "ABOUT", "WHAT"), *rows])


def _resuming(service: str | None, findings: Iterable[tuple[str, Finding]]) -> str:
    """The command line that says that each of their tasks is done."""
    flags = sorted({f"--done {each.task}" for _, each in findings if each.task})
    return printable(" ".join(filter(None, ["mallbots resume", service, *flags])))


def _ended(api: Client, service: str) -> RestoreHold | None:
    if (hold := api.restore_status(service).hold) is None:
        raise Failure(f"someone has lifted the hold on {service}")
    return None if hold.stage == "recovering" else hold


def _must_have_its_connector(api: Client, service: str, wait: float) -> None:
    """An interrupted `recover` leaves it stopped, and only a service on hold can be recovered."""

    def is_read() -> bool:
        slot = api.status(service).slot
        return slot is not None and slot.active

    if not wait_until(is_read, wait):
        raise Failure(
            f"nothing was resumed: Debezium is not reading the outbox of {service}. "
            f"Start its connector, or run `mallbots recover {service}` again"
        )


def _delivers(api: Client, service: str, before: datetime | None) -> bool | None:
    """Whether another heartbeat has come back. Its date may be earlier, after a wrong clock."""
    return True if api.status(service).delivered_through != before else None
