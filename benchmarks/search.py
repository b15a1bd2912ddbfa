"""Order search with each of its filters, on the first page and halfway down."""

import random
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from benchmarks import history
from benchmarks.alone import Alone, Read
from benchmarks.figures import Samples, p95

_FIRST_PAGE = Read("/search/orders", role="staff")
# A rare value may have nothing that far down.
_DEEP_PAGE = Read("/search/orders", expected="", role="staff")
_filters = cache(history.filters)


def latencies(sizes: Mapping[str, Alone], count: int) -> Samples:
    """The sizes take turns, so that any noise falls on both."""
    taken = defaultdict(list)
    for size, case, read, parameters in _questions(sizes, count):
        began = time.perf_counter()
        sizes[size].get(read, parameters)
        taken[f"{size}, {case}"].append(1000 * (time.perf_counter() - began))
    # The first of each pays for compiling its query.
    return {case: p95(milliseconds[1:]) for case, milliseconds in taken.items()}


def _questions(
    sizes: Mapping[str, Alone], count: int
) -> Iterator[tuple[str, str, Read, dict[str, Any]]]:
    # A cursor is a place in time, whatever the filter, so one serves every deep page.
    halfway = {
        size: search.get(_FIRST_PAGE, {"created_to": history.MIDDLE}).json()["next_cursor"]
        for size, search in sizes.items()
    }
    for _ in range(count + 1):
        for size, search in sizes.items():
            for name, values in _filters(search.database_url).items():
                asked = {name.partition(",")[0]: random.choice(values)}
                yield size, f"{name}, first page", _FIRST_PAGE, asked
                yield size, f"{name}, deep page", _DEEP_PAGE, asked | {"cursor": halfway[size]}
