"""make simulation"""

import os
import time
from collections import Counter
from functools import partial
from typing import Annotated

import typer

from tests.simulation import coverage
from tests.simulation.run import VISITS, run
from tests.simulation.shrinking import shrink
from tests.simulation.workers import in_a_process, own_databases, run_all

tell = partial(print, flush=True)


def main(
    seeds: Annotated[list[str], typer.Argument(help="Numbers, or ranges such as 1-500.")],
    visits: Annotated[int, typer.Option(min=1, help="Customers in each seed.")] = VISITS,
    rush: Annotated[bool, typer.Option(help="All come at once, with rarer faults.")] = False,
    month: Annotated[bool, typer.Option(help="Trade for a month, with `visits` each day.")] = False,
    only: Annotated[str | None, typer.Option(help="Replay a shrunk run: its codes.")] = None,
    story: Annotated[bool, typer.Option(help="Print all that happened.")] = False,
    edit: Annotated[str | None, typer.Option(help="Break the code first: see edits.py.")] = None,
    shrinks: Annotated[int, typer.Option(min=0, help="Runs to spend on shrinking.")] = 60,
    jobs: Annotated[int, typer.Option(min=1, help="Processes.")] = os.cpu_count(),
    keep_going: Annotated[bool, typer.Option(help="Play every seed, as in a soak.")] = False,
    every_rule: Annotated[
        bool, typer.Option(help="Play on after a breach, and list each rule that is broken.")
    ] = False,
):
    """Run the whole mall once for each seed, and stop at the first breach of a promise."""
    numbers = [number for text in seeds for number in _numbers(text)]
    codes = only and set(only.split(","))
    one_run = partial(run, visits=visits, only=codes, rush=rush, every_rule=every_rule, month=month)
    began, orders, faults, reached = time.monotonic(), Counter(), Counter(), coverage.Reached()
    broken, at_the_counter = [], 0
    with own_databases(min(jobs, len(numbers))) as pool:
        for result in run_all(pool, one_run, numbers, edit):
            orders, faults = orders + result.endings, faults + result.faults
            at_the_counter += result.at_the_counter
            reached.add(result.reached)
            if story:
                tell(*result.story, sep="\n")
            tell(
                f"Seed {result.seed}: {result.orders} orders, {result.faults.total()} faults, "
                f"digest {result.digest[:12]}, {result.breach or 'no breach'}"
            )
            for later in result.breaches[1:]:
                tell(f"  and {later}")
            if result.breach:
                broken.append(result)
                if not keep_going:
                    break
        if keep_going or not broken:
            tell(*reached.report(), sep="\n")
            _sum_up(orders, faults, time.monotonic() - began, [each.seed for each in broken])
            tell(
                f"{at_the_counter / max(1, orders.total()):.0%} of the orders reached the counter."
            )
        if broken and month:
            raise typer.Exit(1)  # It takes too long to shrink. `--story` tells it whole.
        if broken:
            short = in_a_process(edit, shrink, pool[0], broken[0], visits, shrinks, rush)
            _explain(short, visits, rush, edit)
            raise typer.Exit(1)


def _sum_up(orders, faults, seconds, broken):
    endings = ", ".join(f"{count:,} {status}" for status, count in orders.most_common())
    verdict = f"breaches in seeds {', '.join(map(str, broken))}" if broken else "no breach"
    tell(
        f"{orders.total():,} orders ({endings}) and {faults.total():,} faults in {seconds:,.0f} s "
        f"({orders.total() / seconds:.1f} orders a second), with {verdict}."
    )


def _numbers(text):
    first, _, last = text.partition("-")
    if not (first + last).isdecimal() or int(last or first) < int(first):
        raise typer.BadParameter(f"{text} is neither a number nor a range such as 1-500")
    return range(int(first), int(last or first) + 1)


def _explain(result, visits, rush, edit):
    options = f"--visits {visits} --only {','.join(dict.fromkeys(result.took_part))}"
    options += " --rush" if rush else ""
    options += f" --edit '{edit}'" if edit else ""
    tell("\nThe shortest story found:", *result.story, f"BREACH, {result.breach}", sep="\n")
    tell(f'\nTo replay it: make simulation SEEDS={result.seed} ARGS="{options}"')


if __name__ == "__main__":
    typer.run(main)
