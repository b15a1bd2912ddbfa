"""Bringing a home's databases, and the processes that use them, to the installed release."""

from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path
from threading import Lock

from pydantic import SecretStr

from mallbots_chassis.local.shell import run
from mallbots_cli.failure import Failure
from mallbots_cli.stack import components, ingress, services
from mallbots_cli.stack.home import Home, State
from mallbots_cli.stack.settings import CURRENCY, another_currency
from mallbots_cli.stack.supervisor import Supervisor

# Alembic keeps the migration under way in module globals.
_ALEMBIC = Lock()


def record_the_release(home: Home) -> None:
    _release_file(home).write_text(version("mallbots"))


def outdated(home: Home, state: State) -> dict[str, int]:
    """The pid of each process that another release has started, with its own code or routes."""
    file = _release_file(home)
    if file.exists() and file.read_text() == version("mallbots"):
        return {}
    ours, pids = [*state.services, "cards", "connect-restarter"], Supervisor(home, state).pids()
    if "ingress" in pids and not ingress.has_todays_routes(home, state):
        ours.append("ingress")
    return {name: pids[name] for name in ours if name in pids}


def migrate(home: Home, state: State) -> None:
    """Each service whose database changes is left stopped."""
    if state.project:
        _migrate_a_project(home, state)
    else:
        _migrate_the_mall(home, state)


def _migrate_the_mall(home: Home, state: State) -> None:
    """No database commits until all have succeeded, so a refusal leaves the old release working."""
    # In this process, which saves starting an interpreter for each service.
    from mallbots_chassis.schema import migrating
    from mallbots_chassis.settings import DatabaseSettings
    from mallbots_mall.recorded_currency import WrongCurrency, settle

    supervisor, currency, changed = Supervisor(home, state), state.settings[CURRENCY], []
    running = supervisor.pids()
    with _ALEMBIC, ExitStack() as uncommitted:
        for service, url in state.databases.items():
            settings = DatabaseSettings(database_url=SecretStr(url))
            job = migrating(f"mallbots_{service}", settings, under_traffic=service in running)
            try:
                migration = uncommitted.enter_context(job)
                settle(migration, currency)
            except WrongCurrency as wrong:
                raise another_currency(wrong.stored, currency) from None
            except Exception as error:  # A migration is arbitrary code.
                raise Failure(f"cannot migrate the database of {service}: {error}") from error
            if migration.changes_anything:
                changed.append(service)
        supervisor.stop(changed)


def _migrate_a_project(home: Home, state: State) -> None:
    """Its packages can be imported only where its services run."""
    supervisor, old = Supervisor(home, state), outdated(home, state)
    for service in state.databases:
        if service in old:  # It may have no schema guard.
            supervisor.stop([service])
        job = services.program(service, home, state, "migrate")
        what = f"migrating the database of {service}"
        run(what, job.command, cwd=job.folder, env=job.environment)
        if not components.is_ready(service, state):  # The migration has shut it out.
            supervisor.stop([service])


def _release_file(home: Home) -> Path:
    # Not in state.json, where a key that it does not know would stop an older `mallbots down`.
    return home.folder / "run" / "release"
