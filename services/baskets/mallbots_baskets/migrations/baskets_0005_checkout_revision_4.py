"""No table changes. Checkouts are now stored in revision 4, which earlier releases cannot read."""

revision = "baskets_0005"
down_revision = "baskets_0004"


def upgrade() -> None:
    pass
