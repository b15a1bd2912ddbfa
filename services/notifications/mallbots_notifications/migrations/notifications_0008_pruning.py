"""Old notices are pruned."""

import sqlalchemy as sa
from alembic import op

revision = "notifications_0008"
down_revision = "notifications_0007"


def upgrade() -> None:
    op.add_column("threads", sa.Column("pruned_up_to", sa.DateTime(timezone=True)))
    op.create_index(
        "threads_settled",
        "threads",
        [sa.text("((notices -> -1) ->> 'noted_at')")],
        postgresql_where=sa.text("due_at IS NULL AND notices <> '[]'"),
    )
