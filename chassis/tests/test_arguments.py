"""A route's plan must answer as FastAPI does."""

from itertools import product
from typing import Annotated
from unittest import mock

import pytest
from fastapi import Depends, Header, Path

from chassis.tests import notes
from mallbots_chassis.http.arguments import Plan
from mallbots_chassis.http.auth import Caller, with_role
from mallbots_chassis.http.models import Body, View
from mallbots_chassis.http.router import Router
from mallbots_chassis.service import Service
from mallbots_chassis.settings import Settings

router = Router("echoes")


class Cups(Body):
    cups: int = 1


class Echo(View):
    heard: list[object]


@router.put("/required/{n}")
def required(
    n: Annotated[int, Path(le=9)], body: Cups, caller: Caller, x_size: Annotated[int, Header()]
) -> Echo:
    return Echo(heard=[n, body, sorted(caller.roles), x_size])


@router.put("/optional/{n}")
def optional(
    n: str, body: Cups | None = None, x_size: Annotated[int | None, Header()] = None
) -> Echo:
    return Echo(heard=[n, body, x_size])


@router.put("/defaults/{n}")
def defaults(n: str, body: Cups, size: Annotated[int, Header(alias="X-Size")] = 7) -> Echo:
    return Echo(heard=[n, body, size])


@router.put("/depending/{n}")
def depending(n: str, five: Annotated[int, Depends(lambda: 5)]) -> Echo:
    return Echo(heard=[n, five])


@pytest.fixture
def client(start_service, databases):
    def create_app():
        return Service("notes", Settings(), [router], notes.Handlers())

    url = databases.migrated("customers")
    return start_service("notes", create_app, database_url=url).as_("ann", "staff")


def test_every_request_gets_the_answer_that_fastapi_would_give(client):
    requests = [
        {"url": f"/{route}/{n}", "content": body, "headers": [("content-type", type_), *size]}
        for route, n, (body, type_), size in product(
            ["required", "optional", "defaults", "depending"],
            ["1", "10"],
            [
                *((x, "application/json") for x in ['{"cups": 2}', "{}", "", "null", "[]", "{"]),
                ('{"cups": "x"}', "application/json"),
                ('{"cups": 2}', "application/json; charset=utf-8"),
                ('{"cups": 2}', "text/plain"),
            ],
            [[], [("x-size", "3")], [("x-size", "")], [("x-size", "3"), ("x-size", "4")]],
        )
    ]

    def answers():
        return [(x.status_code, x.json()) for x in (client.put(**each) for each in requests)]

    planned = answers()
    with mock.patch.object(Plan, "arguments", return_value=None):
        assert answers() == planned
    assert {200, 422} <= {status for status, _ in planned}


def test_the_usual_request_needs_none_of_fastapis_working_out(client):
    client.put("/required/1")  # The issuer, which is asked once, is a FastAPI app too.
    with mock.patch("fastapi.routing.solve_dependencies", side_effect=AssertionError):
        answer = client.put("/required/1", json={"cups": 2}, headers={"x-size": "3"})

    assert answer.json() == {"heard": [1, {"cups": 2}, ["staff"], 3]}


def test_a_role_that_a_whole_router_requires_is_checked(start_service, databases):
    guarded = Router("secrets")
    guarded.dependencies.append(Depends(with_role("admin")))
    guarded.put("/secrets/{n}")(optional)
    rig = start_service(
        "notes",
        lambda: Service("notes", Settings(), [guarded]),
        database_url=databases.migrated("customers"),
    )

    callers = rig.as_(None), rig.as_("ann"), rig.as_("root", "admin")
    assert [each.put("/secrets/1").status_code for each in callers] == [401, 403, 200]
