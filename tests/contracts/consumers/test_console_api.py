"""Every method of the console's `Api`, against what it expects of each service."""

import asyncio
import ssl
from typing import Any

import httpx
import pytest
from pact import match
from pydantic import TypeAdapter

from mallbots_console.api import Api
from mallbots_console.calls import Calls, Refused
from tests.contracts import console_books
from tests.contracts.console_calls import CALLS
from tests.contracts.console_samples import CHECKOUT, CSV, IMPORT, checking_out, does
from tests.contracts.consumer import Text, exactly


@pytest.fixture
def ask(consumer):
    """Makes the real call. Returns its result or its refusal, and the response behind it."""

    async def make(call, urls):
        responses = []

        async def keep(response):
            responses.append(response)

        # The stand-in speaks plain HTTP, and loading certificates for each call is slow.
        transport = httpx.AsyncHTTPTransport(verify=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
        async with httpx.AsyncClient(transport=transport, event_hooks={"response": [keep]}) as http:
            calls = Calls(http, urls, "token")
            calls.key = "key-1"
            try:
                result = await call.method(Api(calls), *call.arguments, **call.options)
            except Refused as refusal:
                result = refusal
            [response] = responses
            await response.aread()
            return result, response

    def expect(provider, call, state, request, expected):
        target = request.replace(" ", " /api/v1", 1)
        with consumer.calls(call.method, provider, state, target, **expected) as url:
            return asyncio.run(make(call, {provider: url}))

    return expect


@pytest.mark.parametrize(
    ("provider", "interaction"),
    [
        pytest.param(provider, each, id=f"{provider}-{each[0].method.__name__}-{each[1]}")
        for provider, rows in [*CALLS.items(), ("ledger", console_books.ROWS)]
        for each in rows
    ],
)
def test_it_asks_for_just_the_fields_that_it_reads(ask, provider, interaction):
    result, response = ask(provider, *interaction)

    if response.status_code == 404 or not response.content:
        assert result in (None, [])
    else:
        sent = response.json()
        read = TypeAdapter(Any).dump_python(result, mode="json", exclude_unset=True)
        assert read == (sent["items"] if isinstance(result, list) else sent)


@pytest.mark.parametrize(
    ("seen", "code"), [({"total": 500}, "price_changed"), ({"version": 1}, "basket_changed")]
)
def test_it_learns_that_a_price_or_the_basket_has_changed(ask, seen, code):
    call, body = checking_out(**seen)
    problem = {"code": exactly(code), "detail": "It has changed."}
    expected = {
        "case": f"an old {next(iter(seen))}",
        "body": body,
        "status": 409,
        "answer": problem,
    }

    refusal, _ = ask("baskets", call, "a basket is filled", CHECKOUT, expected)
    assert (refusal.status, refusal.problem.code) == (409, code)


def test_it_learns_that_a_card_was_not_charged(ask):
    problem = {"code": exactly("not_charged"), "detail": "Too little."}
    expected = {"status": 402, "answer": problem, "body": {}}
    call, request = does(Api.pay, "order-1"), "POST /invoices/order-1/pay"

    refusal, _ = ask("payments", call, "too little was captured", request, expected)
    assert (refusal.status, refusal.problem.code) == (402, "not_charged")


def test_it_learns_which_rows_of_a_file_are_bad(ask):
    file, errors = (
        "sku,name,price\ntea,,3\n",
        [{"row": 2, "field": "name", "message": "the name is blank"}],
    )
    call = does(Api.import_products, "store-1", file.encode(), "utf-8", dry_run=True)
    problem = {"code": "invalid_request", "detail": "row 2: the name is blank", "errors": errors}
    expected = {"case": "a bad file", "body": Text(file, CSV), "status": 422, "answer": problem}

    refusal, _ = ask("stores", call, "a store is open", IMPORT + "true", expected)
    assert refusal.problem.model_dump() == problem


def test_it_follows_an_order_from_what_it_has_seen(ask):
    """Pact reads a whole body, so the order is one that has ended."""
    state, request = "an order is cancelled", "GET /orders/order-1/events"
    event = 'data: {"id":"order-1","status":"cancelled"}\nid: 2\n\n'
    answer = Text(event, "text/event-stream", regex=r"^data: .+\nid: 2\n\n$")
    expected = {"headers": {"Last-Event-ID": "1"}, "answer": answer}
    stream, _ = ask("ordering", does(Api.follow, "order-1", 1), state, request, expected)
    assert stream.text == event

    expected = {"case": "a seen end", "headers": {"Last-Event-ID": "2"}, "status": 204}
    stream, _ = ask("ordering", does(Api.follow, "order-1", 2), state, request, expected)
    assert stream.status_code == 204


def test_it_passes_on_an_export_with_its_type_and_file_name(ask):
    rows, name = "order_id,code\r\norder-1,K7M2PQ\r\n", 'attachment; filename="orders.csv"'
    expected = {
        "answer": Text(rows, CSV, regex=r"^.+\r\norder-1,.+\r\n$"),
        "answer_headers": {"Content-Disposition": match.regex(name, regex="^attachment;.+")},
    }
    call, request = (
        does(Api.export, q="tea", units="minor"),
        "GET /search/orders.csv?q=tea&units=minor",
    )

    file, _ = ask("search", call, "the caller's store has an order", request, expected)
    assert (file.text, file.headers["Content-Type"].split(";")[0]) == (rows, "text/csv")
    assert file.headers["Content-Disposition"] == name


def test_it_passes_on_a_catalogue(ask):
    rows, name = "sku,name\r\ntea,Tea\r\n", 'attachment; filename="products.csv"'
    expected = {
        "answer": Text(rows, CSV, regex=r"^.+\r\ntea,.+\r\n$"),
        "answer_headers": {"Content-Disposition": match.regex(name, regex="^attachment;.+")},
    }
    call, request = does(Api.export_products, "store-1"), "GET /stores/store-1/products.csv"

    assert ask("stores", call, "a product is on sale", request, expected)[0].text == rows


@pytest.mark.parametrize(
    ("call", "path"),
    [
        (does(Api.export_journal), "journal"),
        (does(Api.export_statement, "store-1"), "stores/store-1/statement"),
    ],
)
def test_it_passes_on_the_books(ask, call, path):
    rows, name = "Date,What\r\n2026-01-31,sale,8.00\r\n", 'attachment; filename="books.csv"'
    expected = {
        "answer": Text(rows, CSV, regex=r"^.?Date,.+\r\n(.+,sale,.+\r\n)+$"),
        "answer_headers": {"Content-Disposition": match.regex(name, regex="^attachment;.+")},
    }
    assert (
        ask("ledger", call, console_books.BOOKED, f"GET /ledger/{path}.csv", expected)[0].text
        == rows
    )
