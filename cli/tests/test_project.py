"""A topology file of services that are not the mall's. examples/tests runs one."""

import json
from dataclasses import replace

import pytest

from mallbots_chassis.local.project import read_project
from mallbots_cli.container.service import migrate
from mallbots_cli.failure import Failure
from mallbots_cli.operator.restoring import repairs
from mallbots_cli.stack import Stack, components, services, settings
from mallbots_cli.stack.home import Home

# Named as parts of the mall are, which must make no difference.
TWO = "services: {payments: {package: a.b, topics: [replies]}, mail: {package: c}}"


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "topology.yaml"
    path.write_text(TWO)
    return path


def home_of(folder, project):
    home = Home(folder)
    home.create()
    state = replace(home.load(), project=project)
    home.save(replace(state, ports=dict.fromkeys(components.listeners(state), 1)))
    return home


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "the whole file"),
        ("services: [", "is not YAML"),
        ("services: {}", "services: .*at least 1"),
        ("services: {a: {topics: []}}", "services.a.package: Field required"),
        ("services: {a: {package: a, topics: [news]}}", "services.a.topics.0: .*'events'"),
        ("services: {'a b': {package: a}}", "services.a b.*should match pattern"),
        ("services: {kafka: {package: a}}", "uses this name itself"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(file, text, cause):
    file.write_text(text)

    with pytest.raises(Failure, match=cause):
        read_project(file)


def test_a_service_is_wired_to_its_own_database_and_topics_and_to_no_issuer(tmp_path, file):
    home = home_of(tmp_path, read_project(file))

    program = services.program("payments", home, home.load())

    assert program.command[-3:] == ["serve", "payments", "--package=a.b"]
    assert program.environment["PYTHONPATH"].startswith(str(tmp_path))
    assert json.loads(program.environment["MALLBOTS_TOPICS"]) == [
        *("mallbots.payments.replies", "mallbots.payments.pulse", "mallbots.mail.pulse")
    ]
    assert not [name for name in program.environment if "OIDC" in name or "STRIPE" in name]


def test_such_services_may_be_given_an_issuer_and_the_mall_may_not():
    given = {"MALLBOTS_OIDC_ISSUER": "https://issuer.example"}

    assert settings.choose(given, None, has_issuer=False).items() >= given.items()
    with pytest.raises(Failure, match="unset MALLBOTS_OIDC_ISSUER"):
        settings.choose(given, None)


def test_a_home_holds_either_the_mall_or_other_services(tmp_path, file):
    for name in "mall", "own":
        (tmp_path / name).mkdir()
    mall, own = home_of(tmp_path / "mall", None), home_of(tmp_path / "own", read_project(file))

    with pytest.raises(Failure, match="this home holds the mall"):
        Stack(mall.path).up({}, file)
    with pytest.raises(Failure, match="this home holds payments, mail and not the mall"):
        Stack(own.path).up({})
    with pytest.raises(Failure, match="has no issuer"):
        Stack(own.path).token("me")
    assert "project" not in json.loads((mall.folder / "state.json").read_text())


@pytest.mark.parametrize("repair", [repairs.hold, repairs.rebuild, repairs.republish])
@pytest.mark.parametrize("service", ["depot", "payments"])
def test_the_malls_repairs_refuse_other_services(tmp_path, file, monkeypatch, repair, service):
    monkeypatch.setenv("MALLBOTS_HOME", str(home_of(tmp_path, read_project(file)).path))
    monkeypatch.delenv("MALLBOTS_DATABASE_URL", raising=False)
    monkeypatch.setattr(Stack, "running", True)

    with pytest.raises(Failure, match="this stack runs others"):
        repair(service)


def test_a_package_that_is_not_there_is_named():
    with pytest.raises(Failure, match=r"cannot import no\.such\.app"):
        migrate("trips", package="no.such")
