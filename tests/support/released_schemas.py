"""A service's database with the tables that a release had, for the tests of its migrations."""

import psycopg
from alembic import command

from mallbots_chassis.schema import alembic_config, upgrade
from mallbots_chassis.settings import DatabaseSettings


class ReleasedSchema:
    def __init__(self, databases, service, *revisions):
        self.url = databases.empty()
        self._package = f"mallbots_{service}"
        self._settings = DatabaseSettings(database_url=self.url)
        with alembic_config(self._package, self._settings) as config:
            for revision in revisions:
                command.upgrade(config, revision)

    def sql(self, statement, *parameters):
        with psycopg.connect(self.url, autocommit=True) as connection:
            cursor = connection.execute(statement, parameters or None)
            return cursor.fetchall() if cursor.description else None

    def migrate(self):
        upgrade(self._package, self._settings)
