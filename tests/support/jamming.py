"""Making a real handler fail, and then mending it."""

from contextlib import contextmanager

import psycopg


def in_depot(stack, statement, *parameters):
    with psycopg.connect(stack.databases["depot"]) as database:
        result = database.execute(statement, parameters or None)
        return result.fetchall() if result.description else []


@contextmanager
def failing_to_reserve(stack, product):
    """Depot's real handler fails for every order of this product, and for no other."""
    in_depot(
        stack,
        f"""
        CREATE FUNCTION jam() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN RAISE ''the shelf is jammed''; END';
        CREATE TRIGGER jam BEFORE INSERT ON shopping_lists FOR EACH ROW
            WHEN (strpos(NEW.lines::text, '{product}') > 0) EXECUTE FUNCTION jam()
        """,
    )
    try:
        yield
    finally:
        in_depot(stack, "DROP FUNCTION jam CASCADE")
