"""Phrases that both the console and the command line say."""

from collections.abc import Sequence


def first_few(things: Sequence[object], most: int, separator: str = ", ") -> str:
    """Such as "tea, milk and 3 more"."""
    more = f" and {len(things) - most:,} more" if len(things) > most else ""
    return separator.join(map(str, things[:most])) + more
