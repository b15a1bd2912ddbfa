"""When the message in hand was written, which may be long before it is handled."""

from datetime import datetime

from mallbots_chassis.storage.transaction import Transaction


def sent_at(tx: Transaction) -> datetime:
    time = tx.cause and tx.cause.headers.get("ce_time")
    return datetime.fromisoformat(time) if time else tx.now
