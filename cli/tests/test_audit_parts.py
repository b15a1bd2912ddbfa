"""No service can be left out of the audit."""

import inspect
import re
from dataclasses import fields
from pathlib import Path

import pytest
import typer

from mallbots_cli import topology
from mallbots_cli.failure import Failure
from mallbots_cli.operator.audit import books, checks, command, promises

RECORDS = [each.name for each in fields(books.Books) if not each.name.startswith("card_")]


@pytest.fixture
def with_a_newcomer(monkeypatch):
    """An empty mall, whose topology has gained a service."""
    empty = books.Books(**{name: {} for name in RECORDS}, card_holds=[])
    monkeypatch.setattr(command, "_reader", lambda _: lambda: [empty])
    monkeypatch.setattr(topology, "WITH_DATABASE", [*topology.WITH_DATABASE, "newcomer"])


def test_every_service_with_a_database_has_a_part_or_is_exempt():
    assert books.undeclared() == [], "see 'Adding a service' in docs/audit.md"
    assert sorted([*books.QUERIES, *books.EXEMPT]) == sorted(topology.WITH_DATABASE)


def test_whatever_a_part_reads_is_checked():
    read = [name for queries in books.QUERIES.values() for name in queries]
    sources = "".join(file.read_text() for file in Path(checks.__file__).parent.glob("*.py"))
    sources += inspect.getsource(promises)
    checked = re.findall(r"\bbooks\.(\w+)", sources)

    assert sorted([*read, "on_hold"]) == sorted(RECORDS)
    assert set(RECORDS) - set(checked) == set()


@pytest.mark.usefixtures("with_a_newcomer")
def test_a_service_with_no_part_fails_the_audit_after_the_rest_is_reported(capsys):
    with pytest.raises(Failure, match="incomplete: it has no part for newcomer"):
        command.audit()

    assert "Breaches  none" in capsys.readouterr().out


@pytest.mark.usefixtures("with_a_newcomer")
def test_an_exempt_service_passes_and_is_named_with_its_reason(monkeypatch, capsys):
    monkeypatch.setitem(books.EXEMPT, "newcomer", "It keeps only a cache.")

    with pytest.raises(typer.Exit) as ended:
        command.audit()

    assert ended.value.exit_code == 0
    assert "Exempt    newcomer: It keeps only a cache." in capsys.readouterr().out
