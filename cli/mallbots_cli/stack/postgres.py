"""The stack's PostgreSQL servers: one for each service."""

from contextlib import AbstractContextManager
from pathlib import Path

from mallbots_chassis.local import postgres
from mallbots_cli.stack import tools
from mallbots_cli.stack.program import Program


def program(programs: Path, folder: Path, port: int, **settings: str) -> Program:
    user = postgres.os_user()
    return Program(
        command=postgres.command(programs, port, **settings),
        folder=str(folder),
        environment={"LC_ALL": "C"},
        user=user.pw_name if user else None,
    )


def scratch_server(folder: Path) -> AbstractContextManager[str]:
    """Run a throwaway server from the stack's own programs, and yield its superuser's URL."""
    return postgres.scratch_server(tools.install_programs(), folder)
