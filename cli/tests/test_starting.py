"""A command loads only what it needs, and the list of commands loads none of them."""

import inspect
import re
import subprocess
import sys
from importlib import import_module

import pytest
import typer

from mallbots_cli import main
from mallbots_cli.summaries import summary_of

OF_A_SERVICE = {"alembic", "fastapi", "sqlalchemy", "stripe"}
OF_THE_STACK = {"confluent_kafka", "jwt", "psycopg"}


def loaded_by(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "mallbots_cli", *arguments]
    timings = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return set(re.findall(r"\| +(\w+)$", timings, re.MULTILINE))


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"httpx", "pydantic", *OF_THE_STACK, *OF_A_SERVICE}),
        (["status", "--help"], OF_A_SERVICE),
        (["sagas", "--help"], OF_THE_STACK | OF_A_SERVICE),
        (["import", "--help"], OF_THE_STACK | OF_A_SERVICE),
    ],
)
def test_a_command_loads_no_library_that_it_can_do_without(arguments, unwanted):
    loaded = loaded_by(*arguments)

    assert "typer" in loaded
    assert loaded & unwanted == set()


def test_the_list_says_of_each_command_what_its_own_help_says():
    for name, (_, module) in main._PLACES.items():
        identifier = main._identifier(name)
        command = getattr(import_module(f"mallbots_cli.{module}"), identifier)
        own = command.info.help if isinstance(command, typer.Typer) else inspect.getdoc(command)

        assert summary_of(module, identifier) == own, name


def test_a_command_after_the_end_of_the_options_still_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("MALLBOTS_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "argv", ["mallbots", "--", "status"])

    with pytest.raises(SystemExit):
        main.main()

    assert "The stack is down" in capsys.readouterr().out
