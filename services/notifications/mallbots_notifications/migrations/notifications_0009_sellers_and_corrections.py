"""The stores of each order and line, the receipt that a credit note corrects, no `sends_html`."""

import sqlalchemy as sa
from alembic import op

revision = "notifications_0009"
down_revision = "notifications_0008"


def upgrade() -> None:
    op.add_column("receipts", sa.Column("corrects", sa.Integer))
    op.add_column("sellers", sa.Column("store_by_line", sa.JSON))
    op.drop_column("installation", "sends_html")
    find_the_sellers()


def find_the_sellers() -> None:
    """From the stores' emails, since 0.2.0 kept an order's sellers only if one had a webhook."""
    # A store with no address got no email. An empty id stands for such stores, so that the order
    # still counts as shared, and no endpoint is told the amount of another store's refund.
    op.execute("""
        INSERT INTO sellers (id, store_ids, version)
        SELECT mail.order_id, to_json(array_agg(mail.store_id) || CASE
                   WHEN sum((mail."order"->>'total')::bigint)
                        = max((thread."order"->>'total')::bigint) THEN '{}'::text[]
                   ELSE ARRAY[''] END), 1
        FROM store_mails mail LEFT JOIN threads thread ON thread.id = mail.order_id || '/email'
        GROUP BY mail.order_id
        ON CONFLICT DO NOTHING
    """)
