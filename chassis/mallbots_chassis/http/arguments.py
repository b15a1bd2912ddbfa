"""A route's arguments, by a plan that is made once. FastAPI works it out at every request.

The plan covers the usual request, which is valid and has only a path, headers and a JSON body.
FastAPI gets every other, and so words every error.
"""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from fastapi import Request
from fastapi._compat import ModelField, field_annotation_is_scalar
from fastapi.dependencies.models import Dependant
from fastapi.params import Form
from fastapi.routing import APIRoute

from mallbots_chassis.http.auth import RoleCheck
from mallbots_chassis.http.limits.bodies import FREE_BYTES
from mallbots_chassis.http.limits.json_body import CheckedRequest

Arguments = dict[str, Any]
Dependency = Callable[[Request], Awaitable[Any]]


class Mark:
    """A dependency that only tells the chassis something about its route."""

    def __init__(self, name: str) -> None:
        self._name = name

    async def __call__(self, request: Request) -> None:
        setattr(request.state, self._name, True)


class _Unusual(Exception):
    pass


class Plan:
    def __init__(self, route: Dependant, dependencies: list[tuple[str | None, Dependency]]) -> None:
        self._route = route
        self._dependencies = dependencies

    @classmethod
    def of(cls, route: APIRoute) -> "Plan | None":
        """None if the route takes more than a plan can give."""
        wants, dependencies = route.dependant, list[tuple[str | None, Dependency]]()
        for each in wants.dependencies:
            if not isinstance(call := each.call, RoleCheck | Mark):
                return None
            dependencies.append((each.name, call.admit if isinstance(call, RoleCheck) else call))
        others = (
            *(wants.query_params, wants.cookie_params, wants.body_params[1:]),
            *(wants.response_param_name, wants.background_tasks_param_name),
            *(wants.http_connection_param_name, wants.security_scopes_param_name),
            route._embed_body_fields,
            *(isinstance(body.field_info, Form) for body in wants.body_params),
        )
        fields = *wants.path_params, *wants.header_params
        if any(others) or not all(
            field_annotation_is_scalar(x.field_info.annotation) for x in fields
        ):
            return None
        return cls(wants, dependencies)

    async def arguments(self, request: CheckedRequest) -> Arguments | None:
        """None if it is not the usual request."""
        route, body = self._route, await request.body()
        is_json = request.headers.get("content-type") == "application/json"
        if request.app.dependency_overrides or (body and not is_json) or len(body) > FREE_BYTES:
            return None
        document = await request.json() if body else None
        try:
            arguments = {
                **_values(route.path_params, request.path_params),
                **_values(route.header_params, request.headers),
                **_values(route.body_params, {x.alias: document for x in route.body_params}),
            }
        except _Unusual:
            return None
        for name, dependency in self._dependencies:
            value = await dependency(request)
            if name:
                arguments[name] = value
        if route.request_param_name:
            arguments[route.request_param_name] = request
        return arguments


def _values(fields: list[ModelField], given: Mapping[str, Any]) -> Arguments:
    values: Arguments = {}
    for field in fields:
        if (raw := given.get(field.validation_alias or field.alias)) is not None:
            values[field.name], errors = field.validate(raw)
            if errors:
                raise _Unusual
        elif field.field_info.default is None:
            values[field.name] = None
        else:
            raise _Unusual
    return values
