"""Reading a long list a page to a transaction, so that a slow reader holds no connection."""

from collections.abc import Callable, Iterator
from functools import partial

from mallbots_chassis.http.answers.paging import Page, V, Window
from mallbots_chassis.storage.database import Database

_PAGE = 1000


def every_page(database: Database, read: Callable[..., Page[V]]) -> Iterator[list[V]]:
    """`read` takes a transaction and a `window`."""
    cursor = None
    while True:
        page = database.run(partial(read, window=Window(_PAGE, cursor)))
        yield page.items
        if (cursor := page.next_cursor) is None:
            return
