"""The commands of the local stack."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from mallbots_chassis.local.progress import step
from mallbots_cli.failure import Failure
from mallbots_cli.issuer import TOKEN_TTL, Issuer
from mallbots_cli.stack import Stack
from mallbots_cli.stack.logs import follow as follow_logs
from mallbots_cli.stack.logs import last_lines

ROLES = ("merchant", "staff", "picker", "counter", "admin")
NAME_HELP = "A component, as `mallbots status` lists them."
Name = Annotated[str, typer.Argument(help=NAME_HELP)]


def up(
    topology: Annotated[
        Path | None, typer.Option(help="Run the services that this file lists, and not the mall.")
    ] = None,
) -> None:
    """Start the local stack in the background. MALLBOTS_* and OTEL_* reach the services."""
    stack = Stack.from_environment()
    stack.up(topology=topology)
    if stack.is_mall:
        print(f"MallBots is up at {stack.url}, with its API docs at {stack.url}/docs")
    else:
        for name, url in stack.service_urls.items():
            print(f"{name} is up at {url}")


def down(
    wipe: Annotated[bool, typer.Option("--wipe", help="Delete its data too.")] = False,
) -> None:
    """Stop the local stack, keeping its data."""
    with step("Stopping the stack and deleting its data" if wipe else "Stopping the stack"):
        Stack.from_environment().down(wipe)


def status(
    as_json: Annotated[bool, typer.Option("--json", help="With the database URLs.")] = False,
) -> None:
    """Show the local stack's addresses and components."""
    report = Stack.from_environment().status()
    if as_json:
        print(json.dumps(report, indent=2))
    elif report["url"] is None:
        print("The stack is down. Start it with `mallbots up`.")
    else:
        print(f"API      {report['url']}\nKafka    {report['kafka']}")
        print(f"Connect  {report['connect']}\nMail     {report['mail'] or 'none'}")
        print(f"Cards    {report['cards'] or 'none'}\n")
        table = Table("component", "state", "pid", box=None, pad_edge=False)
        for name, process in report["components"].items():
            colour = "green" if process["state"] == "running" else "red"
            table.add_row(name, f"[{colour}]{process['state']}", str(process["pid"] or ""))
        Console().print(table)


def stop(name: Name) -> None:
    """Stop one component gracefully, until `start` or `up`."""
    Stack.from_environment().stop(name)


def start(name: Name) -> None:
    """Start one component and wait until it is ready."""
    Stack.from_environment().start(name)


def kill(name: Name) -> None:
    """Crash one component with SIGKILL. The supervisor restarts it."""
    Stack.from_environment().kill(name)


def logs(
    name: Annotated[str | None, typer.Argument(help=NAME_HELP)] = None,
    follow: Annotated[bool, typer.Option("--follow", "-f", help="Keep printing.")] = False,
    lines: Annotated[int, typer.Option("--lines", "-n", min=0, help="Of each log.")] = 50,
) -> None:
    """Print the end of one component's log, or of all."""
    stack = Stack.from_environment()
    paths = {each: stack.log_path(each) for each in ([name] if name else stack.components)}
    if not any(path.exists() for path in paths.values()):
        raise Failure("there are no logs yet: run `mallbots up`")
    width = max(map(len, paths))

    def show(source: str, line: str) -> None:
        print(line if name else f"{source:{width}} | {line}", flush=True)

    new_lines = follow_logs(paths) if follow else ()
    for source, path in paths.items():
        for line in last_lines(path, lines):
            show(source, line)
    for source, line in new_lines:
        show(source, line)


def token(
    subject: Annotated[str, typer.Option(help="Who the token stands for.")],
    role: Annotated[list[str] | None, typer.Option(help=f"{', '.join(ROLES)}; repeatable.")] = None,
    ttl: Annotated[int, typer.Option(min=1, help="Seconds until it expires.")] = TOKEN_TTL,
) -> None:
    """Print an access token of the local issuer. Without a role, it is a customer's."""
    if not subject.strip():
        raise Failure("--subject is empty")
    for unknown in sorted(set(role or ()) - set(ROLES)):
        print(f"mallbots: no service knows the role {unknown!r}", file=sys.stderr)
    issuer = Issuer.of_this_pod()
    sign = issuer.sign if issuer else Stack.from_environment().token
    print(sign(subject, role or (), ttl))
