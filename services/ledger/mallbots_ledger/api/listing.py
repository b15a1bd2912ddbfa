"""Paging a list whose views are built for a whole page at once."""

from collections.abc import Callable
from typing import Any

import sqlalchemy as sa

from mallbots_chassis.http.answers.paging import Page, V, Window
from mallbots_chassis.http.models import View
from mallbots_chassis.storage.transaction import Transaction


class _Listed(View):
    id: str


def page_by_id(
    tx: Transaction,
    window: Window,
    ids: sa.Select[Any],
    views: Callable[[list[str]], list[V]],
    *,
    descending: bool = False,
) -> Page[V]:
    """`ids` selects one column, `id`, and `views` turns a page of those into its items."""
    by = list(ids.selected_columns)
    page = window.of(tx, ids, _Listed.model_validate, by=by, descending=descending)
    return Page(items=views([each.id for each in page.items]), next_cursor=page.next_cursor)
