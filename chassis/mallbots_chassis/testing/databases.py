"""New databases on one scratch server. Each method that makes one returns its URL."""

import uuid

import psycopg
import sqlalchemy as sa
from pydantic import SecretStr

from mallbots_chassis.schema import upgrade
from mallbots_chassis.settings import DatabaseSettings


class Databases:
    def __init__(self, url: str) -> None:
        self._url = url
        self._templates: dict[str, str] = {}

    def empty(self) -> str:
        return self._create("template0")

    def migrated_for(self, package: str) -> str:
        """The package's migrations run once, and each database is a copy of the result."""
        if package not in self._templates:
            url = self.empty()
            upgrade(package, DatabaseSettings(database_url=SecretStr(url)))
            self._templates[package] = url
        return self.copy_of(self._templates[package])

    def copy_of(self, url: str) -> str:
        """Nothing may be connected to it."""
        return self._create(sa.make_url(url).database)

    def execute(self, statement: str) -> None:
        with psycopg.connect(self._url, autocommit=True) as connection:
            connection.execute(statement)

    def drop(self, url: str) -> None:
        self.execute(f"DROP DATABASE {sa.make_url(url).database} WITH (FORCE)")

    def _create(self, template: str | None) -> str:
        name = f"test_{uuid.uuid4().hex}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {template} STRATEGY FILE_COPY")
        return sa.make_url(self._url).set(database=name).render_as_string(hide_password=False)
