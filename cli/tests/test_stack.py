"""What a stack does without any process running."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from mallbots_chassis.local.downloads import cached
from mallbots_cli.failure import Failure
from mallbots_cli.stack import Stack, components, logs, maven, ports, services, settings
from mallbots_cli.stack.home import Home


def test_only_settings_of_the_services_are_passed_on():
    environment = {"MALLBOTS_BOT_LEASE": "5", "OTEL_X": "y", "MALLBOTS_HOME": "/h", "EDITOR": "vi"}
    assert settings.choose(environment, None) == {
        "MALLBOTS_BOT_LEASE": "5",
        "OTEL_X": "y",
        "MALLBOTS_CURRENCY": "USD",
    }


def webhook_secrets(home, **settings):
    state = replace(
        home.load(), settings=settings, ports=dict.fromkeys(components.listeners(home.load()), 1)
    )
    programs = [services.program(name, home, state) for name in ("cards", "payments")]
    return {program.environment["MALLBOTS_STRIPE_WEBHOOK_SECRET"] for program in programs}


def test_a_home_of_the_first_release_gives_cards_and_payments_one_lasting_webhook_secret(tmp_path):
    home = Home(tmp_path)
    home.create()
    secrets = ["supervisor_password", "database_password", "session_secret", "cards_key"]
    released = {"supervisor_port": 0, "ports": {}, "settings": {}, "currency": "USD"}
    (home.folder / "state.json").write_text(json.dumps(released | dict.fromkeys(secrets, "old")))

    assert len(webhook_secrets(home) | webhook_secrets(home)) == 1
    assert webhook_secrets(home, MALLBOTS_STRIPE_WEBHOOK_SECRET="whsec_own") == {"whsec_own"}


def test_a_home_keeps_its_currency():
    assert settings.choose({}, "GBP") == {"MALLBOTS_CURRENCY": "GBP"}


def test_another_currency_is_refused():
    with pytest.raises(Failure, match="prices are in GBP, but MALLBOTS_CURRENCY is EUR"):
        settings.choose({"MALLBOTS_CURRENCY": "EUR"}, "GBP")


def test_a_currency_that_no_card_can_pay_is_refused_before_any_database_records_it():
    with pytest.raises(Failure, match="MALLBOTS_CURRENCY: ISK is not supported"):
        settings.choose({"MALLBOTS_CURRENCY": "ISK"}, None)


def test_a_setting_that_would_rewire_the_stack_is_refused():
    with pytest.raises(Failure, match="unset MALLBOTS_PORT"):
        settings.choose({"MALLBOTS_PORT": "9000"}, None)


def test_a_setting_that_is_not_in_force_is_named_without_its_value():
    with pytest.raises(Failure, match="other settings for B\\.") as refusal:
        settings.require_in_force({"A": "1", "B": "hunter2"}, {"A": "1", "C": "3"})
    assert "hunter2" not in str(refusal.value)


def test_a_component_keeps_its_port_unless_something_else_took_it():
    block = next(block for block in ports.free_blocks(None) if block != ports.BLOCKS[0])
    before = ports.assign(["a", "b"], block, {})
    with socket.create_server(("127.0.0.1", before["a"])):
        after = ports.assign(["a", "b"], block, before)
    assert after["b"] == before["b"]
    assert after["a"] not in before.values()


def test_a_wipe_leaves_what_the_stack_did_not_make(tmp_path):
    (tmp_path / "logs").mkdir()
    Home(tmp_path).create()
    Stack(tmp_path).down(wipe=True)
    assert list(tmp_path.iterdir()) == [tmp_path / "logs"]


def test_a_folder_that_only_has_the_stacks_name_is_neither_used_nor_wiped(tmp_path):
    theirs = Home(tmp_path).folder / "thesis.txt"
    theirs.parent.mkdir()
    theirs.touch()
    with pytest.raises(Failure, match="not a stack's"):
        Stack(tmp_path).up({})
    Stack(tmp_path).down(wipe=True)
    assert theirs.exists()


def test_a_stack_that_never_ran_is_down_and_says_how_to_start_it(tmp_path):
    stack = Stack(tmp_path / "absent")
    stack.down()
    assert stack.status()["components"]["kafka"] == {"state": "stopped", "pid": None}
    for use in (lambda: stack.token("alice"), lambda: stack.kill("kafka")):
        with pytest.raises(Failure, match="run `mallbots up`"):
            use()
    assert not (tmp_path / "absent").exists()


def test_an_unknown_component_is_refused_with_the_known_ones(tmp_path):
    with pytest.raises(Failure, match=r"'kafak' is not a component.*postgres-depot"):
        Stack(tmp_path).stop("kafak")


def test_an_interrupted_install_is_redone_from_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("MALLBOTS_CACHE", str(tmp_path))

    def interrupted(folder):
        (folder / "half").touch()
        raise OSError("No space left on device")

    with pytest.raises(Failure, match="cannot install the tool: No space left"):
        cached("tool", "1", "the tool", interrupted)
    folder = cached("tool", "1", "the tool", lambda folder: (folder / "whole").touch())
    assert (folder / "whole").exists()
    assert not (folder / "half").exists()


def test_a_tool_is_installed_once_for_each_recipe(tmp_path, monkeypatch):
    monkeypatch.setenv("MALLBOTS_CACHE", str(tmp_path))
    filled = []
    with ThreadPoolExecutor() as pool:
        folders = set(pool.map(lambda r: cached("tool", r, "it", filled.append), "11122"))
    assert len(filled) == len(folders) == 2


def test_maven_is_told_of_the_proxy():
    proxies = {"https": "http://me:p%40ss@proxy.example:3128", "no": "localhost, .example"}
    proxy = ElementTree.fromstring(maven.proxy_settings(proxies)).find("proxies/proxy")
    assert {element.tag: element.text for element in proxy} == {
        "protocol": "http",
        "host": "proxy.example",
        "port": "3128",
        "username": "me",
        "password": "p@ss",
        "nonProxyHosts": "*localhost|*.example",
    }


def test_following_a_log_yields_whole_new_lines_and_survives_rotation(tmp_path):
    log = tmp_path / "depot.log"
    log.write_text("old\n")
    lines = logs.follow({"depot": log})
    log.write_text("old\nnew\nunfini")
    assert next(lines) == ("depot", "new")
    log.write_text("anew\n")
    assert next(lines) == ("depot", "anew")
