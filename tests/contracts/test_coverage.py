"""Nothing crosses a boundary without an interaction in a pact."""

import ast
import json
import re
from collections import defaultdict
from importlib.util import find_spec
from inspect import getsource, isfunction
from pathlib import Path
from typing import get_args, get_origin, get_type_hints

import pytest
import yaml
from pydantic import BaseModel

from mallbots_chassis.calls.peer import Peer
from mallbots_chassis.messages import Event
from mallbots_cli import topology
from mallbots_cli.client import Client
from mallbots_cli.container.cluster import delivery_fault
from mallbots_cli.development.describe.traffic import traffic_of
from mallbots_console.api import Api
from mallbots_console.documents import describe
from mallbots_cosec.tables import SAGAS
from tests.contracts.consumer import PACTS, STANDS_FOR_ALL
from tests.contracts.fields import uncovered, unread
from tests.contracts.roles import roles_of


def interactions(consumer):
    files = PACTS.glob(f"{consumer}-*.json")
    return [each for file in files for each in json.loads(file.read_text())["interactions"]]


def subjects(consumer):
    """An interaction's name starts with the message's type or the calling function."""
    return {interaction["description"].split()[0] for interaction in interactions(consumer)}


def methods_of(client):
    parts = Api.__bases__ if client is Api else [client]
    members = {name: member for part in parts for name, member in vars(part).items()}
    return [f for name, f in members.items() if isfunction(f) and name[0] != "_"]


def calls_of(client):
    return {method.__qualname__ for method in methods_of(client)}


def about(consumer, subject):
    return [each for each in interactions(consumer) if each["description"].split()[0] == subject]


def bodies_about(consumer, subject):
    """The messages, or the answers that are not refusals."""
    parts = [each.get("response", each) for each in about(consumer, subject)]
    holders = [p.get("body") or p.get("contents") for p in parts if p.get("status", 200) < 400]
    return [holder["content"] for holder in holders if holder]


def gaps(consumer, readers):
    """For each model of `readers`, by subject, the fields that no interaction has.

    Calls that return one model cover it between them: a new hold has no order yet.
    """
    seen = defaultdict(list)
    for subject, annotation in readers.items():
        bodies = bodies_about(consumer, subject)
        # A client that returns a list has taken it out of a page.
        if get_origin(annotation) is list:
            bodies = [body["items"] for body in bodies]
        for model in get_args(annotation) or [annotation]:
            seen[_whole_of(model)] += bodies
    found = {model: uncovered(model, bodies) for model, bodies in seen.items()}
    return {model: fields for model, fields in found.items() if fields}


def _whole_of(model):
    """A model that only names a message's type has the fields of the one that it extends."""
    is_only_a_name = (
        isinstance(model, type) and issubclass(model, Event) and Event not in model.__bases__
    )
    return model.__base__ if is_only_a_name and not model.__annotations__ else model


def answer_of(call):
    """The model that a Peer's method gives to `_ask` or `_request`."""
    source = getsource(call)
    [name] = re.findall(r"self\._ask\(.*?(\w+),?\s*\)\n", source, re.DOTALL) or re.findall(
        r'self\._request\("GET", [^,]+, (\w+)', source
    )
    return call.__globals__[name]


@pytest.mark.parametrize("name", topology.WITH_DATABASE)
def test_every_subscription_and_call_of_a_service_has_one_with_every_field(name, start_service):
    service = start_service(name).service
    # A pulse is read only by the service that sent it.
    reads = traffic_of(service).current_reads
    readers = {read.model.type: read.model for read in reads if not read.topic.endswith(".pulse")}
    peers = {type(each) for each in service.state.wiring.values() if isinstance(each, Peer)}
    readers |= {call.__qualname__: answer_of(call) for peer in peers for call in methods_of(peer)}

    assert subjects(name) == readers.keys()
    assert gaps(name, readers) == {}


def test_every_call_of_the_command_line_and_the_console_has_one():
    assert subjects("cli") == calls_of(Client) | {delivery_fault.__qualname__}
    assert subjects("console") == calls_of(Api) | {describe.__qualname__}


@pytest.mark.parametrize(("consumer", "client"), [("cli", Client), ("console", Api)])
def test_every_field_that_a_client_returns_is_in_one(consumer, client):
    readers = {call.__qualname__: get_type_hints(call)["return"] for call in methods_of(client)}
    assert gaps(consumer, readers) == {}


def test_a_nested_field_that_no_pact_has_is_found_even_if_it_has_a_default():
    class Item(BaseModel):
        product_id: str
        shelf: str = "top"

    class Picked(BaseModel):
        id: str
        items: list[Item] | None

    picked = "mallbots.shopping-list.completed.v1"
    assert gaps("ordering", {picked: Picked}) == {Picked: {"items.shelf"}}
    assert uncovered(Picked, [{"id": "1", "items": []}]) == {"items.product_id", "items.shelf"}
    assert unread(Picked, {"id": "1", "items": [{"product_id": "1", "size": 1}]}) == {"items.size"}


