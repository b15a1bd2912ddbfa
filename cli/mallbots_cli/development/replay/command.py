"""mallbots replay"""

from functools import partial
from pathlib import Path
from time import monotonic
from typing import Annotated

import typer

from mallbots_cli.client import Client
from mallbots_cli.connection import Token, Url, connect
from mallbots_cli.development.replay.history import read_history
from mallbots_cli.development.replay.journey import STAGES, Journey
from mallbots_cli.development.replay.set_up import Mall, build_mall
from mallbots_cli.development.replay.workers import Workers, start_workers
from mallbots_cli.failure import Failure
from mallbots_cli.waiting import poll
from mallbots_mall.api.ledger import Account
from mallbots_mall.money import WHOLE, format_money

WINDOW = 200
FAILURES_SHOWN = 20


def replay(
    folder: Annotated[
        Path,
        typer.Argument(metavar="DIR", help="Holds catalogue.csv, orders.csv and order_lines.csv."),
    ],
    url: Url = None,
    token: Token = None,
    concurrency: Annotated[int, typer.Option(min=1, max=100, help="Requests at a time.")] = 8,
    commission: Annotated[
        int, typer.Option(min=0, max=WHOLE, help="Every store's, in basis points.")
    ] = 0,
    tax_rate: Annotated[
        list[int] | None,
        typer.Option(min=0, max=WHOLE, help="Basis points. Repeat it, and products take turns."),
    ] = None,
) -> None:
    """Load a catalogue and play its order history through the API. A second run resumes."""
    history = read_history(folder)
    with connect(url, token, start=True) as api, start_workers(concurrency) as workers:
        began = monotonic()
        mall = build_mall(api, history, workers, commission, tax_rate or ())
        built = monotonic()
        journeys = [Journey(api, history, mall, order) for order in history.orders]
        _play(journeys, workers)
        played = monotonic()
        stock = workers.run("Stocktaking", api.stock, [*mall.products.values()])
        takings = sum(journey.charged for journey in journeys)
        books = _books(api, mall, takings) if commission or tax_rate else {}

    failures = [f"{j.past.id}: {j.failure}" for j in journeys if j.failure]
    on_hand = sum(level.on_hand for level in stock if level)
    reserved = sum(level.reserved for level in stock if level)
    figures = {
        "Stores": f"{len(mall.stores):,}",
        "Products": f"{len(mall.products):,}",
        "Customers": f"{len(mall.customers):,}",
        "Orders": f"{len(journeys) - len(failures):,} of {len(journeys):,} completed",
        "Units sold": f"{sum(journey.units for journey in journeys):,}",
        "Stock left": f"{on_hand:,} on hand, {reserved:,} reserved",
        "Takings": f"{takings:,} minor units ({format_money(takings, mall.currency)})",
        **books,
        "Set-up": f"{built - began:.1f} s",
        "Play": f"{played - built:.1f} s ({len(journeys) / (played - built):.1f} orders/s)",
    }
    for name, figure in figures.items():
        typer.echo(f"{name:<12}{figure}")
    if failures:
        heading = f"{len(failures):,} of {len(journeys):,} orders did not complete, among them:"
        raise Failure("\n  ".join([heading, *failures[:FAILURES_SHOWN]]))


def _books(api: Client, mall: Mall, takings: int) -> dict[str, str]:
    def accounts() -> list[Account]:
        return [api.account(store_id) for store_id in mall.stores.values()]

    # The ledger books a sale a moment after it is paid.
    found = poll(accounts, lambda so_far: sum(each.gross for each in so_far) >= takings, 300)
    due, commission = sum(a.balance for a in found), sum(a.commission for a in found)
    return {
        "Booked": f"{sum(each.gross for each in found):,} minor units",
        "Shared": f"{due:,} to the stores + {commission:,} to the mall = {due + commission:,}",
    }


def _play(journeys: list[Journey], workers: Workers) -> None:
    """Take a window of orders through one stage at a time.

    By the time a stage has sent its last order, the services are done with the first. So they
    get their messages in batches, and the next stage seldom has to ask twice.
    """
    tasks = {workers.task(title, len(journeys)): stage for title, stage in STAGES.items()}
    for start in range(0, len(journeys), WINDOW):
        for task, stage in tasks.items():
            workers.advance(
                task, partial(Journey.take, stage=stage), journeys[start : start + WINDOW]
            )
