"""Alembic runs this on the connection that mallbots_chassis.schema has opened."""

from alembic import context

from mallbots_chassis.storage.schema_guard import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
