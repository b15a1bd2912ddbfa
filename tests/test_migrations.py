import os
import subprocess
import sys
from importlib import import_module

import psycopg
import pytest
from alembic.autogenerate import compare_metadata

from mallbots_chassis.schema import alembic_config, migration_context
from mallbots_chassis.settings import DatabaseSettings
from mallbots_chassis.storage import tables
from mallbots_cli import topology


@pytest.mark.parametrize("service", topology.WITH_DATABASE)
def test_the_migrations_make_the_tables_that_the_code_declares(databases, service):
    declared = [tables.metadata, import_module(f"mallbots_{service}.tables").metadata]
    settings = DatabaseSettings(database_url=databases.migrated(service))
    with alembic_config(f"mallbots_{service}", settings) as config:
        assert compare_metadata(migration_context(config), declared) == []


def test_two_migrations_may_start_at_once(databases):
    url = databases.empty()
    command = [sys.executable, "-m", "mallbots_cli", "migrate", "depot"]
    runs = [
        subprocess.Popen(command, env=os.environ | {"MALLBOTS_DATABASE_URL": url}) for _ in "ab"
    ]

    assert [run.wait() for run in runs] == [0, 0]
    with psycopg.connect(url) as connection:
        assert connection.execute("SELECT count(*) FROM stock").fetchone() == (0,)


def test_a_database_from_a_later_release_is_refused_in_a_sentence(databases):
    url = databases.migrated("depot")
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("INSERT INTO alembic_revisions VALUES ('depot_9999')")
    command = [sys.executable, "-m", "mallbots_cli", "migrate", "depot"]
    environment = os.environ | {"MALLBOTS_DATABASE_URL": url}

    run = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)

    assert run.returncode == 1
    assert run.stderr.startswith("mallbots: The database is newer than this release")
    assert "depot_9999" in run.stderr


def test_a_migration_gives_way_to_a_lock_says_so_and_tries_again(databases):
    url = databases.migrated("depot")
    command = [sys.executable, "-m", "mallbots_cli", "migrate", "depot"]
    options = {"env": os.environ | {"MALLBOTS_DATABASE_URL": url}, "text": True}
    with psycopg.connect(url) as holder:
        holder.execute("LOCK TABLE alembic_revisions")
        hasty = subprocess.run(
            [*command, "--wait", "0"], capture_output=True, check=False, **options
        )
        assert (hasty.returncode, "Nothing was changed" in hasty.stderr) == (1, True)

        with subprocess.Popen(command, stderr=subprocess.PIPE, **options) as patient:
            said = patient.stderr.readline()
            holder.rollback()
            patient.communicate()

    assert "Giving way to traffic" in said
    assert patient.returncode == 0
