"""Orders and requests that go on through an upgrade."""

import re
from collections import Counter
from contextlib import contextmanager

from mallbots_cli import topology
from tests.cluster.release import tell
from tests.cluster.shopper import Shopper
from tests.support.callers import Callers


@contextmanager
def traffic(url, release, mall, title, also_allowed=None):
    """In the block, a caller only ever gets success, or 503 with Retry-After. No order is lost.

    A failure that begins as the pattern `also_allowed` says passes too.
    """
    token = release.token("watcher", ["admin"])
    callers = Callers(url, token, topology.WITH_DATABASE, 1, **release.client_options)
    with Shopper(mall, pause=2) as shopper, callers:
        shopper.until_more_orders(2)
        yield callers
        shopper.until_a_new_order_is_approved()
    tell(f"{title}:\n{callers}")
    tell(f"the shopper repeated {len(shopper.failures)} of {shopper.requests} requests")
    shopper.must_have_each_order_once()
    failures = Counter(callers.failures + [f for f in shopper.failures if ": 503 {" not in f])
    tell(f"other failures: {dict(failures)}")
    unexpected = [each for each in failures if not (also_allowed and re.match(also_allowed, each))]
    assert not unexpected, unexpected
