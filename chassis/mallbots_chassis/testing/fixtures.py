"""A pytest plugin. One throwaway Postgres serves the whole run, with a database for each rig."""

import json
import os
import socket
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path

import pytest

from mallbots_chassis import start_checks
from mallbots_chassis.local import postgres
from mallbots_chassis.local.project import read_project
from mallbots_chassis.service import Service
from mallbots_chassis.testing.databases import Databases
from mallbots_chassis.testing.rig import Rig
from mallbots_chassis.testing.servers import Issuer, serving
from mallbots_chassis.testing.system import System, events_must_have_senders


@pytest.fixture(scope="session", autouse=True)
def _own_settings() -> Iterator[None]:
    """A developer's MALLBOTS_* variables do not reach the tests."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("MALLBOTS_")]:
            if name != "MALLBOTS_CACHE":
                patch.delenv(name)
        yield


@pytest.fixture(scope="session")
def postgres_programs() -> Path:
    """The folder of `initdb` and `postgres`. Override it to use your own, 17 or later."""
    return postgres.install()


@pytest.fixture(scope="session")
def postgres_url(
    postgres_programs: Path, tmp_path_factory: pytest.TempPathFactory
) -> Iterator[str]:
    with postgres.scratch_server(postgres_programs, tmp_path_factory.mktemp("postgres")) as url:
        yield url


@pytest.fixture(scope="session")
def databases(postgres_url: str) -> Databases:
    return Databases(postgres_url)


@pytest.fixture(scope="session")
def issuer() -> Iterator[Issuer]:
    issuer = Issuer()
    with serving(issuer.app) as issuer.url:
        yield issuer


@pytest.fixture(scope="session")
def nowhere() -> Iterator[str]:
    """A loopback address that is ours, and refuses every connection."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{reserved.getsockname()[1]}"


@pytest.fixture
def start_rig(databases: Databases, issuer: Issuer, nowhere: str) -> Iterator[Callable[..., Rig]]:
    """`start_rig("agency", batch_size=5)` starts that package's service, with those settings."""
    services: list[Service] = []
    urls: set[str] = set()

    def start(
        package: str,
        create_app: Callable[[], Service] | None = None,
        *,
        rig: type[Rig] = Rig,
        database_url: str | None = None,
        **settings: object,
    ) -> Rig:
        urls.add(url := database_url or databases.migrated_for(package))
        usual = {"database_url": url, "kafka_bootstrap": nowhere, "oidc_issuer": issuer.url}
        with pytest.MonkeyPatch.context() as patch:
            for setting, value in (usual | settings).items():
                patch.setenv(f"MALLBOTS_{setting.upper()}", str(value))
            service = (create_app or import_module(f"{package}.app").create_app)()
        services.append(service)
        start_checks.check(service, None if create_app else package)
        return rig(service, issuer)

    yield start
    for service in services:
        service.database.engine.dispose()
    for url in urls:
        databases.drop(url)


@pytest.fixture
def start_system(
    start_rig: Callable[..., Rig], monkeypatch: pytest.MonkeyPatch
) -> Callable[..., System]:
    """`start_system(path)` starts each service of a topology file, all with the same settings."""

    def start(topology: Path, **settings: object) -> System:
        project = read_project(topology)
        monkeypatch.syspath_prepend(project.root)
        topics = json.dumps([*project.topics, Rig.reply_topic])
        packages = {name: service.package for name, service in project.services.items()}
        rigs = {name: start_rig(packages[name], topics=topics, **settings) for name in packages}
        events_must_have_senders({packages[name]: rig for name, rig in rigs.items()})
        return System(rigs)

    return start
