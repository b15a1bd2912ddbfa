"""No table changes. Lines are now stored in revision 3, which earlier releases cannot read."""

revision = "baskets_0006"
down_revision = "baskets_0005"


def upgrade() -> None:
    pass
