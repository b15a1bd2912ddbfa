"""The entry point of the mallbots command."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from keyword import iskeyword

import typer

from mallbots_cli.summaries import summary_of

# By heading in --help, then by module. A module is imported only when one of its commands runs,
# so that it starts quickly, and a service does not load what only the local stack needs.
COMMANDS = {
    "Development": {
        "stack.commands": ["up", "down", "status", "stop", "start", "kill", "logs", "token"],
        "development.new_project": ["new"],
        "development.migration": ["new-migration"],
        "development.demo": ["demo"],
        "development.simulate.command": ["simulate"],
        "development.replay.command": ["replay"],
        "development.describe.command": ["describe"],
    },
    "Operating": {
        "operator.doctor": ["doctor"],
        "operator.importing": ["import"],
        "operator.audit.command": ["audit"],
        "operator.sagas": ["sagas"],
        "operator.dead_letters": ["dead-letters"],
        "operator.owed": ["owed"],
        "operator.discrepancies": ["discrepancies"],
        "operator.notifications": ["notifications"],
        "operator.restoring.repairs": ["republish", "rebuild", "hold"],
        "operator.restoring.backups": ["backup", "restore"],
        "operator.restoring.recovering": ["recover", "resume"],
    },
    "In containers": {
        "container.service": ["serve", "migrate"],
        "container.cluster": ["provision", "grant-rights", "restart-connectors", "check"],
        "container.slots": ["keep-slots"],
        "container.making_secrets": ["make-secrets"],
        "container.watcher.command": ["watch"],
        "container.alertmanager": ["configure-alerts"],
    },
}

_PLACES = {
    name: (heading, module)
    for heading, modules in COMMANDS.items()
    for module, names in modules.items()
    for name in names
}


def main() -> None:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback(help="Run and operate MallBots.")(lambda: None)
    asked = next((word for word in sys.argv[1:] if word != "--"), "")
    if asked in _PLACES:
        _run(app, asked)
    else:
        _offer_all(app)


def _run(app: typer.Typer, name: str) -> None:
    _, module = _PLACES[name]
    with _never_collected():
        from mallbots_cli.failure import explained  # `--help` can do without its pydantic.

        command = getattr(import_module(f"mallbots_cli.{module}"), _identifier(name))
    if isinstance(command, typer.Typer):
        app.add_typer(command, name=name)
    else:
        app.command(name)(command)
    with explained():
        app(prog_name="mallbots")


def _offer_all(app: typer.Typer) -> None:
    """List the commands, or suggest one for a misspelt name. None of them can run from here."""
    for name, (heading, module) in _PLACES.items():
        summary = summary_of(module, _identifier(name))
        app.command(name, help=summary, rich_help_panel=heading)(lambda: None)
    app(prog_name="mallbots")


@contextmanager
def _never_collected() -> Iterator[None]:
    """What imports make lasts until the exit. Searching it for garbage takes a fifth of a start."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _identifier(name: str) -> str:
    return f"{name}_" if iskeyword(name) else name.replace("-", "_")
