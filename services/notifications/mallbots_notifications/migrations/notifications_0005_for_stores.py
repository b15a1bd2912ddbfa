"""Webhooks and their deliveries, stores' emails, and the copies that those need."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "notifications_0005"
down_revision = "notifications_0004"

_ID, _TIME = sa.Text(collation="C"), sa.DateTime(timezone=True)
_OWED = {"owed_since": _TIME, "last_error": sa.Text, "due_at": _TIME, "traceparent": sa.Text}


def upgrade() -> None:
    _table("stores", {"name": sa.Text, "version": sa.Integer}, {"email": sa.Text, "owner_id": _ID})
    _table("skus", {"sku": sa.Text, "version": sa.Integer}, {})
    _table("sellers", {"store_ids": sa.JSON, "version": sa.Integer}, {})
    _table(
        "endpoints",
        {"url": sa.Text, "secret": sa.Text, "events": sa.JSON, "created_at": _TIME}
        | {"removed": sa.Boolean, "tries": sa.Integer},
        {"store_id": _ID} | _OWED,
    )
    _table(
        "deliveries",
        {"endpoint_id": _ID, "type": sa.Text, "data": sa.JSON, "created_at": _TIME}
        | {"pending_since": _TIME, "status": sa.Text, "tries": sa.Integer},
        {"next_try_at": _TIME, "last_error": sa.Text},
    )
    _table(
        "store_mails",
        {"order_id": _ID, "store_id": _ID, "order": sa.JSON, "created_at": _TIME}
        | {"tries": sa.Integer},
        {"detail": sa.Text} | _OWED,
    )
    for table in "endpoints", "store_mails":
        is_due = sa.text("due_at IS NOT NULL")
        op.create_index(f"{table}_due", table, ["due_at"], postgresql_where=is_due)
    op.create_index("ix_store_mails_created_at", "store_mails", ["created_at"])
    op.create_index("ix_deliveries_pending_since", "deliveries", ["pending_since"])
    op.create_index("deliveries_by_age", "deliveries", ["endpoint_id", "created_at", "id"])
    op.create_index(
        "deliveries_next",
        "deliveries",
        ["endpoint_id", "next_try_at", "created_at"],
        postgresql_where=sa.text("next_try_at IS NOT NULL"),
    )


def _table(name: str, required: dict[str, Any], optional: dict[str, Any]) -> None:
    op.create_table(
        name,
        sa.Column("id", _ID, primary_key=True),
        *(sa.Column(column, kind, nullable=False) for column, kind in required.items()),
        *(sa.Column(column, kind, nullable=True) for column, kind in optional.items()),
    )
