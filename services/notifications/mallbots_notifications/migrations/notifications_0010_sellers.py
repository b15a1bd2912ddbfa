"""The stores of each recent order, which were kept only if one of them had a webhook."""

from alembic import op

revision = "notifications_0010"
down_revision = "notifications_0009"


def upgrade() -> None:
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
