"""A misspelt query parameter is refused, since ignoring a filter would list everything."""

from collections.abc import Collection

from fastapi import Request
from fastapi.dependencies.models import Dependant
from fastapi.dependencies.utils import get_flat_params
from fastapi.params import Query

from mallbots_chassis.refusal import Invalid


def query_parameters_of(route: Dependant) -> list[str]:
    """The names that a route and its dependencies read from the query string."""
    fields = get_flat_params(route)
    return sorted({field.alias for field in fields if isinstance(field.field_info, Query)})


def refuse_unknown_parameters(request: Request, known: Collection[str]) -> None:
    if not request.scope["query_string"]:
        return
    if unknown := [name for name in request.query_params if name not in known]:
        message = f"no such query parameter; this route takes {', '.join(known) or 'none'}"
        raise Invalid(*((name, message) for name in unknown))
