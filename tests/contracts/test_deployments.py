"""`make contracts`, `make can-i-deploy` and `make record-deployment`, one after another."""

import socket
import subprocess
from dataclasses import replace

import pytest

from tests.contracts import deployments, outcome, run
from tests.contracts.small_pacts import ordering_reads, stores_answers


def make_contracts(pacts, status=0, arguments=()):
    return run.main(arguments, lambda _: status, pacts)


@pytest.fixture
def verified(broker, pacts, monkeypatch):
    """Pacts on which the broker's matrix says yes."""
    monkeypatch.setenv("SERVICE", "all")
    broker.publish(pacts)
    stores_answers("price", broker)
    return pacts


def assert_refused(pacts):
    with pytest.raises(SystemExit, match="`make contracts` did not pass for"):
        deployments.main("can-i-deploy", pacts)


def test_all_services_enter_an_empty_environment_together(stand_in, verified):
    make_contracts(verified)

    deployments.main("can-i-deploy", verified)
    deployments.main("record-deployment", verified)

    assert stand_in.deployed == {"test": {}, "production": {"ordering": "1", "stores": "1"}}


@pytest.mark.parametrize("service", ["all", "stores"])
def test_a_version_may_deploy_only_while_its_last_run_has_passed(verified, monkeypatch, service):
    monkeypatch.setenv("SERVICE", service)
    assert_refused(verified)

    assert make_contracts(verified) == 0
    deployments.main("can-i-deploy", verified)

    assert make_contracts(verified, status=1) == 1
    assert_refused(verified)


def test_a_run_that_is_interrupted_has_not_passed(verified):
    def interrupt(_):
        raise KeyboardInterrupt

    make_contracts(verified)
    with pytest.raises(KeyboardInterrupt):
        run.main([], interrupt, verified)
    assert_refused(verified)


def test_a_run_that_may_have_left_tests_out_allows_no_deploy(verified, monkeypatch):
    assert make_contracts(verified, arguments=["-k", "stores"]) == 0
    monkeypatch.setenv("PYTEST_ADDOPTS", "-k stores")
    assert make_contracts(verified) == 0
    assert_refused(verified)


def test_a_run_during_which_a_file_changes_allows_no_deploy_whatever_its_version_is_called(
    stand_in, verified, monkeypatch, tmp_path_factory
):
    monkeypatch.chdir(checkout := tmp_path_factory.mktemp("checkout"))
    author = "-c", "user.name=test", "-c", "user.email=test@example.com"
    for command in ["init"], [*author, "commit", "--allow-empty", "--message=First"]:
        subprocess.run(["git", *command], check=True, capture_output=True)

    def edit(_):
        (checkout / "new.py").touch()
        return 0

    assert run.main([], edit, verified) == 0
    assert stand_in.tags == set()


def test_a_pass_does_not_overrule_the_matrix(verified, monkeypatch):
    make_contracts(verified)
    monkeypatch.setenv("SERVICE", "ordering")
    with pytest.raises(SystemExit, match="says no"):
        deployments.main("can-i-deploy", verified)


def test_services_that_deploy_together_must_keep_the_pacts_of_those_they_replace(
    broker, verified, tmp_path, monkeypatch
):
    renamed = replace(broker, version="2")
    renamed.publish(ordering_reads("cost", tmp_path))
    stores_answers("cost", renamed)
    monkeypatch.setenv("VERSION", "2")
    make_contracts(verified)
    # Version 1 was not running when version 2 passed.
    broker.record_deployment("ordering", "production")
    assert "says yes" in renamed.require_deployable(["ordering", "stores"], "production")

    with pytest.raises(SystemExit, match=r"stores with ordering 1: unknown"):
        deployments.main("can-i-deploy", verified)

    with pytest.raises(RuntimeError):
        stores_answers("cost", renamed)
    with pytest.raises(SystemExit, match=r"stores with ordering 1: false"):
        deployments.main("can-i-deploy", verified)

    stores_answers("price cost", renamed)
    deployments.main("can-i-deploy", verified)


def test_a_broker_that_refuses_or_is_away_stops_the_run_and_shows_no_secret(
    stand_in, broker, pacts, monkeypatch
):
    stand_in.authorization = "Basic other"
    monkeypatch.setenv("PACT_BROKER_BASE_URL", broker.url.replace("//", "//ci:hunter2@"))
    with pytest.raises(SystemExit, match="answered 401") as refused:
        make_contracts(pacts)

    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://ci:hunter2@127.0.0.1:{deaf.getsockname()[1]}"
        monkeypatch.setenv("PACT_BROKER_BASE_URL", url)
        with pytest.raises(SystemExit, match="did not answer") as away:
            make_contracts(pacts)
    assert "hunter2" not in f"{refused.value} {away.value}"


def test_a_service_in_no_pact_is_free_to_deploy(stand_in, pacts, monkeypatch, capsys):
    monkeypatch.setenv("SERVICE", "console")
    deployments.main("can-i-deploy", pacts)
    assert "No pact names console" in capsys.readouterr().out


@pytest.mark.parametrize("command", deployments.COMMANDS)
@pytest.mark.parametrize(
    ("setting", "value", "complaint"),
    [
        ("SERVICE", "", "set SERVICE"),
        ("SERVICE", "odering", "no service odering: choose all, or some of .*ordering"),
        ("ENVIRONMENT", "", "set ENVIRONMENT"),
        ("ENVIRONMENT", "moon", "did not pass"),
        ("VERSION", "never-published", "did not pass"),
        ("PACT_BROKER_BASE_URL", "", "set PACT_BROKER_BASE_URL"),
    ],
)
def test_a_missing_or_wrong_setting_stops_the_command(
    broker, pacts, monkeypatch, command, setting, value, complaint
):
    broker.publish(pacts)
    outcome.record_pass(broker, ["ordering"])
    monkeypatch.setenv("SERVICE", "ordering")
    monkeypatch.setenv(setting, value)
    with pytest.raises(SystemExit, match=complaint):
        deployments.main(command, pacts)
