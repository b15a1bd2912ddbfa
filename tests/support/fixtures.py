"""The fixtures that every folder of tests shares."""

import os
import socket
import ssl
from functools import cache
from importlib import import_module
from unittest import mock

import pytest
import structlog

from mallbots_chassis import start_checks
from mallbots_cli.stack.postgres import scratch_server
from tests.support.databases import Databases
from tests.support.rig import Rig
from tests.support.servers import Issuer, serving


@pytest.fixture(scope="session", autouse=True)
def _own_settings():
    """A developer's MALLBOTS_* variables do not reach the tests."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("MALLBOTS_")]:
            if name != "MALLBOTS_CACHE":
                patch.delenv(name)
        yield


@pytest.fixture(scope="session", autouse=True)
def _plain_tracebacks():
    """By default structlog prints every local variable, which for a large message takes minutes."""
    structlog.configure(
        [structlog.processors.format_exc_info, structlog.processors.KeyValueRenderer()]
    )


@pytest.fixture(scope="session", autouse=True)
def _certificates_loaded_once():
    """Every HTTP client would load the same bundle, which takes longer than many a test."""
    load, once = ssl.create_default_context, cache(ssl.create_default_context)

    def create(*arguments, **options):
        return (once if options.get("cafile") else load)(*arguments, **options)

    with mock.patch("ssl.create_default_context", create):
        yield


@pytest.fixture(scope="session")
def databases(tmp_path_factory):
    with scratch_server(tmp_path_factory.mktemp("postgres")) as url:
        yield Databases(url)


@pytest.fixture(scope="session")
def issuer():
    issuer = Issuer()
    with serving(issuer.app) as issuer.url:
        yield issuer


@pytest.fixture(scope="session")
def nowhere():
    """A loopback address that is ours, and refuses every connection."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{reserved.getsockname()[1]}"


@pytest.fixture
def cards_settings(tmp_path, monkeypatch):
    """The settings that point payments at a card sandbox of its own."""
    key = "sk_test_payments"
    monkeypatch.setenv("MALLBOTS_CARDS_LEDGER", str(tmp_path / "ledger.sqlite"))
    monkeypatch.setenv("MALLBOTS_STRIPE_KEY", key)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with serving(import_module("mallbots_cards.app").create_app()) as url:
        yield {"stripe_url": url, "stripe_key": key}


@pytest.fixture
def start_service(databases, issuer, nowhere):
    """start_service("depot", bot_lease=5) gives a Rig of that service, on a database of its own."""
    started = []

    def start(name, create_app=None, **settings):
        if "database_url" not in settings:
            settings["database_url"] = databases.migrated(name)
        usual = {
            "kafka_bootstrap": nowhere,
            "oidc_issuer": issuer.url,
            "stores_url": f"http://{nowhere}",
            "stripe_url": f"http://{nowhere}",
            "stripe_key": "sk_test_rig",
            "smtp_url": f"smtp://{nowhere}",
        }
        with pytest.MonkeyPatch.context() as patch:
            for setting, value in (usual | settings).items():
                patch.setenv(f"MALLBOTS_{setting.upper()}", str(value))
            service = (create_app or import_module(f"mallbots_{name}.app").create_app)()
        start_checks.check(service, None if create_app else f"mallbots_{name}")
        started.append((service, settings["database_url"]))
        return Rig(service, issuer)

    yield start
    for service, _ in started:
        service.database.engine.dispose()
    for url in {url for _, url in started}:
        databases.drop(url)
