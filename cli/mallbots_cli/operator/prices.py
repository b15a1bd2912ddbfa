"""mallbots correct-prices"""

from collections import Counter
from itertools import islice
from typing import Annotated

import typer

from mallbots_cli.answers import OldPrice
from mallbots_cli.client import Client
from mallbots_cli.connection import Token, Url, connect
from mallbots_cli.failure import Failure
from mallbots_cli.terminal import printable
from mallbots_mall.money import format_money

_AT_A_TIME = 200


def correct_prices(
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="List what would change, and change nothing.")
    ] = False,
    keep: Annotated[
        bool,
        typer.Option("--keep", help="They are right as they are: they were sent in minor units."),
    ] = False,
    store: Annotated[str | None, typer.Option(metavar="ID", help="Only this store's.")] = None,
    url: Url = None,
    token: Token = None,
) -> None:
    """Correct the prices that release 0.1.0 stored in whole units, as in HUF. Safe to run again."""
    with connect(url, token) as api:
        decide_old_prices(api, store, keep=keep, dry_run=dry_run)


def decide_old_prices(api: Client, store: str | None, *, keep: bool, dry_run: bool) -> None:
    wanted = "kept" if keep else "corrected"
    tally: Counter[str] = Counter()
    old = iter(api.old_prices(store))
    while some := list(islice(old, _AT_A_TIME)):
        if dry_run:
            outcomes = {p.id: wanted if keep or p.corrected_price else "too_high" for p in some}
        else:
            decide = api.keep_old_prices if keep else api.correct_old_prices
            outcomes = decide([price.id for price in some])
        tally.update(outcomes.values())
        for price in some:
            print(_line(price, outcomes[price.id]))
    if not tally:
        print("No price from release 0.1.0 is waiting")
        return
    if dry_run:
        print("Dry run: nothing is changed")
    print(f"Prices: {tally[wanted]:,} {wanted}", flush=True)
    if tally["too_high"]:
        raise Failure(
            f"{tally['too_high']:,} would be higher than a price may be, and stay on sale as they "
            "are: give those products another price, or remove them"
        )


def _line(old: OldPrice, outcome: str) -> str:
    if outcome == "corrected" and old.corrected_price:
        change = f"becomes {format_money(old.corrected_price, old.currency)}"
    else:
        reasons = {"kept": "is kept", "too_high": "is too high to correct"}
        change = reasons.get(outcome, "was dealt with meanwhile")
    price = format_money(old.price, old.currency)
    return printable(f"{old.id}  {old.sku}  {old.name}: {price} {change}")
