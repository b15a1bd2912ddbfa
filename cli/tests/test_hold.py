"""`mallbots hold`, on a service that has run since its database was restored."""

from datetime import UTC, datetime

import pytest
from typer import Typer
from typer.testing import CliRunner

from mallbots_chassis.restore import hold
from mallbots_cli.operator.restoring import repairs
from tests.support.restoring import beat


@pytest.fixture
def ledger(start_service, databases, monkeypatch):
    url = databases.migrated_for("mallbots_ledger")
    monkeypatch.setenv("MALLBOTS_DATABASE_URL", url)
    rig = start_service("ledger", database_url=url)
    beat(rig)
    return rig


def run(*arguments):
    app = Typer()
    app.command()(repairs.hold)
    return CliRunner().invoke(app, ["ledger", *arguments], catch_exceptions=False)


@pytest.mark.parametrize("since", ["2026-01-31T09:30:00Z", "2026-01-31T10:30:00+01:00"])
def test_since_dates_the_loss(ledger, since):
    assert run("--since", since).stdout.startswith("ledger is on hold.")

    held = ledger.service.database.run(hold.find)
    assert held.went_back_to == datetime(2026, 1, 31, 9, 30, tzinfo=UTC)


def test_a_time_with_no_zone_is_refused_and_holds_nothing(ledger):
    assert run("--since", "2026-01-31T09:30:00").exit_code == 2

    assert ledger.service.database.run(hold.find) is None
