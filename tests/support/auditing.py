"""The audit of a local stack, for a test to look into."""

import sys
from functools import partial

from mallbots_cli.operator.audit.command import examine
from mallbots_cli.operator.audit.reading import read_in_parts, sources_of


def audit_of(stack, wait=60, **reading):
    """The report. `reading` has the options of `read_in_parts`."""
    return examine(partial(read_in_parts, *sources_of(stack), **reading), wait)


def books_of(stack):
    """All of them in one part, which suits only a small mall."""
    [whole] = read_in_parts(*sources_of(stack), size=sys.maxsize)
    return whole
