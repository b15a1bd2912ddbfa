"""The form of a row, and what the rows of several services share."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pact import match

from tests.contracts import market
from tests.contracts.consumer import TIME, Text, exactly

RUNNING = "it is running"
CSV = "text/csv; charset=utf-8"
AT_1 = {"If-Match": '"1"'}
SLOT = {"id": market.SLOT, "starts_at": TIME, "ends_at": TIME}


class Row(NamedTuple):
    function: Callable
    describe: Callable
    state: str
    request: str
    # The options of `Consumer.calls`.
    expected: dict


def does(function, *arguments, **options):
    return partial(function, *arguments, **options)


def row(describe, state, request, answer=None, **expected):
    """`roles` limits a row to those of its callers who make this very request."""
    return Row(describe.func, describe, state, request, {"answer": answer} | expected)


def page(item):
    return {"items": [item], "next_cursor": None}


def refused(status, code, **more):
    return {"status": status, "answer": {"code": exactly(code), "detail": "The cause."} | more}


ABSENT = refused(404, "not_found")


def download(rows, regex):
    name = match.regex('attachment; filename="rows.csv"', regex="^attachment;.+")
    return {"answer": Text(rows, CSV, regex), "answer_headers": {"Content-Disposition": name}}
