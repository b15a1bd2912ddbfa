"""Rows keep the domain's own types in their JSON columns, so samples guard those against a change.

`services/<name>/tests/stored_rows/<release>.json` has rows as that release wrote them, by table,
and names its last migration. If a sample no longer opens whole, rewrite the column in a migration.
"""

import json
from importlib import import_module
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command
from pydantic_core import to_jsonable_python

from mallbots_chassis.schema import alembic_config
from mallbots_chassis.settings import DatabaseSettings
from mallbots_chassis.storage.rows import Copies, Rows

SAMPLES = sorted((Path(__file__).parents[1] / "services").glob("*/tests/stored_rows/*.json"))


def service_of(sample):
    return sample.parents[2].name


def repositories(service):
    declared = vars(import_module(f"mallbots_{service}.tables")).values()
    return [each for each in declared if isinstance(each, Rows | Copies)]


def json_columns(repository):
    return [column.name for column in repository.table.c if isinstance(column.type, sa.JSON)]


def is_within(stored, read):
    """Whether all that is stored has been read. What is read may have gained defaults."""
    if isinstance(stored, dict):
        return all(name in read and is_within(value, read[name]) for name, value in stored.items())
    if isinstance(stored, list):
        return len(stored) == len(read) and all(map(is_within, stored, read))
    return stored == read


def open_sample(sample, url):
    """Each row once it is migrated: its repository, its columns, and the state that is read."""
    written, service = json.loads(sample.read_text()), service_of(sample)
    with alembic_config(f"mallbots_{service}", DatabaseSettings(database_url=url)) as config:
        command.upgrade(config, written["migration"])
        connection = config.attributes["connection"]
        for table, rows in written["tables"].items():
            if connection.exec_driver_sql(f"TABLE {table}").rowcount:  # A migration has filled it.
                connection.exec_driver_sql(f"DELETE FROM {table}")
            insert = f"INSERT INTO {table} SELECT * FROM json_populate_recordset(NULL::{table}, %s)"
            connection.exec_driver_sql(insert, (json.dumps(rows),))
        command.upgrade(config, "heads")
        return [
            (repository, row._asdict(), repository.parse(row))
            for repository in repositories(service)
            if repository.table.name in written["tables"]
            for row in connection.execute(repository.select)
        ]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda each: f"{service_of(each)} {each.stem}")
def test_a_sample_opens_whole(databases, sample):
    opened = open_sample(sample, databases.empty())

    assert len(opened) == sum(map(len, json.loads(sample.read_text())["tables"].values()))
    for repository, columns, state in opened:
        for name in json_columns(repository):
            read = to_jsonable_python(getattr(state, name))
            assert is_within(columns[name], read), f"{repository.table.name}.{name}"


@pytest.mark.parametrize("service", sorted(set(map(service_of, SAMPLES))))
def test_every_json_column_has_a_sample(service):
    sampled = {
        (table, name)
        for sample in SAMPLES
        if service_of(sample) == service
        for table, rows in json.loads(sample.read_text())["tables"].items()
        for row in rows
        for name, value in row.items()
        if value
    }
    stored = {(r.table.name, name) for r in repositories(service) for name in json_columns(r)}

    # A correction is stored as a refund is, and never has lines or shares.
    assert {each for each in stored if each[0] != "corrections"} <= sampled
