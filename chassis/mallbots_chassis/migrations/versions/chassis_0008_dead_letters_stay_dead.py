"""Only an operator replays a dead letter, so none needs a mark that keeps it dead."""

from alembic import op

revision = "chassis_0008"
down_revision = "chassis_0007"


def upgrade() -> None:
    op.drop_column("parked_messages", "given_up")
