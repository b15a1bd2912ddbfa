"""The files of one stack, and what it remembers from one `up` to the next."""

import fcntl
import hmac
import json
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

from mallbots_chassis.local import postgres
from mallbots_chassis.local.project import Project
from mallbots_cli import topology
from mallbots_cli.failure import Failure
from mallbots_cli.private_files import write_private


def _secret() -> str:
    return secrets.token_hex(16)


@dataclass(frozen=True)
class State:
    supervisor_port: int = 0
    ports: dict[str, int] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict, repr=False)
    currency: str | None = None
    supervisor_password: str = field(default_factory=_secret, repr=False)
    database_password: str = field(default_factory=_secret, repr=False)
    session_secret: str = field(default_factory=_secret, repr=False)
    cards_key: str = field(default_factory=lambda: f"sk_test_{_secret()}", repr=False)
    # None for the mall.
    project: Project | None = None

    @property
    def services(self) -> list[str]:
        return list(self.project.services) if self.project else topology.SERVICES

    @property
    def with_database(self) -> list[str]:
        return self.services if self.project else topology.WITH_DATABASE

    def must_suit(self, project: Project | None) -> None:
        """The mall and a project in one home would share its Kafka, and databases of one name."""
        if self.ports and self.project and not project:
            raise Failure(
                f"this home holds {', '.join(self.services)} and not the mall. Give their "
                "--topology, or choose another MALLBOTS_HOME."
            )
        if self.ports and project and not self.project:
            raise Failure("this home holds the mall. Choose another MALLBOTS_HOME.")

    def address(self, component: str) -> str:
        if component not in self.ports:
            if self.project:
                raise Failure(f"this stack is not the mall's, and has no {component}")
            raise Failure(f"{component} has never run: run `mallbots up`")
        return f"127.0.0.1:{self.ports[component]}"

    def url(self, component: str) -> str:
        return f"http://{self.address(component)}"

    @property
    def webhook_secret(self) -> str:
        """Derived and not stored, so that a home of any release has one, and always the same."""
        return f"whsec_{hmac.new(self.session_secret.encode(), b'webhooks', 'sha256').hexdigest()}"

    @property
    def databases(self) -> dict[str, str]:
        return {
            service: postgres.url(port, self.database_password, service)
            for service in self.with_database
            if (port := self.ports.get(f"postgres-{service}"))
        }


class Home:
    """Keeps everything in one private subfolder, since the folder given may hold other things."""

    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        self.folder = self.path / "local-stack"
        self._state = self.folder / "state.json"

    def data(self, component: str) -> Path:
        return self.folder / "data" / component

    def log(self, component: str) -> Path:
        return self.folder / "logs" / f"{component}.log"

    def program(self, component: str) -> Path:
        return self.folder / "run" / f"{component}.json"

    @property
    def exists(self) -> bool:
        return os.access(self._state, os.R_OK)

    def load(self) -> State:
        try:
            stored = json.loads(self._state.read_bytes())
            if "project" in stored:
                stored["project"] = Project.model_validate(stored["project"])
            return State(**stored)
        except (FileNotFoundError, NotADirectoryError):
            raise Failure(f"there is no stack in {self.path}: run `mallbots up`") from None
        except (OSError, ValueError, TypeError) as error:
            raise Failure(f"cannot read {self._state}: {error}") from error

    def save(self, state: State) -> None:
        stored = asdict(state)
        # The mall's has no such key.
        if project := stored.pop("project"):
            stored["project"] = project.model_dump(mode="json")
        write_private(self._state, json.dumps(stored, indent=2))

    def create(self) -> None:
        try:
            if not self._state.exists():
                if self.folder.exists() and any(self.folder.iterdir()):
                    raise Failure(f"{self.folder} is not a stack's: choose another MALLBOTS_HOME")
                self.folder.mkdir(mode=0o700, exist_ok=True)
                self.save(State())
            for name in ("data", "logs", "run"):
                (self.folder / name).mkdir(exist_ok=True)
        except OSError as error:
            raise self._unusable(error) from error

    def wipe(self) -> None:
        if self.exists:
            # The state goes last: while it is there, an interrupted wipe can be repeated.
            for folder in [entry for entry in self.folder.iterdir() if entry.is_dir()]:
                shutil.rmtree(folder)
            shutil.rmtree(self.folder)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Let one `up` or `down` run at a time. Locks the folder, as a wipe would delete a file."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            descriptor = os.open(self.path, os.O_RDONLY)
        except OSError as error:
            raise self._unusable(error) from error
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            yield
        finally:
            os.close(descriptor)

    def _unusable(self, error: OSError) -> Failure:
        return Failure(f"cannot use {self.path} as MALLBOTS_HOME: {error.strerror}")
