"""The ids of what has changed lately, for `--changed-within`."""

NAMED_SINCE = r"""
    SELECT DISTINCT id FROM (SELECT key, payload FROM outbox WHERE time >= %s) message,
    LATERAL (SELECT key UNION SELECT found[1]
             FROM regexp_matches(payload, '"\w+_id": ?"([^"]+)"', 'g') found) named(id)
"""
HOLDS_OF = """
    SELECT id, order_id, intent_id FROM payments
    WHERE id = ANY(%(ids)s) OR order_id = ANY(%(ids)s) OR intent_id = ANY(%(ids)s)
"""
