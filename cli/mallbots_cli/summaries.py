"""What `mallbots --help` says of each command, read from its source.

Importing every command instead would load every library that any of them uses.
"""

import ast
from functools import cache
from importlib.resources import files


def summary_of(module: str, name: str) -> str:
    """The docstring of the function `name`, or the `help` of the Typer with that name."""
    for statement in _statements_of(module):
        match statement:
            case ast.FunctionDef() if statement.name == name:
                return ast.get_docstring(statement) or ""
            case ast.Assign([ast.Name(target)], ast.Call(keywords=given)) if target == name:
                [text] = (each.value for each in given if each.arg == "help")
                return str(ast.literal_eval(text))
    raise LookupError(f"{module} does not define {name}")


@cache
def _statements_of(module: str) -> list[ast.stmt]:
    source = files("mallbots_cli") / f"{module.replace('.', '/')}.py"
    return ast.parse(source.read_bytes()).body
