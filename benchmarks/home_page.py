"""What the console's home page costs the whole stack, for a visitor who is not signed in."""

from benchmarks import load
from benchmarks.figures import Samples
from benchmarks.mall import Mall
from mallbots_cli.failure import Failure

_CONNECTIONS = 4
_A_PRODUCT = b'href="/products/'


def visits(mall: Mall, visitors: int) -> Samples:
    """Each is a first visit, with no cookie and nothing in the browser's cache."""
    pages = [load.page("/") for _ in range(visitors)]
    mall.settle()
    with mall.meter.running() as usage:
        load.send([mall.url], pages, _CONNECTIONS)
    if empty := sum(_A_PRODUCT not in page.body for page in pages):
        raise Failure(f"{empty:,} of {visitors:,} home pages showed no product")
    return usage.cpu_ms_each(visitors, "a page")
