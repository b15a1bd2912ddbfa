"""The `migrate` of 0.1.0 and 0.2.0 passes over a newer database, and their services then use it.

It reads `alembic_version` first. The revisions have left that name, and reading it now fails.
"""

from alembic import op

revision = "chassis_0009"
down_revision = "chassis_0008"


def upgrade() -> None:
    op.execute("""
        CREATE FUNCTION refuse_older_release() RETURNS SETOF text LANGUAGE plpgsql AS $$ BEGIN
            RAISE 'The database is newer than this release. Run MallBots 0.3.0 or later.';
        END $$
    """)
    op.execute("CREATE VIEW alembic_version AS SELECT refuse_older_release() AS version_num")
