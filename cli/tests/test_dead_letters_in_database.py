"""`mallbots dead-letters --database`, for a service that has no issuer."""

import json

import pytest
from typer.testing import CliRunner

from mallbots_chassis.storage.errors import DatabaseDown
from mallbots_cli.failure import Failure
from mallbots_cli.operator.dead_letters import dead_letters


@pytest.fixture
def agency(start_rig, databases, monkeypatch):
    """With one dead letter."""
    url = databases.migrated_for("agency")
    monkeypatch.setenv("MALLBOTS_DATABASE_URL", url)
    rig = start_rig("agency", database_url=url, oidc_issuer="")
    rig.receive(rig.envelope("mallbots.agency.commands", "mallbots.agency.fly.v1", {}))
    return rig


def run(*arguments):
    return CliRunner().invoke(dead_letters, [*arguments, "--database"], catch_exceptions=False)


def listed(status):
    return json.loads(run("agency", "--json", "--status", status).stdout)


def test_a_letter_is_listed_shown_archived_and_replayed(agency):
    [letter] = listed("dead")
    assert "unknown type: mallbots.agency.fly.v1" in run("show", "agency", letter["id"]).stdout

    run("archive", "agency", letter["id"], "--reason", "a typo")
    assert [each["archive_reason"] for each in listed("archived")] == ["a typo"]

    run("replay", "agency", letter["id"])
    assert len(listed("parked")) == 1
    agency.pass_time(seconds=1)
    assert run("replay", "agency", "--all").stdout.endswith("will try again: 1\n")


def test_each_failure_names_its_cause(agency, databases, nowhere, monkeypatch):
    assert "needs a SERVICE" in run().output
    with pytest.raises(Failure, match="There is no dead letter 7"):
        run("show", "agency", "7")
    with pytest.raises(Failure, match=r"--reason: .* at least 1 character"):
        run("archive", "agency", "7", "--reason", " ")
    monkeypatch.setenv("MALLBOTS_DATABASE_URL", databases.empty())
    with pytest.raises(Failure, match=r"parked_messages.* does not exist"):
        run("agency")
    monkeypatch.setenv("MALLBOTS_DATABASE_URL", f"postgresql://me@{nowhere}/none")
    with pytest.raises(DatabaseDown, match="The agency database is down"):
        run("agency")
