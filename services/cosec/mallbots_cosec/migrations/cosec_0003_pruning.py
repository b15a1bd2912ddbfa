"""An index that finds the finished sagas which still have their data."""

import sqlalchemy as sa
from alembic import op

revision = "cosec_0003"
down_revision = "cosec_0002"


def upgrade() -> None:
    has_facts = sa.text("""finished_at IS NOT NULL AND facts::text <> '{"pruned": true}'""")
    op.create_index("sagas_to_prune", "sagas", ["finished_at"], postgresql_where=has_facts)
