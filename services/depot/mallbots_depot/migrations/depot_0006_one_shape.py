"""One stored shape for a list's lines, no `members_version`, and plainer names in `bookings`."""

from alembic import op

revision = "depot_0006"
down_revision = "depot_0005"

# A 0.1.0 pod raised a store's version without its team, whose members may have left since.
# Depot asks stores about anyone that its copy lacks, and the store's next event fills it again.
_FORGET_STALE_TEAMS = """
    UPDATE stores SET members = '{}', location = NULL WHERE members_version <> version
"""
# Release 0.1.0 knew a line by its product, and 0.2.0 had four revisions of a line.
_RESHAPE_THE_LINES = """
    UPDATE shopping_lists SET lines = (
        SELECT jsonb_agg(
            jsonb_build_object('line_id', line->'product_id', 'name', line->'product_name')
            || (line - 'product_name' - 'reserved' - 'revision') ORDER BY place)
        FROM jsonb_array_elements(lines) WITH ORDINALITY AS each(line, place))
    WHERE lines <> '[]'
"""


def upgrade() -> None:
    op.execute(_FORGET_STALE_TEAMS)
    op.drop_column("stores", "members_version")
    op.execute(_RESHAPE_THE_LINES)
    op.alter_column("bookings", "is_held", new_column_name="is_booked")
    op.execute("ALTER INDEX bookings_held RENAME TO bookings_by_slot")
