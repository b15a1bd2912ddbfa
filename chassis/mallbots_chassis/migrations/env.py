"""Alembic runs this on the connection that mallbots_chassis.schema has opened."""

from alembic import context

attributes = context.config.attributes
context.configure(connection=attributes["connection"], target_metadata=attributes.get("metadata"))
context.run_migrations()
