"""A new mall's emails have an HTML part. An upgraded one's stay as its readers know them."""

import sqlalchemy as sa
from alembic import op

revision = "notifications_0004"
down_revision = "notifications_0003"


def upgrade() -> None:
    op.add_column(
        "installation",
        sa.Column("sends_html", sa.Boolean(), server_default="false", nullable=False),
    )
    # now() is when this transaction began, so it is equal only if the first migration ran in it.
    op.execute("UPDATE installation SET sends_html = (at = now())")
