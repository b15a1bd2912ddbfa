"""New databases on one scratch server."""

import uuid

import psycopg
import sqlalchemy as sa

from mallbots_chassis.schema import upgrade
from mallbots_chassis.settings import DatabaseSettings


class Databases:
    def __init__(self, url):
        self._url = url
        self._templates = set()

    def empty(self):
        return self._create(f"test_{uuid.uuid4().hex}", "template0")

    def migrated(self, service):
        if service not in self._templates:
            url = self._create(service, "template0")
            upgrade(f"mallbots_{service}", DatabaseSettings(database_url=url))
            self._templates.add(service)
        return self._create(f"test_{uuid.uuid4().hex}", service)

    def copy_of(self, url):
        """Nothing may be connected to it."""
        return self._create(f"test_{uuid.uuid4().hex}", sa.make_url(url).database)

    def execute(self, statement):
        with psycopg.connect(self._url, autocommit=True) as connection:
            connection.execute(statement)

    def drop(self, url):
        self.execute(f"DROP DATABASE {sa.make_url(url).database} WITH (FORCE)")

    def _create(self, name, template):
        self.execute(f"CREATE DATABASE {name} TEMPLATE {template} STRATEGY FILE_COPY")
        return sa.make_url(self._url).set(database=name).render_as_string(hide_password=False)
