"""The helper of docs/tour.md. It orders tea on the local stack, and shows what became of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any
from uuid import uuid4

import psycopg
import typer

from mallbots_cli.client import Client
from mallbots_cli.stack import Stack
from mallbots_cli.waiting import wait_until

app = typer.Typer(add_completion=False)
stack = Stack.from_environment()

_PRICE, _IN_STOCK, _PATIENCE = 300, 5, 120
_LATEST = stack.home / "tour.txt"
_COMMANDS = """
    SELECT command, (array_agg(kind ORDER BY position DESC) FILTER (
        WHERE kind IN ('succeeded', 'refused')))[1]
    FROM saga_history WHERE saga_id = 'CreateOrder-' || %s AND command IS NOT NULL
    GROUP BY command ORDER BY min(position)
"""


@app.command()
def shop() -> None:
    """Open a store with five boxes of tea."""
    with _signed_in("admin", "admin") as admin:
        store = admin.create_store("Tea House", "Level 1")
        tea = admin.add_product(store.id, "TEA", "Tea", _PRICE)
        admin.set_stock(tea.id, _IN_STOCK)
    customer = f"tourist-{uuid4()}"
    with _signed_in(customer) as me:
        me.register_customer("Tourist", f"{customer}@example.com")
    _LATEST.write_text(f"{customer} {tea.id} none")
    print(f"{_IN_STOCK} boxes of tea are on sale")


@app.command()
def order(boxes: int) -> None:
    """Hold the money on a test card, and order."""
    customer, tea, _ = _LATEST.read_text().split()
    with _signed_in(customer) as me:
        hold = me.hold(boxes * _PRICE, "pm_card_visa")
        placed = me.place_order(hold.id, {tea: boxes}, boxes * _PRICE)
    _LATEST.write_text(f"{customer} {tea} {placed.id}")
    print(f"202 Accepted: {placed.status}")


@app.command()
def show(until: Annotated[str, typer.Option(help="Wait for this status.")] = "") -> None:
    """What four services have on the latest order."""

    def facts() -> dict[str, object]:
        last = "SELECT type FROM order_events WHERE stream_id = %s ORDER BY version DESC"
        reserved = "SELECT needed || ' reserved' FROM stock WHERE id = %s"
        return {
            "ordering": _first("ordering", last).replace("created", "pending"),
            "cosec": _first("cosec", "SELECT status FROM sagas WHERE order_id = %s"),
            "depot": _first("depot", reserved, _LATEST.read_text().split()[1]),
            "search": _first("search", "SELECT status FROM orders WHERE id = %s"),
        }

    def has_settled() -> bool:
        now = facts()
        return now["search"] == until and now["cosec"] in ("completed", "compensated")

    if until:
        wait_until(has_settled, _PATIENCE)
    for service, fact in facts().items():
        print(f"{service:<10}{fact}")


@app.command()
def outbox() -> None:
    """Ordering's messages about the latest order."""
    query = "SELECT topic, type FROM outbox WHERE key = %s ORDER BY position"
    for topic, type_ in _rows("ordering", query):
        print(f"{topic}  {type_}")


@app.command()
def events() -> None:
    """The latest order, as ordering stores it."""
    query = "SELECT version, type FROM order_events WHERE stream_id = %s ORDER BY version"
    for version, type_ in _rows("ordering", query):
        print(version, type_)


@app.command()
def saga(until: Annotated[str, typer.Option(help="Wait for this command.")] = "") -> None:
    """The commands that cosec has sent for the latest order, each with its reply."""
    if until:
        wait_until(lambda: until in dict(_rows("cosec", _COMMANDS)), _PATIENCE)
    for command, reply in _rows("cosec", _COMMANDS):
        print(f"{command:<20}{reply or 'no reply yet'}")


@app.command()
def forget() -> None:
    """Delete the latest order from search's database."""
    _rows("search", "DELETE FROM orders WHERE id = %s RETURNING id")


@contextmanager
def _signed_in(subject: str, *roles: str) -> Iterator[Client]:
    with Client(stack.url, stack.token(subject, roles)) as client:
        yield client


def _rows(service: str, query: str, id_: str = "") -> list[Any]:
    with psycopg.connect(stack.databases[service]) as database:
        return database.execute(query, [id_ or _LATEST.read_text().split()[2]]).fetchall()


def _first(service: str, query: str, id_: str = "") -> str:
    return next((str(row[0]) for row in _rows(service, query, id_)), "nothing")


if __name__ == "__main__":
    app()
