"""The calls of `mallbots_mall.api` that each client makes, as read from its source."""

import ast
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from inspect import getsource, isfunction
from pathlib import Path
from typing import get_args, get_origin

from mallbots_mall.api.calls import Call

CLIENTS = "cli", "console"


def answer_model(function):
    return get_args(function.__annotations__["return"])[0]


def calls_in(tree, names):
    """Yields each call that the code names, and whether it reads the answer or only sends it."""
    only_sent = set()
    for node in ast.walk(tree):
        match node:
            # `visit.send(depot.assign(...))`, and `_method(Caller.send, depot.assign)`.
            case (
                ast.Call(ast.Attribute(attr="send"), [ast.Call(named)])
                | ast.Call(args=[ast.Attribute(attr="send"), named])
            ):
                only_sent.add(named)
                continue
            case ast.Attribute(ast.Name(module), name):
                function = getattr(names.get(module), name, None)
            case ast.Name(name):
                function = names.get(name)
            case _:
                continue
        if isfunction(function) and function.__module__.startswith("mallbots_mall.api."):
            if get_origin(function.__annotations__["return"]) is Call:
                yield function, node not in only_sent
            else:
                yield from calls_in(ast.parse(getsource(function)), function.__globals__)


def modules_of(client):
    """Yields the tree and the names of each of its modules that imports from the API."""
    root = Path(find_spec(f"mallbots_{client}").origin).parent
    for file in root.rglob("*.py"):
        if "from mallbots_mall.api" in (source := file.read_text(encoding="utf-8")):
            module = import_module(".".join(file.relative_to(root.parent).with_suffix("").parts))
            yield ast.parse(source), vars(module)


@cache
def calls_of(client):
    """For each call that it makes, whether it ever reads the answer."""
    uses = {use for module in modules_of(client) for use in calls_in(*module)}
    return {function: (function, True) in uses for function, _ in uses}
