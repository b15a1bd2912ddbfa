"""Each row of `tests/contracts/api`, sent by each client that makes its call."""

import asyncio
import pkgutil
import re
import ssl
from importlib import import_module

import httpx
import pytest

from mallbots_cli.client import ApiError, Client
from mallbots_console.calls import Caller, Refused
from tests.contracts import api
from tests.contracts.clients import CLIENTS, calls_of
from tests.contracts.consumer import Text
from tests.contracts.roles import roles_of


def cases():
    modules = {each.name for each in pkgutil.iter_modules(api.__path__)} - {"rows"}
    for module in sorted(modules):
        for row in import_module(f"{api.__name__}.{module}").ROWS:
            for client in CLIENTS:
                roles = roles_of(client, row.function)
                roles = [role for role in roles if role in row.expected.get("roles", roles)]
                if roles and row.function in calls_of(client):
                    name = f"{client}-{module}.{row.function.__name__}-{row.state}"
                    yield pytest.param(client, row, roles, id=name)


def send_as_cli(call, url):
    """The response, or the refusal's status and code."""
    with Client(url, "token", patience=0) as client:
        try:
            return client.send(call)
        except ApiError as refusal:
            return refusal.status, refusal.code


def send_as_console(call, url):
    async def send():
        # The stand-in speaks plain HTTP, and loading certificates for each call is slow.
        transport = httpx.AsyncHTTPTransport(verify=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
        async with httpx.AsyncClient(transport=transport) as http:
            caller = Caller(http, {call.service: url}, tells_causes=False)
            caller.token, caller.key = "token", "key-1"
            return await caller.send(call)

    try:
        return asyncio.run(send())
    except Refused as refusal:
        return refusal.status, refusal.problem.code


@pytest.mark.parametrize(("client", "row", "roles"), list(cases()))
def test_it_asks_for_just_the_fields_that_it_reads(consumer_named, client, row, roles):
    call, expected = row.describe(), row.expected | {"roles": roles}
    if limit := re.search(r"limit=(\d+)", row.request):
        call = call.page(size=int(limit[1]))
    status = expected.get("status", 200)
    if status < 400 and not calls_of(client)[row.function]:
        expected["answer"] = None
    request = row.request.replace(" ", " /api/v1", 1)
    send = send_as_cli if client == "cli" else send_as_console

    pact = consumer_named(client).calls(row.function, call.service, row.state, request, **expected)
    with pact as url:
        outcome = send(call, url)

    if status >= 400:
        assert outcome == (status, expected["answer"]["code"].value)
    elif expected["answer"] is None:
        assert outcome.status_code == status
    elif isinstance(expected["answer"], Text):
        assert outcome.text == expected["answer"].content
    else:
        assert call.read(outcome.content).model_dump(mode="json") == outcome.json()
