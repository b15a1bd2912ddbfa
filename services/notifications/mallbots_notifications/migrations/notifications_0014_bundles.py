"""A notice may carry several receipts. No table changes, but an older pod would send only one."""

revision = "notifications_0014"
down_revision = "notifications_0013"


def upgrade() -> None:
    pass