@pytest.mark.parametrize(("consumer", "client"), [("cli", Client), ("console", Api)])
def test_every_call_has_one_for_each_role_that_makes_it(consumer, client):
    for call in methods_of(client):
        requests = [each["request"] for each in about(consumer, call.__qualname__)]
        tokens = {request["headers"]["Authorization"][0] for request in requests}
        assert tokens >= {f"Bearer {role}" for role in roles_of(consumer, call)}, call.__qualname__


def calls_by_role(source):
    """Each (method of Api, role) in a module of pages, through the module's own functions too."""
    functions = {f.name: f for f in ast.parse(source).body if isinstance(f, ast.AsyncFunctionDef)}

    def made_by(function):
        text = ast.unparse(function.body)
        yield from re.findall(r"\bapi\.([a-z]\w*)", text)
        for name in functions.keys() & set(re.findall(r"(?<![.\w])(\w+)\(", text)):
            yield from made_by(functions[name])

    pages = [function for function in functions.values() if function.decorator_list]
    return {
        (call, page.args.args[0].annotation.id.lower()) for page in pages for call in made_by(page)
    }


def test_the_roles_of_the_consoles_calls_are_those_of_its_pages():
    folder = Path(find_spec("mallbots_console.pages").origin).parent
    made = set().union(*(calls_by_role(file.read_text()) for file in folder.glob("*.py")))
    assert {("order", "counter"), ("own_stores", "merchant"), ("stores", "anyone")} <= made

    for call, role in made:
        # The shop asks for a basket only if its visitor is signed in.
        caller = "customer" if call == "current_basket" else role
        assert caller in ("admin", *roles_of("console", getattr(Api, call))), call


def test_every_service_has_the_same_routes_for_operators_as_the_one_that_stands_for_all():
    def routes_of(name):
        document = yaml.safe_load((PACTS.parent / f"openapi/{name}.yaml").read_text())

        def spelled_out(part):
            if isinstance(part, list):
                return [spelled_out(each) for each in part]
            if not isinstance(part, dict):
                return part
            if "$ref" in part:
                return spelled_out(document["components"]["schemas"][part["$ref"].split("/")[-1]])
            # An enum's title depends on which other enums the service has.
            names = {"title"} if "enum" in part else {"operationId", "tags"}
            return {key: spelled_out(part[key]) for key in part.keys() - names}

        prefix = f"/api/v1/ops/{name}"
        paths = {path: each for path, each in document["paths"].items() if path.startswith(prefix)}
        return {path.removeprefix(prefix): spelled_out(each) for path, each in paths.items()}

    verified = routes_of(STANDS_FOR_ALL)
    assert {"/dead-letters", "/owed-calls"} <= verified.keys()
    for name in topology.WITH_DATABASE:
        assert verified.items() <= routes_of(name).items(), name


def test_every_command_of_a_saga_has_one_for_its_reply():
    moves = [move for plan in SAGAS.plans.values() for move in plan.commands.values()]
    commands = {command.type.split(".")[2] for move in moves for command in move}
    states = {interaction["providerStates"][0]["name"] for interaction in interactions("cosec")}

    assert states >= {f"{command} has succeeded" for command in commands}


def test_no_other_module_makes_http_calls():
    covered = {"chassis.calls.peer", "cli.calling", "cli.container.cluster"}
    covered |= {"console.calls", "console.documents"}
    covered |= {f"console.api.{service}" for service in ("ledger", "orders", "stores")}
    # These relay the streams that `Api` has opened.
    covered |= {"console.pages.orders", "console.pages.sales"}
    # These call the issuer, Kafka Connect, a webhook, or the local stack's programs.
    no_service = {
        "chassis.http.tokens",
        "cli.operator.connectors",
        "cli.provision",
        "cli.stack.components",
        "cli.stack.mail",
        "cli.stack.startup",
        "console.issuer",
        "notifications.for_stores.api",
        "notifications.for_stores.posting",
        "notifications.sending.sms",
        "payments.processor.sandbox",
    }
    calling = set()
    for package in ("chassis", "cli", *topology.SERVICES):
        root = Path(find_spec(f"mallbots_{package}").origin).parent
        for file in root.rglob("*.py"):
            if re.search(r"^\s*(import|from) httpx", file.read_text(), re.MULTILINE):
                calling.add(".".join([package, *file.relative_to(root).with_suffix("").parts]))

    assert calling == covered | no_service
