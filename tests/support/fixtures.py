"""What every folder of tests shares, beyond the chassis's own fixtures."""

import ssl
from functools import cache
from importlib import import_module
from unittest import mock

import pytest
import structlog

from mallbots_chassis.testing.servers import serving
from mallbots_cli.stack import tools
from tests.support.databases import Databases
from tests.support.rig import MallRig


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
def postgres_programs():
    """The local stack's, which spares a second download."""
    return tools.install_programs()


@pytest.fixture(scope="session")
def databases(postgres_url):
    return Databases(postgres_url)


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
def start_service(start_rig, issuer, nowhere):
    """start_service("depot", bot_lease=5) gives a Rig of that service, on a database of its own."""
    usual = {
        "oidc_issuer": issuer.url,
        "stores_url": f"http://{nowhere}",
        "stripe_url": f"http://{nowhere}",
        "stripe_key": "sk_test_rig",
        "smtp_url": f"smtp://{nowhere}",
    }

    def start(name, create_app=None, **settings):
        return start_rig(f"mallbots_{name}", create_app, rig=MallRig, **usual | settings)

    return start
