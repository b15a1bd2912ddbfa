"""Which fields have been blanked for good, and where each key's large payloads are."""

import sqlalchemy as sa
from alembic import op

revision = "chassis_0006"
down_revision = "chassis_0005"

_ID = sa.Text(collation="C")


def upgrade() -> None:
    op.create_table(
        "redactions",
        sa.Column("key", _ID, primary_key=True),
        sa.Column("field", _ID, primary_key=True),
    )
    op.create_table(
        "claim_checks",
        sa.Column("key", _ID, primary_key=True),
        sa.Column("place", _ID, primary_key=True),
    )
    op.execute(
        "INSERT INTO claim_checks SELECT DISTINCT key, data_ref FROM outbox WHERE data_ref <> ''"
    )
