"""What the audit reads of the sagas."""

SAGAS = """
    SELECT order_id AS id, array_agg(name) AS names, bool_or(finished_at IS NULL) AS unfinished,
           bool_or(finished_at IS NULL AND due_at IS NULL) AS forgotten, bool_or(stuck) AS stuck
    FROM sagas WHERE name <> 'PayOut' GROUP BY order_id
"""
PAYING_OUT = """
    SELECT substring(id FROM 8) AS id, stuck FROM sagas WHERE name = 'PayOut' AND due_at IS NOT NULL
"""
