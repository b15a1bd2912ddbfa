"""Nothing crosses a boundary without an interaction in a pact."""

import ast
import json
import re
from collections import defaultdict
from importlib.util import find_spec
from inspect import getsource, isfunction
from pathlib import Path
from typing import get_args

import pytest
import yaml
from pydantic import BaseModel

from mallbots_chassis.calls.peer import Peer
from mallbots_chassis.messages import Event
from mallbots_cli import topology
from mallbots_cli.container.cluster import delivery_fault
from mallbots_cli.development.describe.traffic import traffic_of
from mallbots_console.api_docs.fetching import describe
from mallbots_cosec.tables import SAGAS
from tests.contracts.clients import CLIENTS, answer_model, calls_in, calls_of, modules_of
from tests.contracts.consumer import PACTS, STANDS_FOR_ALL
from tests.contracts.fields import uncovered, unread
from tests.contracts.roles import roles_of


def interactions(consumer):
    files = PACTS.glob(f"{consumer}-*.json")
    return [each for file in files for each in json.loads(file.read_text())["interactions"]]


def subjects(consumer):
    """An interaction's name starts with the message's type or the calling function."""
    return {interaction["description"].split()[0] for interaction in interactions(consumer)}


def methods_of(peer):
    return [f for name, f in vars(peer).items() if isfunction(f) and name[0] != "_"]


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
    """The model that a Peer's method gives to `_ask`, `_request` or `_find`."""
    source = getsource(call)
    [name] = re.findall(r"self\._ask\(.*?(\w+),?\s*\)\n", source, re.DOTALL) or re.findall(
        r'self\.(?:_request\("GET", |_find\()[^,]+, (\w+)', source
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


@pytest.mark.parametrize(("client", "other"), [("cli", delivery_fault), ("console", describe)])
def test_every_call_of_the_command_line_and_the_console_has_one(client, other):
    assert subjects(client) == {call.__name__ for call in (*calls_of(client), other)}


def test_every_call_of_the_api_is_found_in_a_client_and_has_a_name_of_its_own():
    folder = Path(find_spec("mallbots_mall.api").origin).parent
    trees = [ast.parse(file.read_text(encoding="utf-8")) for file in folder.glob("*.py")]
    functions = [f for tree in trees for f in tree.body if isinstance(f, ast.FunctionDef)]
    described = [f.name for f in functions if ast.unparse(f.returns).startswith("Call[")]

    assert sorted(described) == sorted({f.__name__ for each in CLIENTS for f in calls_of(each)})


@pytest.mark.parametrize("client", CLIENTS)
def test_every_field_that_a_client_reads_is_in_one(client):
    read = [call for call, is_read in calls_of(client).items() if is_read]
    assert gaps(client, {call.__name__: answer_model(call) for call in read}) == {}


def test_a_client_that_only_sends_a_call_asks_for_no_field_of_its_answer():
    assert bodies_about("cli", "cancel_order")
    assert about("console", "cancel_order")
    assert not bodies_about("console", "cancel_order")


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


@pytest.mark.parametrize("client", CLIENTS)
def test_every_call_has_one_for_each_role_that_makes_it(client):
    for call in calls_of(client):
        requests = [each["request"] for each in about(client, call.__name__)]
        tokens = {request["headers"]["Authorization"][0] for request in requests}
        assert tokens >= {f"Bearer {role}" for role in roles_of(client, call)}, call.__name__


def calls_by_role(tree, names):
    """Each (call, role) in a module of pages, through the module's own functions too."""
    functions = {f.name: f for f in tree.body if isinstance(f, ast.AsyncFunctionDef)}

    def made_by(function):
        yield from (call for call, _ in calls_in(function, names))
        for name in functions.keys() & re.findall(r"(?<![.\w])(\w+)\(", ast.unparse(function.body)):
            yield from made_by(functions[name])

    pages = [function for function in functions.values() if function.decorator_list]
    return {
        (call, page.args.args[0].annotation.id.lower()) for page in pages for call in made_by(page)
    }


def test_the_roles_of_the_consoles_calls_are_those_of_its_pages():
    made = set().union(*(calls_by_role(*module) for module in modules_of("console")))
    some = {("order", "counter"), ("own_stores", "merchant"), ("all_stores", "anyone")}
    assert some <= {(call.__name__, role) for call, role in made}

    for call, role in made:
        # The shop asks for a basket only if its visitor is signed in.
        caller = "customer" if call.__name__ == "current_basket" else role
        assert caller in ("admin", *roles_of("console", call)), call.__name__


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
    covered |= {"console.calls", "console.api_docs.fetching"}
    # This also reads the console's /installation.json, which has one model and no pact.
    covered |= {"cli.operator.examining"}
    # This relays a stream that `console.calls` has opened.
    covered |= {"console.pages.customer.orders"}
    # These call the issuer, Kafka Connect, Kubernetes, a webhook, or the local stack's programs.
    no_service = {
        "chassis.http.tokens",
        "cli.container.kubernetes",
        "cli.container.watcher.connectors",
        "cli.kafka_connect",
        "cli.operator.restoring.connectors",
        "cli.provision",
        "cli.stack.components",
        "cli.stack.mail",
        "cli.stack.startup",
        "console.installation",
        "console.sign_in.issuer",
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
